# Model-written translation.

## Time

duration =
    { $unit ->
        [day] { $count }日
        [hour] { $count }時間
        [minute] { $count }分
       *[second] { $count }秒
    }
time-a-move = 1手{ $time }
time-unlimited = 時間無制限
terms =
    { $time }、{ $standing ->
        [rated] レート戦です
        [known-cube] レート対象外です（対象はレースとシャッフルキューブのみ）
        [casual] レート対象外です
       *[unrecorded] レートとランキングの対象外です
    }。
board-deadline = 期限は{ $deadline }です。
board-not-begun = { $player }が期限までに最初の手を指しませんでした。
board-left-early = 双方が指す前に、対局者の1人が対局をやめました。
board-only-move = { $player }の指せる手は1つだけなので、ボットが代わりに指します。
board-taken-back = 待ったで手を戻しました。
board-good-game-both = { $black } さん、{ $white } さん、お疲れさまでした！
reminder =
    { $player } さん、対局{ $id }の残り時間が少なくなっています。期限（{ $deadline }）までに指さないと、{ $has_begun ->
        [yes] 時間切れで負けになります
       *[no] 対局は中止になります
    }。
nudge = { $player } さん、対局{ $id }はあなたの番です。
challenge-expired = { $challenger }の申し込み（対局{ $id }）は期限切れになりました。
too-late = 送信された時点で、対局{ $id }はすでに時間切れでした。
more-time = 対局{ $id }で、{ $giver }が{ $player }の持ち時間を{ $extra }増やしました。期限は{ $deadline }です。
more-time-unlimited = 対局{ $id }は時間無制限です。
more-time-own-turn = 今はあなたの番です。{ $opponent }の持ち時間は、相手の番のときに増やせます。
more-time-enough = 1手の残り時間は{ $most }までです。
move-played = 指しました。盤面を更新しました。

## Between players

button-draw = 引き分け提案
button-takeback = 待った
button-rematch = 再戦
button-withdraw = 取り下げる
offer-made =
    { $kind ->
        [draw] { $opponent } さん、対局{ $id }で{ $player }が引き分けを提案しています。
       *[takeback] { $opponent } さん、対局{ $id }で{ $player }が待った（直前の自分の手を戻すこと）をお願いしています。
    }次の手が指されると無効になります。
offer-declined =
    { $asker } さん、対局{ $id }で{ $player }が{ $kind ->
        [draw] 引き分けの提案
       *[takeback] 待った
    }を断りました。
offer-withdrawn =
    対局{ $id }で{ $player }が{ $kind ->
        [draw] 引き分けの提案
       *[takeback] 待ったのお願い
    }を取り下げました。
offer-already-made = すでに提案していて、{ $opponent }の返事を待っています。`/decline` で取り下げられます。
offer-unanswered = 先に{ $opponent }から提案が届いています。`/accept` か `/decline` で答えてください。
offer-own = これはあなた自身の提案です。受けられるのは{ $opponent }だけです。
offer-lapsed = 対局{ $id }のその提案は、すでに無効です。
nothing-to-take-back = 待ったで戻せる手がまだありません。
no-game-to-replay = ここには、再戦できる終わった対局がありません。`/play` で対局を始められます。
challenge-unwanted = { $name }は対局の申し込みを受け付けていません。
thread-title = 対局{ $id }：{ $black } 対 { $white }（{ $game }）
game-has-thread = 対局{ $id }が始まりました。続きは専用スレッドで行います。

## Across communities

invitation-code = **{ $game }**（対局{ $id }）の招待を用意しました。このボットがいるサーバーやルームならどこからでも、友だちが `/join { $code }` で参加できます。使えるのは1回だけで、期限は{ $expiry }です。
challenge-by-code = { $challenger }は、友だちがコードで**{ $game }**（対局{ $id }）に参加するのを待っています。
code-holder = コードを持つ人
no-such-code = そのコードの招待はありません。入力ミスか、使用済み、期限切れかもしれません。`/invite` で新しいコードを作ってもらってください。{ command-join.instead }
other-side-gone = 相手のサーバーやルームからボットがいなくなったため、対局{ $id }は中止になりました。

## The record

rating =
    { $provisional ->
        [yes] { $rating }?
       *[no] { $rating }
    }
rating-change = { $player } { $rating }（{ $change }）
board-ratings = レート：{ $changes }。
provisional-note = 「?」の付いたレートは暫定です。
profile-empty = ここには、{ $player }の対局記録がまだありません。`/play` で対局を始められます。
profile-heading = **{ $player }**
profile-record = **{ $game }**：{ $tally }
profile-tally = { $won }勝{ $lost }敗{ $drawn }分
profile-rating = レート{ $rating }
profile-no-games = 対人戦はまだありません
profile-level = コンピュータのレベル{ $level }に勝利
profile-levels = 勝ったレベル
profile-title = プロフィール
profile-figure = { $caption } **{ $figure }**
profile-highlight =
    { $what ->
        [check-wins] 王手勝ち
        [daily] { $count ->
            [1] デイリー初日
           *[other] デイリー連続日数
        }
       *[titles] シーズン優勝
    }
profile-graph = { $game }のレート（直近{ $games }局）
alt-profile = 同じ成績のカード。
profile-champion =
    🏆 シーズン優勝：{ $seasons }{ $more ->
        [0] {""}
       *[other] ほか{ $more }回
    }
profile-streak =
    最近の成績：{ $count ->
        [1] 直前の対局は{ $verdict ->
            [won] 勝ち
            [lost] 負け
           *[drawn] 引き分け
        }
       *[other] { $verdict ->
            [won] { $count }連勝中
            [lost] { $count }連敗中
           *[drawn] { $count }局連続で引き分け
        }
    }
profile-against = { $asker }との対戦成績：{ $tally }
profile-recent = **最近の対局**
profile-game =
    { $game }で{ $opponent }{ $verdict ->
        [won] に勝ち
        [lost] に負け
       *[drawn] と引き分け
    }（対局{ $id }）
alt-ratings = { $game }のレートのグラフ。現在{ $last }、レート戦{ $games }局、最低{ $low }、最高{ $high }。

## Settings

setting-pings =
    通知：{ $value ->
        [off] **オフ**（自分の番は `/games` で確認してください）
       *[on] **オン**
    }
    .button =
        { $value ->
            [off] 通知をオフにする
           *[on] 通知をオンにする
        }
setting-challenges =
    自分への申し込み：{ $value ->
        [off] **受け付けない**
       *[on] **受け付ける**
    }
    .button =
        { $value ->
            [off] 申し込みを受け付けない
           *[on] 申し込みを受け付ける
        }
setting-automove =
    指せる手が1つなら自動で指す：{ $value ->
        [on] **オン**
       *[off] **オフ**
    }
    .button =
        { $value ->
            [on] 手が1つなら自動で指す
           *[off] いつも自分で指す
        }

## Admins and privacy

not-admin =
    { $network ->
        [matrix] `/admin` は、このルームのモデレーター（権限レベル50以上）専用です。
       *[discord] `/admin` は、「サーバー管理」権限を持つメンバー専用です。
    }
admin-defaults =
    { $changed ->
        [yes] **ここでの共通設定**を保存しました。
       *[no] **ここでの共通設定**
    }
    `/challenge` の既定：{ $game } · { $cube } · 手数{ $length } · { $time }
admin-cube =
    { $cube ->
        [race] 王手レース
        [shuffled] シャッフルキューブ
        [custom] カスタムキューブ
       *[classic] クラシックキューブ
    }
admin-language =
    言語：{ $language ->
        [japanese] 日本語
       *[english] 英語（English）
    }
    .button =
        { $value ->
            [japanese] 日本語
           *[english] English
        }
admin-places =
    対局は{ $count ->
        [0] どのチャンネルでも
       *[other] { $channels } で
    }始められます。{ $threads ->
        [yes] 対局ごとに専用スレッドを作ります。
       *[no] 専用スレッドは作りません。
    }
    .button =
        { $value ->
            [on] スレッドを使う
            [off] スレッドを使わない
            [add] 対局はここだけ
           *[all] 対局はどこでも
        }
admin-how = 変更するには `/admin time:12h` のように指定します。`/admin annul:3` で対局3を記録から除き、`/admin ban` でプレイヤーを参加禁止にできます。
admin-one-channel = ここにはこのチャンネルしかないため、変更できるチャンネル一覧はありません。
admin-too-many-channels = 登録できるチャンネルは{ $most }個までです。`/admin channels:all` ですべて許可できます。
admin-last-channel = 対局できるチャンネルがなくなってしまいます。先に、対局に使うチャンネルで `/admin channels:add` を実行してください。
channel-not-allowed = ここで対局を始められるのは { $channels } だけです。
rematch-channel-closed = 対局{ $id }が指された場所では、もう対局を始められません。始められるチャンネルで `/play` を使ってください。
former-player = 元プレイヤー
button-confirm-forget = 消去する
forget-question = このネットワークのすべてのサーバーとルームで、あなたのID、名前、設定、成績、レートを消去しますか？進行中の対局は投了になり、大会とラダーからも外れます。相手の記録には「元プレイヤー」として残ります。参加禁止と、同じ相手との今日の対局数の上限、デイリーレースの1日1回の制限は引き続き適用されます。元には戻せません。
forgotten = あなたの情報を消去しました。次に使うときは、最初からのスタートになります。{ $leaves ->
        [yes] あなたとのダイレクトチャットからは退出します。
       *[no] {""}
    }
board-relocated = この対局の場所に投稿できなくなったので、ここで続けます。
