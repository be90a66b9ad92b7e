# Model-written translation.
# Keep punctuation outside **bold**: Discord misreads ** between full-width punctuation and a letter.

either = { $rest } または { $last }
side =
    { $side ->
        [black] 先手
       *[white] 後手
    }
anyone = 誰か
player-as = { $player }（{ $side }）
check = **王手**！
move-number =
    { $number ->
        [0] 指し手なし
       *[other] { $number }手目
    }

## Buttons

button-accept = 受ける
button-decline = 断る
button-rules = ルール
button-rules-of = { $game }のルール
button-resign = 投了
button-my-view = 自分の視点
button-declare = 勝ちを宣言
button-settings = 駒の表示
button-another-piece = 別の駒
button-confirm-resign = 投了する
button-show-board = 盤面を表示
button-game = 対局{ $id }
button-game-against = 対局{ $id }（相手：{ $opponent }）
button-game-by = 対局{ $id }（{ $challenger }から）
button-leaderboard = ランキング
button-my-games = 自分の対局
button-previous = 前へ
button-next = 次へ

## Challenges

challenge-named = { $opponent } さん、{ $challenger }から**{ $game }**の申し込みです（対局{ $id }）。
challenge-open = { $challenger }が**{ $game }**の相手を募集しています（対局{ $id }）。誰でも受けられます。
challenge-sides =
    { $side ->
        [black] { $challenger }が先手で、{ $first ->
            [yes] 先に
           *[no] あとに
        }指します。
        [white] { $challenger }が後手で、{ $first ->
            [yes] 先に
           *[no] あとに
        }指します。
       *[random] 先手・後手はランダムに決まります。
    }
challenge-declined = { $challenger } さん、{ $opponent }が申し込みを断りました（対局{ $id }）。
challenge-withdrawn = { $challenger }が申し込みを取り下げました（対局{ $id }）。
challenge-self = 自分には申し込めません。友だちを指定するか、`/play` だけを送って相手を募集してください。
challenge-bot = { $name }は別のボットなので、対局できません。人を指定するか、`/play level:2` でコンピュータと対局してください。
challenge-alone = ここにはほかに誰もいません。`/play level:2` でコンピュータと対局するか、`/invite` でほかの場所にいる友だちを招待してください。
challenge-already-open = 同じ申し込みが、すでに返事を待っています（対局{ $id }）。
unknown-player = 「{ $typed }」が誰なのかわかりません。メンションするか、ユーザーIDを省略せずに入力してください。別のサーバーやルームの人とは、`/invite` か、相手のコードで `/join` を使います。
foreign-setting = { $game }に `{ $setting }` オプションはありません。指定を外すか、別の `game` を選んでください。
setup-already-over = その局面はすでに終局しているため、対局できません。
setup-refused = その設定では対局を始められません：{ $fault }。
too-many-challenges = 返事待ちの申し込みが上限の{ $most }件に達しています。`/decline` でどれかを取り下げてください。
too-many-games = { $player }がここで進行中の対局は、上限の{ $most }局に達しています。どれかが終わるまでお待ちください。
accept-own = これはあなた自身の申し込みです。{ $opponent }が受けるのを待つか、`/decline` で取り下げてください。
challenge-not-yours = これは{ $opponent }への申し込みです。自分の対局は `/play` で始められます。
decline-open = これは誰でも受けられる募集なので、断る必要はありません。取り下げられるのは{ $challenger }だけです。
no-challenge = ここにあなた宛ての申し込みや提案はありません。{ command-accept.instead }
sequel-exists = その対局には、すでに次の対局があります（対局{ $id }）。
card-subject =
    { $question ->
        [draw] 引き分けの提案
        [takeback] 「待った」の申し出
       *[challenge] { $challenger }の申し込み（{ $game }）
    }
card-closed =
    {""}**対局{ $id }** · { $what }は{ $fate ->
        [accepted] 受け入れられました
        [declined] 断られました
        [withdrawn] 取り下げられました
        [expired] 期限切れになりました
       *[closed] 受付が終わりました
    }。

## Boards

board-heading = **対局{ $id }** · { $game } · { $progress }
board-players = 先手は{ $black }、後手は{ $white }です。
board-turn = { $player } さん（{ $side }）の番です。
which-move = どの手を指しますか？
my-view = 対局{ $id }を{ $side }側から見た盤面です。
menu-part = { $question }（{ $first }〜{ $last }）
board-good-game =
    { $played ->
        [yes] { $player } さん、お疲れさまでした！
       *[no] { $player } さん、`/rematch` でやり直せます。
    }
resign-question =
    { $opponent }との対局{ $id }を投了しますか？{ $begun ->
        [yes] 負けとして記録されます。
       *[no] まだ双方が指していないので、勝敗なしで中止になります。
    }
result-win =
    { $reason ->
        [checkmate] **詰み**！**{ $winner }の勝ち**です。
        [checks] **王手勝ち**！王手数{ $more }対{ $fewer }で、**{ $winner }の勝ち**です。
        [no-move] { $loser }に指せる手がないため、**{ $winner }の勝ち**です。
        [perpetual-check] { $loser }の連続王手の千日手により、**{ $winner }の勝ち**です。
        [impasse] 入玉宣言により、**{ $winner }の勝ち**です。
        [forfeit] { $loser }の失格により、**{ $winner }の勝ち**です。
        [resignation] { $loser }が投了しました。**{ $winner }の勝ち**です。
        [time] { $loser }の時間切れにより、**{ $winner }の勝ち**です。
       *[other] **{ $winner }の勝ち**です。
    }
result-draw =
    { $reason ->
        [checks] 王手数がどちらも{ $checks }回のため、**引き分け**です。
        [repetition] 同じ局面が4回現れたため、**千日手で引き分け**です。
        [move-limit] 手数が上限に達したため、**引き分け**です。
       *[agreement] **合意により引き分け**です。
    }
result-aborted = **対局は中止**になりました。勝敗はつかず、レートも変わりません。
alt-heading = { $game }、{ $progress }、{ $seat }側から見た盤面。
alt-to-move = { $side }の番です。

## Finding the game, and refusals

no-such-game = ここに対局{ $id }はありません。自分の対局は `/games` で確認できます。
no-game-here = このチャンネルに、あなたの進行中の対局はありません。`/play` で始めるか、`/games` で確認してください。
which-game = どの対局ですか？次から選ぶか、`id:{ $id }` のように番号を付けてください：{ $games }。
game-against = { $id }（相手：{ $opponent }）
not-your-game = 対局{ $id }は{ $black }と{ $white }の対局です。自分の対局は `/play` で始められます。
not-your-turn = 対局{ $id }は今、あなたではなく{ $opponent }の番です。
not-your-turn-anywhere = ここには今、あなたの番の対局がありません。`/games` で一覧を確認できます。
game-not-started = 対局{ $id }はまだ始まっていません。{ $opponent }が申し込みを受けるのを待っています。
game-already-started = 対局{ $id }は、{ $black }と{ $white }の間ですでに始まっています。
game-cancelled = 対局{ $id }の申し込みは、受付が終わっています。`/play` で新しく申し込めます。
no-finished-game = ここには、終わった対局がまだありません。`/play` で対局を始められます。
game-not-finished = 対局{ $id }はまだ進行中です。終わってからもう一度お試しください。
game-over = 対局{ $id }は終わりました。`/play` で次の対局を始められます。
stale-button = それは対局{ $id }の前の局面の選択肢なので、何も指していません。最新の盤面から選んでください。
unreadable-move = 「{ $typed }」を指し手として読み取れません。
number-too-early = その番号は最新の選択肢が出る前に送られたため、何も指していません。
no-such-step = それは選択肢にありません。`/board` で選択肢を確認できます。
nothing-to-declare = { $game }に宣言はありません。`/declare` は将棋の入玉宣言に使います。
too-fast = コマンドの間隔が短すぎます。{ $seconds }秒後にもう一度お試しください。
button-of-lost-game = このボタンの対局は、もう記録にありません。進行中の対局は `/games` で確認できます。
still-drawing = 先に頼まれた画像をまだ描いています。届いてからもう一度お試しください。
permissions-withheld =
    { $mute ->
        [yes] ここで対局はできますが、こちらからは投稿できないため、手番のリマインダーは届きません。
       *[no] ここで対局はできますが、こちらから投稿する盤面には画像が付きません。
    }このチャンネルで次の権限を付けるよう、管理者に頼んでください: { $names }
busy = ただいま混み合っています。少し待ってからお試しください。何も変更されていません。
disk-full = ディスクがいっぱいで、今は何も保存できません。何も変更されておらず、対局も失われていません。このボットの管理者にお知らせください。
apology = すみません、ボット側で問題が起きました。何も変更されていませんので、もう一度お試しください。

## Lists

games-none = ここにあなたの対局はありません。`/play` で始められます。
games-heading = **あなたの対局**
games-line =
    {""}**対局{ $id }** · { $game }（相手：{ $opponent }） · { $state ->
        [my-move] **あなたの番**（{ $progress }）
        [their-move] 相手の番（{ $progress }）
        [my-answer] **あなたの返事待ち**
       *[their-answer] 相手の返事待ち
    }
games-due = 期限：{ $deadline }
page-of = { $page }/{ $pages }ページ
leaderboard-by =
    { $by ->
        [check-wins] 王手勝ち
        [mates] 詰み勝ち
        [checks] 王手数
        [daily] デイリーレース
        [rating] レート
       *[wins] 勝ち数
    }
leaderboard-period =
    { $period ->
        [week] 過去7日間
        [month] 過去30日間
        [season] 今シーズン
       *[all] 全期間
    }
season = { $year }年{ $month }月
season-to-come = そのシーズンはまだ始まっていません。今は `season:{ $season }` です。
leaderboard-heading = **{ $game }ランキング** · { $by } · { $period }
leaderboard-line = **{ $rank }位** { $player } · { $score }
leaderboard-own-place = { $player }は**{ $rank }位** · { $score }
leaderboard-opponents = 相手{ $count }人
leaderboard-champion = 🏆 優勝
leaderboard-new = 初
leaderboard-movement = 矢印は、過去7日間の順位の変動です。
alt-leaderboard = 同じ順位表の画像。
leaderboard-empty =
    { $state ->
        [over] そのシーズンには、誰も載りませんでした。
        [race] まだ誰も載っていません。`/play { $game }` で、レート戦の**王手レース**を始められます。20手で王手の多いほうが勝ちです。
       *[game] まだ誰も載っていません。`/play { $game }` で、レート戦を始められます。
    }
leaderboard-no-checks = { $game }では王手数を数えません。`by:wins` か `by:mates` をお試しください。
score =
    { $by ->
        [check-wins] 王手勝ち{ $count }回
        [mates] 詰み勝ち{ $count }回
        [checks] 王手{ $count }回
       *[wins] { $count }勝
    }

## Settings

settings-heading =
    { $changed ->
        [yes] **あなたの設定**を保存しました。
       *[no] **あなたの設定**
    }
setting-pieces =
    将棋の駒：{ $value ->
        [international] **国際式**（動き方がわかる駒）
       *[kanji] **漢字**
    }
    .button =
        { $value ->
            [international] 国際式の駒
           *[kanji] 漢字の駒
        }
setting-notation =
    将棋の棋譜表記：{ $value ->
        [usi] **USI**（例：7g7f）
        [japanese] **日本式**（例：７六歩）
       *[western] **欧米式**（例：P-7f）
    }
    .button =
        { $value ->
            [usi] USI表記
            [japanese] 日本式表記
           *[western] 欧米式表記
        }

## Matrix

matrix-greeting = こんにちは！`/play` で、1つのキューブを2人で動かす短い対局「王手レース」を始められます。遊び方は `/learn` で2分で覚えられます。ほかのゲームは `/help` をご覧ください。
greeting-again = またよろしくお願いします！このルームのランキングと設定はそのままです。`/play` で対局を始められます。
greeting-games =
    またよろしくお願いします！次の対局が続いています。
    { $games }
    `/board id:{ $id }` で盤面を表示します。
greeting-game = **対局{ $id }** · { $game } · { $black } 対 { $white } · { $mover }の番
matrix-lost-board = リアクションされた盤面をもう読めないため、何も指していません。指し手を入力するか、`/board` で新しい盤面を出してください。
matrix-type-move = 指し手を入力 例: { $example }
matrix-type-drop = 置き方を入力 例: { $example }
matrix-type-one-of = 入力: { $commands }
matrix-type-or-pick = { $example } のように指し手を入力してください。`/pick` で番号からも選べます。
matrix-also = ほかに：{ $commands }
matrix-undecryptable = { $player } さん、鍵が届かなかったため、メッセージを復号できませんでした。コマンドだった場合は、未検証のデバイスにも送信するようにアプリを設定して、もう一度送ってください。
matrix-choice = { $label }：{ $command }
matrix-react = リアクションするか、入力してください：{ $choices }
matrix-numbered = 番号で答えてください：{ $choices }
matrix-many-choices = 選択肢が{ $count }個あり、多すぎて番号を付けられません。次の例のように入力してください。{ $example }
matrix-in-words = 盤面の説明

## The console

console-banner =
    {""}**Saishoコンソール**：ターミナルで使えるチャットチャンネルです。`/play`、`/learn`、`/help` をお試しください。
    `ann: /play bob` のように書くと、annとして発言します。名前を省くと、次に行動する人として発言します。
    選択肢は番号を入力して選びます。Ctrl-Dで終了します。対局は保存されます。
console-chatter = コマンドはスラッシュで始めます。`/help` をお試しください。
console-no-such-choice = 直前のメッセージに選択肢{ $typed }はありません。
console-private = （{ $name }だけに表示）
console-saved =
    { $is_picture ->
        [yes] 画像
       *[no] ファイル
    }：{ $path }
console-first-player = player1
console-second-player = player2
