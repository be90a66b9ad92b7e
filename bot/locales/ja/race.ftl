# Model-written translation.

button-play-anyone =
    { $race ->
        [yes] ここでレースの相手を募集
       *[no] ここで対局の相手を募集
    }
button-computer-meanwhile = 待つ間にコンピュータと対局
button-check-race = 王手レース
check-race-offer = もっと長い勝負なら**王手レース**をどうぞ。互角の局面から20手指し、王手の多いほうが勝ちです。
play-already-waiting = あなたの対局{ $id }は、すでにここで相手を待っています。誰かが受けるか `/play` と送ると始まります。
race-other-game = レースは最小将棋の遊び方で、{ $game }にはありません。`cube` か `game` を省いてください。
race-other-length = レースは必ず{ $length }手です。`length` を省くか、`cube:shuffled` を使ってください。

race-title = { $game }の王手レース
race-pitch = 1つのキューブを交互に動かし、炎を相手に向けると1点です。20手を終えて点の多いほうが勝ちます。
race-aim = 上の面の炎を相手に向けると**王手**で1点、王手の多いほうが勝ちです。手を選んでください。転がすとどの面が上になるかは、画像でわかります。
race-head-start = キューブの炎が{ $black }を向いて始まるので、最初の1点は{ $white }に入ります。
race-heading = { $standing } · 対局{ $id }
race-heading-over =
    {""}**対局{ $id }** · { $aborted ->
        [yes] 王手レース
       *[no] 王手レース終了
    }
race-standing =
    {""}**{ $level ->
        [yes] { $more }対{ $fewer }の同点
       *[no] { $leader }が{ $more }対{ $fewer }でリード
    } · { $left ->
        [1] 最後の一手
       *[other] 残り{ $left }手
    }**

## The moves since the last choice.

race-turn = { $number }手目：{ $what }
race-forced =
    { $mover }は、ほかに手がなく{ $name ->
        [left] 左に転がしました
        [right] 右に転がしました
        [front] 前に転がしました
        [to-your-left] 画面の左へ転がしました
        [to-your-right] 画面の右へ転がしました
        [toward-you] 手前へ転がしました
       *[rotate] 回しました
    }。
race-check = 王手で{ $scorer }に1点。
race-self-check = 自王手で{ $scorer }に1点。
race-both-score = 両者に王手で1点ずつ。

## Traps

race-trap = { $choice } ⚠️ 罠
race-trap-warning =
    ⚠️ { $all ->
        [yes] どの手も罠です。何を指しても、相手は次の一手で勝てます。
       *[no] 「{ $moves }」を指すと、相手は次の一手で勝てます。
    }

## Afterwards

board-check-win-place = 🏆 { $player }は、王手勝ちのランキングで**{ $place }位**になりました。
race-review-checks =
    { $player }の王手：{ $count ->
        [0] なし
       *[other] { $count }回（{ $moves }手目）
    }
race-review-count =
    { $count ->
        [0] 互角で始まり、損をした手はありませんでした。
       *[other] 互角で始まり、損をした手が{ $count }手ありました。
    }{ $cut ->
        [yes] 以下は最後の{ $listed }手です。
       *[no] {""}
    }
race-review-cost = 王手{ $checks }回分の損です。
lesson-race =
    最後に、コンピュータと短い**王手レース**です。強制の手は自動で指され、すぐ負ける手には「罠」の印が付きます。
    👉 **コンピュータより多く王手をかけましょう**。
board-won-ahead = { $player }がリードしていたので、**王手勝ち**になります。
