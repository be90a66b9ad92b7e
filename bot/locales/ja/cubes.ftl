# Model-written translation.

## Both cube games

cube-way =
    { $way ->
        [away] 奥
        [near] 手前
        [left] 左
       *[right] 右
    }
cube-face =
    視線は{ $look }、{ $game ->
        [bushi] 刀
       *[saisho] 炎
    }は{ $count ->
        [1] { $weapons }
       *[other] { $weapons }の{ $count }方向
    }
cube-drop-detail = 面{ $number }：{ $face }
cube-move-label =
    { $name ->
        [drop] { $position }で置く
        [left] 左に転がす
        [right] 右に転がす
        [front] 前に転がす
       *[rotate] 回す
    }
cube-moved =
    { $name ->
        [drop] { $mover }がキューブを { $position } で置きました。
        [left] { $mover }が左に転がしました。
        [right] { $mover }が右に転がしました。
        [front] { $mover }が前に転がしました。
        [to-your-left] { $mover }が画面の左へ転がしました。
        [to-your-right] { $mover }が画面の右へ転がしました。
        [toward-you] { $mover }が手前へ転がしました。
       *[rotate] { $mover }が回しました。
    }
cube-origin =
    { $origin ->
        [classic] クラシックキューブ
        [shuffled] 互角のシャッフルキューブ
        [dealt] 配られたキューブ
       *[custom] カスタムキューブ
    }
cube-with-code = { $cube } `{ $code }`
cube-in-fog = { $cube }、**霧**あり（見えるのは3面だけ）
cube-drop-prompt = キューブの置き方を選んでください。
cube-drop-menu = キューブの置き方を選ぶ
cube-forced =
    王手をかけられているので、指せる手は「{ $name ->
        [left] 左に転がす
        [right] 右に転がす
        [front] 前に転がす
       *[rotate] 回す
    }」だけです。
cube-not-dropped = キューブがまだマスにありません。まず置いてください。
cube-already-dropped = キューブはすでにマスに置かれています。
cube-drop-checks =
    その置き方では{ $game ->
        [bushi] 刀
       *[saisho] 炎
    }が{ $opponent }を向きます。置く手で王手はかけられません。
cube-can-drop = 置き方は { $positions } から選べます（例：{ $example }）。
cube-can-play = 指せる手は { $commands } です。
cube-has-no-drop = そのキューブにはルール上できる置き方がなく、対局を始められません。`cube:classic` か `cube:shuffled` をお試しください。
cube-code-refused = 「{ $typed }」はキューブとして読み取れません。
cube-code-face = 面{ $number }が「{ $face }」になっています。面は F、L、R、T のどれかに、n、e、s、w のどれかを続けて書きます。
cube-code-count = キューブコードには面が6個必要ですが、そのコードには{ $count }個あります。
cube-code-help = `race`、`classic`、`shuffled`、または `Tn-Fs-Lw-Rw-Fe-Rs` のようなコードを指定してください。
cube-suggestion =
    { $cube ->
        [race] race：配られた互角の局面から20手の勝負
        [shuffled] shuffled：公平なランダムのキューブ
       *[classic] classic：標準のキューブ
    }
alt-empty-square = マスは空です。
alt-drops = できる置き方：{ $drops }。
alt-drop = { $position }（{ $face }）
alt-top-face = 上は面{ $number }（{ $face }）。
alt-side-face =
    { $way ->
        [away] 奥
        [near] 手前
        [left] 左
       *[right] 右
    }の側面を転がして上にすると、面{ $number }（{ $face }）。
alt-cube-of = { $side }のキューブ：{ $view }
alt-legal-moves = 指せる手：{ $moves }。
alt-move-gives = { $label }：面{ $number }（{ $face }）。

## Saisho Shogi

name-saisho = 最小将棋
pitch-saisho = 1つのキューブを交互に動かし、炎と矢印の両方を相手に向けたほうが勝ちです。
saisho-settings = { $cube }、{ $length }手まで。
saisho-aim = 1つのキューブを2人で動かします。炎を向けられると王手、炎と視線の両方を向けられると詰みです。{ $length }手までに詰まなければ、王手数の多いほうが勝ちです。
saisho-progress =
    { $number ->
        [0] 指し手なし
       *[other] { $number }手目（全{ $length }手）
    }
saisho-self-check = 自分への王手なので、{ $scorer }の点になります。
saisho-both-checked = 両者に**王手**！
saisho-score =
    { $level ->
        [yes] 王手数は{ $more }対{ $fewer }の同点です。
       *[no] 王手数は{ $more }対{ $fewer }で{ $leader }がリードしています。
    }
saisho-missing-move =
    { $rule ->
        [undo] 「{ $label }」は、直前の手を戻すので指せません。
       *[self-mate] 「{ $label }」は、自分が詰むので指せません。
    }
saisho-why-over =
    { $rule ->
        [checkmate] 炎と矢印の両方が{ $loser }を向いています。
        [forced-self-mate] 王手のときは矢印の向きに転がす決まりですが、そうすると自分が詰んでしまいます。
       *[all-barred] どの手も、直前の手を戻すか、自分が詰む手でした。
    }
saisho-undo = { $opponent }が転がしたキューブを、そのまま戻すことはできません。
saisho-self-mate = その手では炎と視線の両方が自分を向きます。自分を詰ませることはできません。
how-to-move-saisho = まず `/drop 6e` のように置き、そのあとは `/roll left`、`/roll right`、`/roll front`、`/rotate` で動かします。左は、いつも画像の左です。
rules-saisho =
    {""}**最小将棋**：マスは1つだけ。1つのキューブを2人で動かします。
    勝負に関わるのは上の面だけです。面に描かれた天皇の**視線**（矢印）は1方向を、**炎**は1方向か3方向を向いています。

    1. 先手が、相手に王手をかけないようにキューブを**置き**ます。あとは交互に指します。
    2. 自分の番では、キューブを左・右・前（奥）に**転がす**か、時計回りに90度**回し**ます。
    3. 炎が自分を向くと**王手**です。必ず天皇の視線の方向に転がします。
    4. 炎と視線の両方が自分を向くと**詰み**で、負けです。指せる手がないときも負けです。
    5. 相手が転がしたキューブを、そのまま戻すことはできません。王手で強制される場合は例外です。
    6. 自分に王手をかけてもかまいませんが、相手の王手数に入ります。自分を詰ませることはできません。
    7. 100手で詰まなければ、王手数の多いほうの**王手勝ち**です。同数なら引き分けです。

    画像は、上の面を中心にしたキューブの展開図です。左に転がすと右の面が、前に転がすと手前の面が上になります。
    `/play` で始まる**王手レース**は、配られた互角の局面から20手までの勝負です。強制の手は自動で指され、相手が次の一手で勝てる手には**ワナ**の印が付きます。`/challenge` ではクラシックの対局が始まります。

    考案：Francesco Fonseca（2019年） <https://www.chessvariants.com/invention/saisho-shogi>
    キューブは、Georg Dunkelの武士将棋（2000年）のものです： <http://www.kolumbus.fi/geodun/bushi/bushi.htm> Fonseca自身のキューブはこれと異なりますが、どこが違うかは本人の文章に書かれていません。

## Bushi Shogi

name-bushi = 武士将棋
pitch-bushi = 武士の描かれたキューブを1つずつ動かし、2人の武士が視線と刀を向け合う形にしたほうが勝ちです。
bushi-settings = { $cube }、1人に1つ。
bushi-aim = それぞれ自分のキューブを動かします。相手の刀が自分を向くと王手です。両方の武士が視線と刀を向け合う形にした側の勝ちです。
bushi-why-forced =
    { $name ->
        [rotate] 王手をかけられたとき、自分の刀が相手を向いていなければ、キューブを回します。
       *[roll] 王手をかけられたとき、自分の刀も相手を向いていれば、自分の武士の視線の方向に転がします。
    }
how-to-move-bushi = まず `/drop 4e` のように置き、そのあとは `/roll left`、`/roll right`、`/roll front`、`/rotate` で自分のキューブを動かします。
rules-bushi =
    {""}**武士将棋**：マスは2つ。キューブを1人1つずつ使います。
    勝負に関わるのは上の面だけです。それぞれの武士の**視線**（矢印）は1方向を、**刀**は1方向か3方向を向いています。

    1. 先手、後手の順に、刀が相手を向かないようにキューブを**置き**ます。
    2. 自分の番では、自分のキューブを左・右・前（奥）に**転がす**か、時計回りに90度**回し**ます。
    3. 相手の刀が自分を向くと**王手**で、指す手が決まります。自分の刀も相手を向いていれば、自分の武士の視線の方向に転がします。向いていなければ、回します。
    4. 両方の武士が互いに視線と刀を向け合うと**詰み**です。強制された手であっても、その手を指した側の勝ちです。
    5. 同じ局面が4回現れると、千日手で引き分けです。

    考案者は、これを記憶のゲームとして作りました。`/challenge game:bushi fog:yes` では、各キューブの3面だけが見えます。

    考案：Georg Dunkel（2000年） <http://www.kolumbus.fi/geodun/bushi/bushi.htm>
