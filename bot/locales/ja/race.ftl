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

## A board

race-aim = 炎を相手に向けると**王手**で1点、王手の多いほうが勝ちです。カードは、それぞれのボタンの結果です。
race-aim-short = 王手の多いほうが勝ちです。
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
race-call =
    { $again ->
        [yes] 続けて { $player } さんの番です。
       *[no] { $player } さんの番です。
    }

## What has been played. A deed's $name is as in cube-moved.

race-deed =
    { $name ->
        [left] 左に転がし
        [right] 右に転がし
        [front] 前に転がし
        [to-your-left] 画面の左へ転がし
        [to-your-right] 画面の右へ転がし
        [toward-you] 手前へ転がし
       *[rotate] 回し
    }
race-then = { $earlier }、{ $later }
race-choices = { $mover }が{ $deeds }ました。
race-gains =
    { $any ->
        [yes] この{ $moves }手で { $gains }。
       *[no] この{ $moves }手は得点なし。
    }
race-turn =
    { $number }手目{ $forced ->
        [yes] （自動）
       *[no] {""}
    }：{ $mover }が{ $deed }ました{ $any ->
        [yes] （{ $gains }）
       *[no] {""}
    }。
race-turns =
    { $from }〜{ $to }手目：{ $any ->
        [yes] { $gains }
       *[no] 得点なし
    }。
board-was-planned = { $player }は応手を予約していました。

## Cards

race-trap = { $choice } ⚠️ ワナ
command-with-gain = { $command }（{ $gains }）
card-gain = 自分 +{ $checks }
card-concession = 相手 +{ $checks }
card-no-gain = 得点なし
card-trap = 負けになるワナ
card-next =
    { $next ->
        [you] 次も自分
        [opponent] 次は相手
        [win] 勝ち
        [draw] 引き分け
       *[loss] 負け
    }
alt-card = { $label }：{ $card }。面{ $number }（{ $face }）。

## Afterwards

board-won-ahead = { $player }がリードしていたので、**王手勝ち**になります。
board-check-win-place = 🏆 { $player }は、王手勝ちのランキングで**{ $place }位**になりました。
alt-turning-point = 分かれ目は{ $number }手目でした。
alt-wins = 対戦成績は先手{ $black }勝、後手{ $white }勝。
race-review-count =
    { $count ->
        [0] 互角で始まり、損をした手はありませんでした。
       *[other] 互角で始まり、損をした手が{ $count }手ありました。
    }{ $cut ->
        [yes] 以下は最後の{ $listed }手です。
       *[no] {""}
    }
race-review-cost = 王手{ $checks }回分の損です。
review-line = { $number }手目からの最善の手順：{ $line }

## Learning it

button-race-rules = 王手レース
button-classic-rules = クラシックの対局
rules-race =
    {""}**王手レース**：1つのキューブを2人で20手動かし、王手の多いほうが勝ちです。

    1. 大事なのは上の面だけです。**炎**が相手を向くと**王手**で、自分に1点。自分を向くと、相手に1点です。
    2. 自分の番では、キューブを左・右・前に**転がす**か、**回し**ます。そのまま戻す手と、自分が詰む手は指せないので、カードもありません。
    3. 王手をかけられたら、**矢印**の方向に転がすしかありません。そのような手は自動で指されるので、1回押すと何手も進むことがあります。
    4. ボタンごとに**カード**があります。最後に上になる面、どちらに何点入るか、次に選ぶのは誰かがわかります。
    5. 炎と矢印の両方を向けられると**詰み**で、その場で負けです。それを許す手は**ワナ**で、赤く表示されます。安全な手が1つだけなら、自動で指されます。

    レースは必ず互角で始まります。ルールは、Francesco Fonsecaの最小将棋と同じです。
lesson-race =
    最後に、コンピュータと短いレースです。
    👉 **コンピュータより多く王手をかけましょう**。
