# Model-written translation.

## A tournament's card

tournament-format =
    { $format ->
        [swiss] スイス式
        [knockout] 勝ち抜き戦
       *[round-robin] 総当たり戦
    }
tournament-usual-name =
    { $format ->
        [swiss] スイス式オープン
        [knockout] 勝ち抜きカップ
       *[round-robin] クラブリーグ
    }
tournament-state =
    { $state ->
        [open] 参加受付中
        [running] 開始
        [finished] 終了
       *[cancelled] 中止
    }
tournament-card =
    🏆 **{ $name }**（大会{ $id }）{ $state ->
        [open] の参加者を募集しています。
        [running] は開催中です。
        [finished] は終了しました。
       *[cancelled] は中止になりました。
    }
tournament-what = { $game } · { $format }：{ $how }
tournament-how =
    { $format ->
        [swiss] 成績の近い相手と{ $rounds ->
            [0] 数回
           *[other] { $rounds }回
        }対局します。
        [knockout] 勝てば次の回戦に進みます。
       *[round-robin] 全員と1局ずつ、同時に対局します。
    }
tournament-rules =
    { $takebacks ->
        [yes] ヒントは使えません。
       *[no] ヒントと待ったは使えません。
    }{ $vacations ->
        [no] 休暇中も時計は止まりません。
       *[yes] {""}
    }
tournament-starts-at = { $at }に自動で始まります。
tournament-starts-by-hand = 主催者の合図で始まります。
tournament-players =
    { $count ->
        [0] まだ参加者はいません。
       *[other] **参加者（{ $count }人）**：{ $names }{ $more ->
            [0] 。
           *[other] 、ほか{ $more }人。
        }
    }
tournament-room = 定員は{ $least }〜{ $most }人です。
button-join = 参加する
button-leave = 参加をやめる
button-start-now = 今すぐ開始
button-standings = 順位表
button-results-file = 結果のファイル
button-confirm-leave = はい、棄権する
button-join-named = { $name }に参加
button-tournament = 大会{ $id }
button-tournament-named = { $name }（{ $id }）

## Joining and organising

tournament-joined =
    { $next_week ->
        [yes] 開催中の大会ではなく、**来週の{ $name }**
       *[no] **{ $name }**
    }に{ $count }人目として参加しました。
tournament-will-ping = 対局はボットが始めます。
tournament-already-in = すでに{ $name }に参加しています。
tournament-full = { $name }は満員です。定員は{ $most }人です。
tournament-not-in = { $name }には参加していません。
tournament-leave-question =
    { $name }を棄権しますか？すでに始まっているため、この大会の進行中の対局は負けにな{ $returns ->
        [yes] ります。
       *[no] り、戻ることはできません。
    }
tournament-left =
    { $name }への参加をやめました。{ $begun ->
        [yes] この大会の進行中の対局は負けになり、以後の対局は組まれません。
       *[no] {""}
    }
tournament-starting = { $name }を{ $count }人で始めます。
tournament-too-few =
    { $name }には{ $least }人以上が必要ですが、{ $absent ->
        [yes] チェックイン済みは{ $count }人です。`/tournament join` でチェックインできます。
       *[no] 今は{ $count }人です。`/tournament join` で参加できます。
    }
tournament-not-yours = それができるのは、{ $name }の主催者と管理者だけです。
tournament-cancelled =
    { $player }が**{ $name }**を中止しました。{ $begun ->
        [yes] 双方が指した対局は最後まで続き、それ以外の対局は中止になります。
       *[no] {""}
    }
tournament-called-off =
    {""}**{ $name }**は中止になりました。{ $least }人必要なところ、{ $absent ->
        [yes] チェックインしたのは
       *[no] 参加者は
    }{ $count }人でした。
tournament-lapsed = **{ $name }**は、開始されないままだったため中止になりました。
tournament-series-ends = 参加者がいなかったため、毎週の開催も終わります。
tournament-wrong-state =
    { $name }は{ $state ->
        [open] まだ始まっていません。
        [running] すでに始まっています。
        [finished] 終了しました。
       *[cancelled] 中止になりました。
    }ほかの大会は `/tournament list` で確認できます。
no-tournament = ここには大会がありません。`/tournament create` で開けます。
no-such-tournament = ここに大会{ $id }はありません。`/tournament list` で一覧できます。
which-tournament = どの大会ですか？選ぶか、`id:{ $id }` のように番号を付けてください。
club-alone = 大会とラダーは、ほかの人がいるサーバーやルームで使えます。
tournament-admins-only = ここで大会を開けるのは管理者だけです。
too-many-tournaments =
    { $own ->
        [yes] あなたの
       *[no] ここの
    }受付中・開催中の大会が上限の{ $most }件に達しています。どれかが終わるか、中止されるまでお待ちください。
tournament-rounds = `rounds` は `format:swiss` 用で、1〜{ $most }を指定できます。
tournament-name-long = 大会の名前は{ $most }文字までです。
tournament-needs-clock = 大会には時間制限が必要です。ないと、1人の不在で大会が止まってしまいます。`time:1d` などを指定してください。
tournament-repeat-needs-start = 毎週の大会には開始日時が必要です。`starts:金曜 19:00` のように指定してください。
tournament-start-past = その日時は過ぎています。現在は{ $now }です。
tournament-start-far = 大会の開始日時は{ $most }先までです。
tournaments-heading =
    { $count ->
        [0] ここにはまだ大会がありません。
       *[other] **大会**
    }
tournament-line = **{ $name }**（{ $id }） · { $game } · { $format } · { $count }人
tournaments-how = `/tournament create` で大会を開くと、あとはボットが進行します。
tournament-export =
    {""}**{ $name }**の結果です{ $format ->
        [csv] （表計算ソフト用）。`W3` は3番への勝ち、`L` は負け、`D` は引き分け、`X` と `F` は不戦勝と不戦敗、`V` は無効、`P` は対局中です。
       *[json] （JSON）。
    }

## Rounds

swiss-round = { $round }回戦（全{ $rounds }回戦）
knockout-round =
    { $later ->
        [0] 決勝
        [1] 準決勝
        [2] 準々決勝
       *[other] { $round }回戦
    }
round-begins = 🏆 **{ $name }** · **{ $round }**が始まります。
round-pairing = { $black } 対 { $white }
round-bye =
    { $player } さんは不戦勝で、{ $knockout ->
        [yes] 次の回戦に進みます。
       *[no] 1点が入ります。
    }
round-robin-begins =
    🏆 **{ $name }**が始まりました！{ $players } さん、それぞれ{ $games }局が一斉に始まります。
    勝ちは1点、引き分けは0.5点です。期限までに最初の手を指さないと、その対局は負けになります。
round-replay =
    🏆 **{ $name }** · { $black }と{ $white }は決着がつかず、先後を入れ替えて指し直します。{ $last ->
        [yes] それでも決まらなければ、上位シードの{ $higher }が勝ち上がります。
       *[no] {""}
    }
podium-heading = 🏆 **{ $name }**が終了しました。{ $players }人の皆さん、お疲れさまでした！
podium-tie-break = 同点の場合は、より強い相手に対する成績を優先して順位を決めています。
podium-early = 残りの参加者では対局を組めないため、予定より早く終了しました。
knockout-place =
    { $place ->
        [1] 優勝
        [2] 準優勝
       *[other] ベスト4
    }
alt-podium = メッセージにある上位3位の表彰台。
board-tournament =
    { $round ->
        [0] **{ $name }**の対局です。
       *[other] **{ $name }**の{ $round }回戦です。
    }
board-ladder = **ラダー**の対局です。{ $challenger }が勝つと順位が上がります。
board-withdrawn = { $player }が大会を棄権したため、この対局は負けになります。
board-called-off = 大会が中止になりました。
board-climbed = 🪜 { $player }がラダーの**{ $place }位**に上がりました。
board-dropped =
    { $ladder ->
        [yes] { $player }はラダーから外れました。最下位から再び参加できます。
       *[no] { $player }は大会を棄権した扱いになります。{ $returns ->
            [yes] `/tournament join` で復帰できます。
           *[no] {""}
        }
    }
friendly-in-event =
    この対局は{ $ladder ->
        [yes] ラダー
       *[no] 大会
    }の成績になりますが、レートとランキングには記録されません。
hint-in-event = 対局{ $id }は大会かラダーの対局なので、ヒントは使えません。
more-time-in-tournament = 対局{ $id }は大会の対局です。ほかの参加者が待っているため、時間は増やせません。
takeback-in-tournament = 対局{ $id }の大会では、待ったはできません。
restore-in-tournament = 対局{ $id }は再開できません。大会がすでに先へ進んでいます。

## Standings

points =
    { $one ->
        [yes] 1点
       *[no] { $points }点
    }
bye = 不戦
player-number = 参加者{ $number }
standings-heading = **{ $name }**（大会{ $id }） · { $progress }
standings-line = **#{ $number }** { $player } · **{ $points }**（{ $tie_break }）
standings-result =
    { $result ->
        [won] +{ $opponent }
        [lost] –{ $opponent }
        [drawn] ={ $opponent }
       *[void] 無効
    }
    .cell =
        { $result ->
            [won] +{ $opponent }
            [lost] –{ $opponent }
            [drawn] ={ $opponent }
            [void] 無効
           *[playing] 対{ $opponent }
        }
    .sign =
        { $result ->
            [won] +
            [lost] –
            [drawn] =
            [void] 0
           *[playing] 対
        }
standings-playing = #{ $opponents } と対局中
standings-shared = { $place }位タイ
standings-withdrawn = 棄権
standings-round = { $round }回
standings-points = 得点
standings-tie-break = 補点
standings-legend =
    { $format ->
        [knockout] 引き分けは、2回まで指し直します。
        [swiss] +3 は #3 に勝ち、–3 は負け、=3 は引き分け。かっこ内は対戦相手の得点の合計で、同点時の順位を決めます。
       *[round-robin] +3 は #3 に勝ち、–3 は負け、=3 は引き分け。かっこ内は勝った相手の得点の合計で、同点時の順位を決めます。
    }
standings-footnote =
    { $format ->
        [knockout] 金色は勝ち上がり · 青は対局中
        [swiss] +3 は3番に勝ち · – 負け · = 引き分け
       *[round-robin] + 勝ち · – 負け · = 引き分け
    }
alt-standings =
    メッセージにある結果の{ $format ->
        [knockout] トーナメント表
       *[other] 星取表
    }。
bracket-round = **{ $round }**：{ $ties }
bracket-bye = { $player }は不戦勝
bracket-playing = { $black }と{ $white }が対局中
bracket-won =
    { $by_seed ->
        [yes] { $winner }がシード順で{ $loser }に勝ち
       *[no] { $winner }が{ $loser }に勝ち
    }
profile-tournament = **{ $name }**（大会{ $id }）：{ $players }人中{ $place }位

## The ladder

ladder-title = ラダー
ladder-heading =
    🪜 **{ $game }のラダー**{ $count ->
        [0] {" "}· まだ誰もいません
       *[other] {""}
    }
ladder-line = **{ $place }位** { $player }
ladder-note =
    { $state ->
        [own] あなた
       *[in-reach] 挑戦できます
    }
ladder-playing = { $games }局対局中
ladder-how =
    { $place ->
        [0] 最下位から参加し、上位の人に勝つとその順位に上がれます。参加すると、下位の人からいつでも挑戦されます。
        [1] あなたが首位です。下位の人から挑戦されることがあり、時間切れで負けるとラダーから外れます。
       *[other] 上位の人に勝つと、その順位に上がれます。挑戦するとすぐに対局が始まり、時間切れで負けるとラダーから外れます。
    }
ladder-joined =
    { $new ->
        [yes] ラダーに参加しました。
       *[no] すでにラダーに参加しています。
    }
ladder-left = { $game }のラダーから抜けました。進行中の対局は続きますが、順位は動きません。
ladder-whom = 誰に挑戦しますか？選ぶか、名前を指定してください。
ladder-that-player = その人
ladder-not-on-it = あなたは{ $game }のラダーに参加していません。
ladder-other-not-on-it = { $player }は{ $game }のラダーに参加していません。`/ladder show` で確認できます。
ladder-not-above = 挑戦できるのは、自分より上位の人だけです。`/ladder show` で確認できます。
ladder-already-playing = このラダーでは、すでに{ $player }と対局{ $id }を指しています。
ladder-too-many-out = 自分からの挑戦が上限の{ $most }局に達しています。先にどれかを終えてください。
ladder-too-many-in = { $player }は上限の{ $most }人から挑戦を受けています。どれかが終わってから、もう一度どうぞ。
ladder-too-soon = { $player }には1週間以内に挑戦しています。次に挑戦できるのは{ $until }からです。
ladder-cannot-read =
    { $known ->
        [yes] { $player }はこのチャンネルを読めません。読めるチャンネルで挑戦してください。
       *[no] このチャンネルは一部の人しか読めません。`/ladder challenge` で{ $player }を指定すると、読めるかどうかを確認します。
    }
button-join-ladder = ラダーに参加
button-ladder-challenge = { $player }に挑戦
alt-ladder = メッセージにある順位のラダー。

## News

names-and-more =
    { $names }{ $more ->
        [0] {""}
       *[other] 、ほか{ $more }人
    }
news-win =
    {""}**{ $winner }**が{ $loser }に{ $reason ->
        [checks] 王手数で
        [checkmate] 詰みで
        [time] 時間切れで
       *[other] {""}
    }勝ち
news-draw = { $black }と{ $white }が引き分け
news-leader = 👑 **{ $player }**が{ $season }の{ $game }で首位に立ちました（{ $score }）。
news-tournament-won =
    🏆 { $count ->
        [0] **{ $name }**は、優勝者なしで終了しました。
       *[other] **{ $name }**の優勝は**{ $winners }**です！
    }
news-champions = 🏆 { $season }の{ $game }のチャンピオン（{ $count }人）：**{ $names }**（{ $score }）
news-solvers = 昨日の問題を一度で解いた人：{ $names }
button-solve =
    { $private ->
        [yes] 自分だけに表示して解く
       *[no] ここで、またはボットとのダイレクトチャットで解く
    }
admin-here = ここ
admin-tournaments =
    大会：{ $who ->
        [admins] 管理者だけが開けます
       *[anyone] 誰でも開けます
    }
    .button =
        { $value ->
            [admins] 大会は管理者だけ
           *[anyone] 大会は誰でも
        }
admin-news = お知らせ：{ $place }
    .button =
        { $value ->
            [on] お知らせをここに投稿
           *[off] お知らせをやめる
        }
admin-no-news = お知らせ：オフ
admin-puzzle = 毎日の投稿：{ $place }、次回は{ $next }
admin-no-puzzle = 毎日の投稿：オフ。`/admin puzzle:9` で、毎日9時に今日のレースを投稿します。
