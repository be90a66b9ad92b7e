# Translated from ../en/guide.ftl by a language model; no native speaker has reviewed it.

guide-game =
    { $game ->
        [saisho] 最小将棋
        [bushi] 武士将棋
        [void] ヴォイド将棋
       *[shogi] 将棋
    }

## The moves of a cube.

moves-title = 四つの動かし方
moves-before = 動かす前
moves-after = 動かした後
moves-roll =
    { $roll ->
        [left] 右の面（{ $face }）が
            上になる
        [right] 開いて見せた左の面
            （{ $face }）が上になる
       *[front] 手前の面（{ $face }）が
            上になる
    }
moves-rotate =
    上面（{ $face }）はそのまま
    時計回りに回る
moves-foot = 前・左・右は、いつも指す人から見た向きです。

## Checks.

checks-title = 王手と詰み
checks-safe = 安全
checks-check = 王手
checks-checkmate = 詰み
checks-foot = 手前が自分です。黒い矢印は視線を表します。
saisho-safe =
    炎が自分を向いて
    いない。指す手は
    強制されない。
saisho-check =
    炎が自分を向いて
    いる。必ず視線の
    向きに転がす。
saisho-checkmate =
    炎と視線の両方が
    自分を向いている。
    自分の負け。
bushi-safe =
    相手の刀が自分を
    向いていない。
    四つの手を
    どれでも指せる。
bushi-must-rotate =
    相手の刀だけが
    こちらを向いて
    いる。指せるのは
    次の手だけ。
bushi-must-roll =
    刀が向き合って
    いる。必ず自分の
    武士の視線の
    向きに転がす。
bushi-checkmate =
    刀も視線も
    向き合っている。
    この形にした
    側の勝ち。

## Shogi pieces.

pieces-title = 駒の動き
promotions-title = 成り駒の動き
piece =
    { $piece ->
        [K] 玉将
        [R] 飛車
        [B] 角行
        [G] 金将
        [S] 銀将
        [N] 桂馬
        [L] 香車
       *[P] 歩兵
    }
promoted-piece =
    { $piece ->
        [R] 龍王
        [B] 龍馬
        [G] 虚将
        [S] 成銀
        [N] 成桂
        [L] 成香
       *[P] と金
    }
white-horse = 白駒
promoted-from = { $name }が成ると
key-step = そのマスへ進む・跳ぶ
key-slide = 何マスでも進める
void-general =
    縦か横に一マス進む。
    または二歩動く。一歩目は赤い輪のマスへ、
    二歩目は赤い線の先か、元のマスへ。
    輪のマスの駒は、敵なら取れる。敵も味方も
    跳び越せる。二枚取ることも、動かずに
    取ることもできる。
    何も取らずに戻るとパスになる。
