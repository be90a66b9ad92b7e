# Model-written translation.

no-game-to-share = ここではまだ対局が行われていません。`/play` で始められます。
still-in-fog = 対局{ $id }は霧ありなので、今は隠れた面を見せられません。終わってからもう一度お試しください。

## Replays

button-replay = 再生
button-step-through = 1手ずつ見る
button-first = 最初
button-last = 最後
button-leap = { $moves }手先
replay-heading = **対局{ $id }の再生** · { $game } · { $black }（先手）対 { $white }（後手）
replay-position =
    {""}**対局{ $id }** · { $moves ->
        [0] 開始局面
       *[other] { $moves }手目まで（全{ $last }手）
    }
alt-replay = { $seat }側から見た対局のアニメーション。手数：{ $moves }。

## Records

button-export = 棋譜出力
button-export-as =
    { $format ->
        [kif] KIF（Shift_JIS）
        [csa] CSA
        [kifu] KIF（UTF-8）
       *[text] テキスト
    }
export =
    対局{ $id }の棋譜です（{ $format ->
        [text] テキスト形式
        [csa] 将棋ソフト用のCSA形式
       *[kif] 将棋ソフト用のKIF形式
    }）。
export-no-kif = KIFとCSAは通常の将棋用の形式なので、{ $game }は記録できません。`/export` だけを送ると、テキストの棋譜を受け取れます。

## The paper cube

button-paper-cube = キューブを印刷
paper-cube = 印刷して切って折る、**{ $game }**の型紙です（キューブ `{ $code }`）。画像を保存して、A4かレターサイズの紙1枚に印刷してください。厚紙がおすすめです。
paper-cube-none = { $game }ではキューブを使いません。`/cube game:saisho` か `/cube game:bushi` をお試しください。
alt-paper-cube = { $game }の盤と、のりしろ付きのキューブ { $code } の展開図を載せた型紙。
