# Translated from ../en/pictures.ftl by a language model; no native speaker has reviewed it.
# After adding a character, run scripts/subset-fonts.py.

black = 先手
white = 後手

## The headline.

to-drop = { $side }がキューブを置く番
to-drop-own = { $side }がキューブを置く番
to-move = { $side }の番
to-move-in-check = { $side }の番（王手）
win =
    { $reason ->
        [checkmate] 詰みで{ $side }の勝ち
        [checks] { $side }の王手勝ち
        [no-move] 指す手がなく{ $side }の勝ち
        [repetition] 千日手で{ $side }の勝ち
        [perpetual-check] 連続王手の千日手で{ $side }の勝ち
        [impasse] 入玉宣言で{ $side }の勝ち
        [forfeit] { $other }の失格で{ $side }の勝ち
        [resignation] { $other }の投了で{ $side }の勝ち
        [time] 時間切れで{ $side }の勝ち
        [agreement] 合意により{ $side }の勝ち
        [move-limit] 手数上限で{ $side }の勝ち
       *[other] { $side }の勝ち
    }
draw =
    { $reason ->
        [checkmate] 詰みで引き分け
        [checks] 王手数が同じで引き分け
        [no-move] 指す手がなく引き分け
        [repetition] 千日手で引き分け
        [perpetual-check] 連続王手で引き分け
        [impasse] 持将棋で引き分け
        [forfeit] 失格で引き分け
        [resignation] 投了で引き分け
        [time] 時間切れで引き分け
        [agreement] 合意により引き分け
        [move-limit] 手数上限で引き分け
       *[other] 引き分け
    }
aborted = 対局中止（勝敗なし）
rating-title =
    { $game ->
        [saisho] 最小将棋のレーティング
        [bushi] 武士将棋のレーティング
        [void] ヴォイド将棋のレーティング
       *[shogi] 将棋のレーティング
    }
rating-start = 開始時
rating-end = { $games }局終了時
evaluation-title = 形勢の推移
evaluation-ahead = 優勢
evaluation-even = 互角
evaluation-move = 手数
move-number = { $number }手目 / { $length }手
open-move-number = { $number }手目
moves-left =
    { $count ->
        [one] 最後の一手
       *[other] 残り{ $moves }手
    }
final-score = 最終結果
recent-forced = { $side }（自動）
recent-forced-briefly = 自動
fog = 霧

## A player's plate. A badge has room for five characters.

badge-to-move = 手番
badge-in-check = 王手
badge-self-check = 自王手
badge-mated = 詰み
badge-winner = 勝ち

## Moves.

dealt = 互角の局面から開始
last-drop = { $side }が { $drop } で置いた
last-roll =
    { $roll ->
        [left] { $side }が左に転がした
        [right] { $side }が右に転がした
       *[front] { $side }が前に転がした
    }
last-roll-across =
    { $way ->
        [left] { $side }が画面の左へ転がした
        [right] { $side }が画面の右へ転がした
       *[near] { $side }が手前へ転がした
    }
last-rotate = { $side }が回した
drop-order = 先手、後手の順に置きます
roll =
    { $roll ->
        [left] 左に転がす
        [right] 右に転がす
       *[front] 前に転がす
    }
rotate = 回す

## The net and its legend.

top = 上面
underside = 底面
whole-cube = キューブの展開図
own-cube = { $side }キューブ
drop-hint =
    刀を相手に向けて
    置くことはできない
fog-hint =
    三つの面は
    見えない
fog-drop-hint =
    面を覚えておこう。
    霧の中では、置くと
    三つの面しか見えない
legend-look = 視線
legend-sword = 王手
legend-duel = 互いに向けると詰み

## The text diagram only.

diagram-player = { $side }側 · 王手数：{ $checks }
diagram-side = { $side }側
diagram-drops = 置ける向き：
diagram-legend = 矢印 = 視線 · * = 炎（王手） · 両方が自分を向くと詰み
diagram-bushi-legend = 矢印 = 視線 · + = 刀（王手） · 両方を互いに向けると詰み
diagram-near = 手前
diagram-right = 右
diagram-fog = 霧：置いたキューブは三つの面だけ見えます。側面は立てた向きです。
diagram-drops-and-traps = 打てる置き方（!はすぐに負けるワナ）：
diagram-card = { $move }：{ $face }の面 { $look }

## A player's edge of the cube.

edge =
    { $state ->
        [you] { $side }・あなたの番
        [to-move] { $side }の番
        [checked] { $side }に王手
       *[waiting] { $side }
    }

## A card. It has room for about six characters. $side is the opponent.

card-own-gain = 自分 +{ $checks }
card-no-gain = 得点なし
card-moves = { $moves }手後
card-trap = ワナ
card-loses = 負け
card-next =
    { $next ->
        [you] 次も自分
        [opponent] 次は{ $side }
        [win] 勝ち！
        [draw] 引き分け
        [trap] 負けます
       *[loss] 負け
    }

## The panel beside the net.

last-move-title = 直前の手
recent-title = ここまでの手
recent-both-score = 両者 +1
recent-earlier = その前に{ $moves }手
scoring-title = 得点のしかた
scoring-up =
    炎が相手向き
    自分 +1
scoring-down =
    炎が自分向き
    { $side } +1
scoring-mate =
    矢印も同じ向き
    自分の勝ち

## The last picture of a game.

turning-point = 分かれ目：{ $number }手目（{ $side }）
wins-so-far = 対戦成績：{ $tally }

## A review. $end is line-end.

line-played = 実戦：{ $end }
line-best = 最善：{ $end }
line-then = その後の最善
line-end =
    { $result ->
        [draw] 引き分け
        [win] { $by ->
            [mate] 詰ませて勝ち
           *[checks] { $checks }点差で勝ち
        }
       *[loss] { $by ->
            [mate] 詰まされて負け
           *[checks] { $checks }点差で負け
        }
    }
review-of-move = { $number }手目の検討
