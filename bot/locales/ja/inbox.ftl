# Model-written translation.

## Many games

button-next-game = 次の対局
button-refresh = 更新
button-take = 対局{ $id }を受ける
button-watch = 対局{ $id }を観戦
board-their-turn = { $player }（{ $side }）の番です。
no-next-game = あなたの番の対局はありません。
games-elsewhere = ほかのサーバーに、あなたの番の対局が{ $count }局あります。ボットへのDMで `/games` を送ると、すべて一覧できます。
games-of =
    { $count ->
        [0] { $player }がここで指している対局はありません。
       *[other] **{ $player }のここでの対局**
    }
games-of-more = · 続きは `page:2` を付けてください
rematch-elsewhere = 対局{ $id }を指したサーバーやルームで申し込んでください。
lobby-heading = **ロビー** · 募集中 { $open }件 · 観戦できる対局 { $running }局
lobby-challenge =
    {""}**対局{ $id }** · { $player }が相手を募集中 · { $game } · { $time }{ $rated ->
        [yes] 、レート戦
       *[no] {""}
    }
lobby-game = **対局{ $id }** · { $black } 対 { $white } · { $game } · { $progress }

## Notices

setting-notices =
    手番の通知：{ $value ->
        [direct] **DM**
        [digest] **1日1回のDM**（1手の時間が2日未満の対局は、すぐに通知）
       *[channel] **対局のチャンネル**
    }
    .button =
        { $value ->
            [direct] DMで通知
            [digest] 1日1回まとめて通知
           *[channel] チャンネルで通知
        }
notices-need-chat = ダイレクトチャットがまだなければ、最初の通知のときに招待します。
digest-heading = { $player } さん、あなたの番の対局が{ $count }局あります：
direct-refused = DMを送れなかったため、通知をここに戻しました。`/settings` で変更できます。

## Where the bot is a guest

guest-notice = ここにはボットが追加されていないため、返事はできますが、ボットからは発言できません。時計とリマインダーはなく、盤面は `/board` で再表示できます。30日間コマンドがないと、このチャットの記録は消えます。
guest-no-clock = ここではリマインダーを送れないため、対局に時計は付けられません。`time` を外すか、ボットのいるサーバーで対局してください。
guest-no-club = ここにはボットが追加されていないため、ボットからは投稿できません。大会、ラダー、`/admin` は、ボットのいるサーバーで使えます。
guest-invite = 管理者はこのリンクでボットを追加できます: { $link }

## Clocks

time-bank =
    持ち時間{ $bank }+{ $gains ->
        [yes] 1手{ $increment }
       *[no] 0秒
    }
time-byoyomi = 持ち時間{ $bank }、秒読み{ $byoyomi }
byoyomi-and-increment = 加算と秒読みは同時に使えません。`time:10分+30秒` か、`time:10分 byoyomi:30秒` のどちらかにしてください。
clock =
    { $days ->
        [0] { $hours }時間{ $minutes }分
       *[other] { $days }日{ $hours }時間
    }
clock-byoyomi = 秒読み{ $time }
clock-of = { $player } **{ $time }**
board-clocks = ⏱ { $clocks }
board-away = 🏖 { $player }は{ $until }まで休暇中で、時計は止まっています。
game-numbers =
    対局{ $numbers }{ $more ->
        [0] {""}
       *[other] など{ $count }局
    }
button-vacation =
    { $days ->
        [0] 今すぐ復帰
       *[other] { $days }日間休む
    }
vacation-home = 今は休暇中ではありません。休暇中は、1日以上の時間がある対局すべてで、あなたの時計が止まります。
vacation-away = 🏖 { $until }まで休暇中です。1日以上の時間がある対局では時計が止まります。休暇中も指すことはできます。
vacation-unstopped = **{ $games }では時計が止まりません**。持ち時間が短いか、休暇のない大会の対局です。
vacation-left = 今年の残り：{ $most }日のうち{ $left }日。
vacation-too-long = 今年の休暇の残りを超えています。残りは{ $left }日です。
vacation-notice = 🏖 { $player }は{ $until }まで休暇です。{ $games }の時計は止まります。
vacation-over = { $player }が復帰しました。{ $games }の時計が再び動きます。

## Plans

button-plan = 応手を予約
button-save-line = この手順を保存
button-undo = 1手戻す
button-clear-plan = 予約をすべて消す
board-planned = { $player }は応手を予約していました：{ $moves }
plan-heading =
    {""}**対局{ $id }の予約手順**{ $count ->
        [0] はまだありません。
       *[other] {""}
    }
plan-line = **{ $number }.** { $moves }
plan-how =
    { $own_turn ->
        [yes] 今はあなたの番なので、手順はあなたの手から始まります。その手は自分で指してください。{ $opponent }が手順どおりに指す間は、続きをボットが指します。
       *[no] { $opponent }が手順どおりに指す間は、ボットがすぐにあなたの応手を指します。
    }ほかの人には見えません。
plan-type-it = `/plan id:{ $id } moves:` に続けて双方の手を順に書くと、手順を追加できます。
plan-draft = 新しい手順：**{ $moves }**
plan-whose-move =
    { $own ->
        [yes] **ここであなたは何を指しますか？**
       *[no] **ここで{ $player }は何を指しそうですか？**
    }
plan-saved = 手順を保存しました。
plan-cleared = 予約した手順を消しました。
plan-bad-move = 手順の{ $number }手目（{ $side }）は指せません。{ $why }
plan-past-the-end = その前に対局が終わります。
plan-needs-reply = 手順は自分の応手で終える必要があります。相手の手、自分の応手、の順に書いてください。
plan-conflict = 手順{ $line }と矛盾します。{ $shared } には、すでに { $reply } を予約しています。やり直すには `/plan clear:true` を使ってください。
plan-too-long = 1つの手順は{ $most }手までです。
plan-too-many = 予約できる手順は{ $most }個までです。`/plan clear:true` ですべて消せます。
plan-in-public = ここでは入力が全員に見えるため、予約しませんでした。ダイレクトチャットで `/plan` を送ってください。
plan-in-fog = 対局{ $id }は霧の中です。手順を確かめると隠れた面がわかってしまうため、予約はできません。
