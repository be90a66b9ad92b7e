# Model-written translation.

## Standard and Void Shogi

name-shogi = 将棋
pitch-shogi = 相手の玉を詰ませたほうが勝ちで、取った駒は自分の駒として打てます。
name-void = ヴォイド将棋
pitch-void = 成り駒の動きが新しくなった将棋で、相手の玉を詰ませたほうが勝ちです。

shogi-piece =
    { $piece ->
        [pawn] 歩
        [lance] 香車
        [knight] 桂馬
        [silver] 銀
        [gold] 金
        [bishop] 角
        [rook] 飛車
        [tokin] と金
        [promoted-lance] 成香
        [promoted-knight] 成桂
        [chess-knight] 成桂
        [promoted-silver] 成銀
        [king-silver] 成銀
        [white-horse] 白駒
        [void-general] 虚将
        [horse] 馬
        [dragon] 龍
       *[king] 玉
    }
shogi-how-it-moves =
    { $piece ->
        [pawn] 前に1マス進めます
        [lance] 前に何マスでも進めます
        [knight] 2マス前の左右どちらかに跳べます
        [silver] 斜めか前に1マス進めます
        [bishop] 斜めに何マスでも進めます
        [rook] 縦横に何マスでも進めます
        [horse] 斜めに何マスでも、または縦横に1マス進めます
        [dragon] 縦横に何マスでも、または斜めに1マス進めます
        [king] どの方向にも1マス進めます
        [king-silver] どの方向にも1マス進めます
        [chess-knight] チェスのナイトのように8方向に跳べます
        [white-horse] 前、斜め前、真後ろに何マスでも進めます
        [void-general] 縦横に1マス進むか、前に1マス進んでからもう1マス縦横に動け、どちらのマスでも駒を取れます
       *[gold] 斜め後ろ以外に1マス進めます
    }

## Moves in words

shogi-arrival =
    { $takes ->
        [yes] { $to }の{ $captured }を取る
       *[no] { $to }へ動く
    }
shogi-board-move =
    { $promotion ->
        [promote] { $from }の{ $piece }が{ $arrival }（成る）
        [decline] { $from }の{ $piece }が{ $arrival }（成らない）
       *[none] { $from }の{ $piece }が{ $arrival }
    }
shogi-move-through =
    { $in_place ->
        [yes] { $from }の{ $piece }が動かずに{ $via }の{ $captured }を取る
       *[no] { $from }の{ $piece }が{ $via }の{ $captured }を取り、続けて{ $arrival }
    }
shogi-drop = { $to }に{ $piece }を打つ
shogi-pass = パス
shogi-pass-detail = 虚将が1マス出て戻る
shogi-moved = { $mover }が{ $notation }と指しました：{ $description }。
shogi-effect = { $description }。
shogi-passed = { $mover }がパスしました。
shogi-from-sfen = 開始局面は `{ $sfen }` です。
shogi-handicap = {""}**{ $handicap }**です。後手（上手）が先に指します。
handicap-name =
    { $handicap ->
        [lance] 香落ち
        [bishop] 角落ち
        [rook] 飛車落ち
        [rook-lance] 飛香落ち
        [2] 二枚落ち
        [4] 四枚落ち
        [6] 六枚落ち
        [8] 八枚落ち
       *[10] 十枚落ち
    }
handicap-and-sfen = `handicap` と `sfen` はどちらも開始局面を決めるので、片方だけ指定してください。
no-outside-engine =
    { $is_set ->
        [yes] レベル6が指せるのは通常の将棋だけです。このゲームではレベル5が最強です。
       *[no] レベル6には運営者の将棋エンジンが必要ですが、設定されていません。ここではレベル5が最強です。
    }
shogi-aim =
    相手の玉を詰ませれば勝ちです。取った駒は持ち駒として打てます。{ $game ->
        [void] 香車・桂馬・銀・金は、成ると将棋にはない動きになります。
       *[shogi] {""}
    }`/settings` で、動き方がわかる駒の表示にもできます。
shogi-may-declare = 今 `/declare` で入玉宣言をすれば勝ちです。
alt-held = { $piece }×{ $count }
alt-army =
    { $side }：{ $pieces }。{ $kinds_held ->
        [0] 持ち駒なし。
       *[other] 持ち駒：{ $hand }。
    }

## Choosing a move step by step

shogi-piece-on = { $piece } { $square }
shogi-piece-in-hand = 持ち駒の{ $piece }
shogi-which-piece = 駒を選ぶ
shogi-can-go =
    { $many ->
        [yes] 行けるマス：{ $count }か所
       *[no] 行けるマス：{ $squares }
    }
shogi-which-square = { $piece }：どのマスへ？
shogi-only-move = { $piece }→{ $target }
shogi-target =
    { $to }{ $way ->
        [promote] 成
        [decline] 不成
        [through] （途中の駒を取る）
       *[plain] {""}
    }{ $takes ->
        [yes] （{ $captured }を取る）
       *[no] {""}
    }
shogi-promote-question = 「{ $piece }」を{ $to }へ動かします。成りますか？{ $promoted }になると、{ $how }。
shogi-capture-question = 「{ $piece }」を{ $to }へ動かします。途中で、すぐ前の駒を取りますか？
shogi-way =
    { $way ->
        [promote] 成る
        [decline] 成らない
        [capture] 途中の駒を取る
       *[hop] 跳び越える
    }

## Refusals

shogi-how-to-write = 盤面の下のメニューを使うか、`7g7f`、`P-7f`、`７六歩` のように入力してください。
shogi-ambiguous = 「{ $typed }」に当てはまる手が{ $count }通りあります。どの手ですか？
shogi-illegal = 「{ $typed }」は指せません。{ $rule }
rule-no-piece-at = { $square }にあなたの駒はありません。
rule-no-such-piece = 当てはまるあなたの{ $piece }がありません。
rule-cannot-reach = その{ $piece }は{ $square }へ行けません。この駒は、{ $how }。
rule-blocked = { $square }までの途中に、ほかの駒があります。
rule-own-piece = { $square }には自分の駒があります。
rule-nothing-to-capture = { $square }に取れる駒はありません。
rule-stays-in-check = 王手をかけられていて、その手では王手を防げません。
rule-exposes-king = 自分の玉に王手がかかってしまいます。
rule-must-promote = そこでは{ $piece }は必ず成ります。成らないと、二度と動けなくなるためです。
rule-cannot-promote = { $piece }は成れません。
rule-outside-zone = 成れるのは、動く前か動いた後のマスが敵陣（奥の3段）にあるときだけです。
rule-not-in-hand = 持ち駒に{ $piece }がありません。
rule-occupied = 駒を打てるのは空いているマスだけですが、{ $square }には駒があります。
rule-dead-drop = { $piece }は、二度と動けなくなるマスには打てません。
rule-two-pawns = { $file }筋には、成っていない自分の歩がすでにあります。2枚目は打てません（二歩）。
rule-pawn-drop-mate = 歩を打って詰ませることはできません（打ち歩詰め）。
rule-no-last-move = 「同」は直前の手のマスを指しますが、直前の手がありません。
rule-cannot-pass = パスできるのは、いちばん奥の段以外にいる虚将だけです。
shogi-short-claim =
    まだ宣言できません。{ $king ->
        [in-check] 玉に王手がかかっています。
        [outside] 玉が敵陣（奥の3段）に入っている必要があります。
       *[inside] 玉は敵陣（奥の3段）に入っています。
    }敵陣にある玉以外の駒は{ $pieces }枚（必要なのは{ $pieces_needed }枚）、点数は{ $points }点（必要なのは{ $points_needed }点）です。点数は、敵陣の駒と持ち駒について、飛車と角を5点、ほかを1点として数えます。

sfen-unreadable = そのSFENを読み取れません。{ $cause }。平手の初期局面は `{ $example }` です。
sfen-rank-count = 盤面はスラッシュ区切りで9段必要ですが、{ $count }段になっています
sfen-rank-length = { $rank }段目が、9マスではなく{ $squares }マスになっています
sfen-piece = 「{ $letter }」という駒はありません
sfen-turn = 盤面の後ろには、手番を表す b か w が必要です
sfen-hands = 持ち駒は - と書くか、R2Pb のように駒と枚数で書きます
sfen-ending = 持ち駒の後ろに書けるのは手数だけです
sfen-impossible = その局面は成り立ちません：{ $faults }。
fault-kings = { $side }の玉が1枚ではなく{ $count }枚です
fault-too-many = { $piece }は全部で{ $most }枚のはずですが、{ $count }枚あります
fault-two-pawns = { $side }の{ $file }筋が二歩です
fault-dead-piece = { $square }の{ $piece }は行き所のない駒です
fault-no-promotion = { $square }の{ $piece }は、このゲームでは成れません
fault-in-check = 手番ではない{ $side }に王手がかかっています

## Rules

how-to-move-shogi = メニューから駒とマスを選ぶか、`/move 7g7f`、`/move P-7f`、`/move ７六歩` のように入力します。
how-to-move-void = { how-to-move-shogi }
rules-shogi =
    {""}**将棋**：相手の玉を詰ませれば勝ちです。先手から指します。駒は相手のほうを向いているので、向きでどちらの駒かがわかります。

    {""}**玉**はどの方向にも1マス進めます。**飛車**（飛）は縦横に、**角**は斜めに、何マスでも進めます。
    {""}**金**は斜め後ろ以外に1マス、**銀**は斜めか前に1マス進めます。
    {""}**桂馬**（桂）は2マス前の左右どちらかに跳べます。**香車**（香）は前に何マスでも進めます。**歩**は前に1マス進み、そこにある相手の駒を取れます。

    {""}**成る**：動く前か動いた後のマスが敵陣（奥の3段）なら、駒を裏返して赤い面にできます。成らないと二度と動けない場合は、必ず成ります。飛車と角には、どの方向にも1マス進める動きが加わります。銀・桂馬・香車・歩は、金と同じ動きになります。

    {""}**打つ**：取った駒は、成る前の駒に戻って持ち駒になります。駒を動かす代わりに、持ち駒を空いているマスに打てます。ただし、二度と動けないマスに打つこと、成っていない自分の歩がある筋に歩を打つこと（二歩）、歩を打って詰ませること（打ち歩詰め）はできません。

    { shogi-endings }
    `/settings` で、動き方がわかる駒の表示にもできます。
shogi-endings = **終局**：指せる手がなくなると負けです。同じ局面が4回現れると千日手で引き分けですが、その間ずっと王手をかけ続けていた側は負けになります。玉とほかの駒10枚以上が敵陣にあり、28点（後手は27点）以上あれば、`/declare` の入玉宣言で勝てます。
rules-void =
    {""}**ヴォイド将棋**は、成駒を新しくした将棋です。初期配置、駒の打ち方、成る前の駒の動き、と金・馬・龍の動きは、`/rules game:shogi` と同じです。

    {""}**香車 → 白駒**：前、斜め前、真後ろに何マスでも進めます。
    {""}**桂馬**：成ると、チェスのナイトのように8方向に跳べます。
    {""}**銀**：成ると、玉のようにどの方向にも1マス進めます。取られても負けにはなりません。
    {""}**金 → 虚将**：何も書かれていない駒です。縦横に1マス進めます。また、1手で2回続けて動くこともでき、1回目は前に1マス、2回目は前・横・後ろのどれかに1マスです。1回目のマスでは、相手の駒を取ることも、どんな駒でも跳び越えることもできます。そのため、1手で2枚取る、動かずに取る、パスする、といったことができます。間に駒があっても防げません。

    { shogi-endings }
    `/settings` で、動き方がわかる駒の表示にもできます。

    考案：Andrew L Smith（2022年） <https://www.chessvariants.com/page/MSvoidshogi>
