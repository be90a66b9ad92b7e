# Model-written translation.
# Descriptions of commands and options. Discord takes at most 100 characters of each.

command-challenge = レースではなくクラシックの対局を申し込む。手番、キューブ、手数、霧、駒落ちも指定できる
command-play = まずはここから：このチャンネルの友だち、誰か、またはコンピュータと対局する
command-daily = 全員共通の、1分で終わる今日のレースを遊んで、記録を比べる
command-accept = このチャンネルで申し込まれた対局、引き分け、待ったを受ける
    .instead = 友だちからコードをもらった場合は `/join`、対局を始めるには `/play` を使います。
command-decline = 申し込みや提案を断る、または自分のものを取り下げる
command-drop = キューブをマスに置く
command-roll = キューブを転がす
    .left = キューブを自分から見て左に転がす
    .right = キューブを自分から見て右に転がす
    .front = キューブを前（奥）に転がす
command-rotate = キューブを時計回りに90度回す
command-move = 手を指す
command-board = 対局の盤面をもう一度表示する
command-games = 自分の対局を一覧する（あなたを待っている対局が先頭）
    .player = ここでの対局を一覧したい、ほかの人
command-resign = 投了する
command-draw = 引き分けを提案する
command-takeback = 待ったをお願いする（自分の直前の手を戻す）
command-moretime = 相手の持ち時間を増やす
command-rematch = 先手と後手を入れ替えて再戦する
command-profile = プレイヤーの成績とレートを見る
command-invite = 別のサーバーやルームにいる友だちに渡すコードを作る。相手は /join で入力する
    .instead = ここにいる人と対局するには、`/play` で相手を指定します。
command-join = 別のサーバーやルームの友だちが /invite で作ったコードを入力する
    .instead = ここで募集中の対局を受けるには `/accept`、大会には `/tournament join` を使います。
command-admin = このサーバーやルームの設定を変える
command-forget-me = ボットが持っている自分の情報を消去する
command-declare = 将棋で入玉宣言をして勝ちにする
command-settings = 駒の表示や棋譜表記などを選ぶ
command-leaderboard = ここでのランキングを見る
command-hint = レート戦以外の対局で、良い手を教えてもらう
command-review = 終わった対局の分かれ目と、より良い手を見る
command-analyse = 対局や将棋の棋譜を検討する（再生、手を試す、読み筋）
    .id = 検討する対局。省略すると直近の対局になります
command-puzzle = 今日の詰め問題を解く、または別の問題で練習する
command-learn = 実際に指しながら、2分で遊び方を覚える
command-replay = 対局をアニメーションで、または1手ずつ再生する
command-export = 棋譜をファイルで受け取る
command-cube = 印刷して組み立てるキューブの型紙を受け取る
command-help = このボットでできることを見る
command-rules = ゲームのルールを読む
command-tournament = 総当たり戦、スイス式、勝ち抜き戦の大会に参加する、または開く
command-tournament-list = ここでの大会を一覧する
command-tournament-create = 大会を開いて参加者を募る
    .format = round-robin（総当たり戦）、swiss（スイス式）、knockout（勝ち抜き戦）
command-tournament-edit = 自分の大会の変更、延期、改名。オプションなしで管理パネルを開きます
    .id = 大会の番号（複数あるとき）
    .format = round-robin（総当たり戦）、swiss（スイス式）、knockout（勝ち抜き戦）
    .game = 別のゲーム。キューブと局面は標準に戻ります
command-tournament-add = 自分の大会に参加者を追加する
    .player = 追加する人
    .id = 大会の番号（複数あるとき）
command-tournament-remove = 参加禁止にせず、自分の大会から参加者を除外する
    .player = 除外する人
    .id = 大会の番号（複数あるとき）
command-tournament-join = 大会に参加する、チェックインする、または復帰する
    .id = 大会の番号（複数あるとき）
command-tournament-leave = 大会への参加をやめる。開始後は、その大会の対局が負けになります
    .id = 大会の番号（複数あるとき）
command-tournament-start = 自分の大会を今すぐ始める
    .id = 大会の番号（複数あるとき）
command-tournament-standings = 大会の順位表やトーナメント表を見る
    .id = 大会の番号（複数あるとき）
command-tournament-cancel = 自分の大会を中止する
    .id = 大会の番号（複数あるとき）
command-tournament-export = 大会の結果をファイルで受け取る
    .id = 大会の番号（複数あるとき）
    .format = 表計算ソフト用の csv、または json
command-ladder = 上位の人に勝って、ラダーを登る
command-ladder-show = ラダーと、挑戦できる相手を見る
command-ladder-join = ラダーの最下位に加わる
command-ladder-leave = ラダーから抜ける
command-ladder-challenge = 上位の人との対局をすぐに始める
    .opponent = ラダーで自分より上の人
command-next-game = 残り時間がいちばん少ない自分の番の対局を、自分だけに表示する
command-lobby = 受けられる申し込みや、観戦できる対局を探す
command-plan = 相手の手に対する応手を、こっそり予約する
command-vacation = 数日間、ゆっくりした対局の自分の時計を止める
menu-challenge = 対局を申し込む

option-opponent = 対局する相手。省略すると誰でも受けられます
option-game = ゲームの種類
option-side = 自分の手番。先手（black）が先に指します
option-cube = race（配られた互角の局面）、classic、shuffled（公平なランダムのキューブ）、またはキューブコード
option-length = 最小将棋：王手数で勝敗を決めるまでの手数
option-race = 王手レースのルールを表示します
option-share = ネタバレなしで、記録をここに投稿する
option-classic = 最小将棋：王手レースではなく、クラシックの対局を学びます
option-fog = キューブのゲーム：3つの面だけを表示し、記憶を頼りに指します
option-sfen = 将棋：指定した局面から始めます。SFEN（指し手付きも可）かlishogiの検討リンク
option-handicap = 将棋：駒落ちの手合割。後手（上手）が駒を落とし、先に指します
option-file = KIF、KI2、CSA、JKFの棋譜ファイル
option-text = 貼り付けた棋譜、SFEN、またはlishogiの検討リンク
option-step = 試す手、手数、または next などの語
option-pieces = 将棋の駒の表示方法
option-notation = 将棋の指し手の表記方法
option-path = 駒と、必要ならそのマス
option-time = 1手の時間（1分〜14日。例：12時間、3d）、持ち時間+1手ごとの加算（例：10分+30秒）、または無制限
option-rated = レート戦にするかどうか
option-level = コンピュータと対局します。強さは1（初心者）から5まで。6は運営者の将棋エンジン（あれば）
option-grade = この難易度の新しい問題で練習します。省略すると今日の問題になります
option-format = text、または将棋ソフト用の kif（Shift_JIS）、kifu（UTF-8）、csa
option-topic = 表示するコマンドの種類
option-language = 盤面など、全員に見えるメッセージの言語
option-player = プロフィールを見たい人
option-code = 友だちが /invite で作ったコード
option-pings = ボットからメンションで通知を受けるかどうか
option-challenges = 名指しの対局申し込みを受け付けるかどうか
option-automove = 指せる手が1つだけのとき、ボットが代わりに指すかどうか
option-channels = 対局を始められる場所：このチャンネルを追加（add）、除外（remove）、またはすべて許可（all）
option-threads = 対局ごとに専用スレッドを作るかどうか
option-annul = 記録から取り消す対局の番号
option-restore = 元に戻す、無効にした対局の番号
option-ban = ここで参加禁止にするプレイヤー。進行中の対局は放棄になります
option-unban = 参加禁止を解除するプレイヤー
option-annul-player = ここでの対局をすべて記録から除くプレイヤー
option-restore-player = annul-player で無効にした対局を元に戻すプレイヤー
option-id = 対局の番号（ここに自分の対局が複数あるとき）
option-position = 上にする面と視線の向き（例：6e）
option-move = 指し手（例：left、6e、7g7f、P-7f）
option-by = 順位の基準
option-period = 集計する期間
option-season = UTCの暦月（例：2026-11）
option-page = ページ番号
option-byoyomi = 秒読み：time の持ち時間を使い切った後の1手の時間。10秒〜14日（例：30秒）
option-vacations = 休暇中の参加者の時計を止めるかどうか
option-notices = 手番の通知先：チャンネル（channel）、DM（direct）、1日1回のDM（digest）
option-days = 今から何日間か。0で復帰します
option-moves = 相手の手、自分の応手、の順に
option-clear = 予約した手順をすべて消すかどうか
option-play = 指し手
option-name = 名前
option-rounds = スイス式：回戦の数。省略すると、優勝者が決まるだけの数になります
option-starts = 自動で始まる日時（例：金曜 19:00、3月8日 20時、2時間後）
option-postpone = 延期する時間（例：30分、1日）。翌週以降の日時は変わりません
option-timezone = ここで日時を入力するときのタイムゾーン（例：Asia/Tokyo）
option-weekly = 今週の大会に出たあと、来週の大会の案内を受けるかどうか
option-repeat = 毎週くり返し開くかどうか
option-takebacks = 待ったのお願いを認めるかどうか
option-tournaments = 大会を開ける人
option-news = 対局結果、首位の交代、各回戦、優勝者をこのチャンネルに知らせるかどうか
option-puzzle = 昨日の優勝者と今日のレースを毎日投稿する時刻（0〜23時）。やめるなら off

## What was wrong with a command

input-too-long = 長すぎます。コマンドは{ $most }文字までです。
unknown-command = 「{ $typed }」というコマンドはありません。
unknown-option = そのコマンドに「{ $typed }」というオプションはありません。
not-understood = 「{ $typed }」の意味がわかりませんでした。
something-missing = 入力が足りません。
given-twice = `{ $option }` が2回指定されています。1つにしてください。
did-you-mean = もしかして { $guess } ですか？
see-help = すべてのコマンドは `/help` から確認できます。
use-subcommand = { $forms } を使ってください。
takes-number = `{ $option }` には1以上の整数を指定してください。
takes-text = `{ $option }`：{ $description }。
takes-choice = `{ $option }` には { $choices } を指定してください。
command-takes =
    { $count ->
        [0] `/{ $command }` の後ろには何も付けません。
       *[other] `/{ $command }` に指定できるもの：{ $options }。
    }

## Help

help-intro =
    {""}**Saisho**では、小さくて奥深い4つのボードゲームを遊べます。

    `/play` で、1つのキューブを2人で動かす短い対局「**王手レース**」を始められます。
    `/daily` で、ひとりで1分で遊べる今日のレースに挑戦できます。
    `/learn` で、遊び方を2分で覚えられます。
    `/games` で、自分の番の対局がわかります。
help-line = { $forms }：{ $description }
help-game = **{ $game }**：{ $how }
help-ids = 同じチャンネルに対局が複数あるときは、`/board id:3` のように対局の番号を付けてください。
help-topic =
    { $topic ->
        [starting] 対局を始める
        [playing] 対局中
        [learning] 学ぶ
        [records] 大会と記録
       *[settings] 設定
    }
help-heading = **{ $topic }**

## Rules

rules-page = **{ $game }** · { $topic }
topic-moves = 4種類の手
    .text = **左に転がす**・**右に転がす**は、キューブをその方向に倒す手で、反対側の面が上になります。**前に転がす**は奥に倒す手で、手前の面が上になります。**回す**は、時計回りに90度回す手です。左右は、いつも自分から見た向きです。
topic-checks = 王手と詰み
    .text =
        { $game ->
            [bushi] 相手の刀が自分を向くと**王手**です。両方の武士が互いに視線と刀を向け合うと**詰み**で、その手を指した側の勝ちです。
           *[saisho] 炎が自分を向くと**王手**です。炎と視線の両方が自分を向くと**詰み**です。
        }視線だけでは何も起きません。
topic-pieces = 駒の動き
    .text = どの駒も、図の上が前です。点は1マス進むか跳んで行けるマス、矢印は何マスでも進める方向です。
topic-promotions = 成駒の動き
    .text = 敵陣（奥の3段）に入る手、敵陣から出る手、敵陣の中で動く手で、駒は成れます。取られると、成る前の駒に戻って持ち駒になります。
alt-piece-moves = { $piece }は、{ $how }。
button-rules-text = 文章で読む
