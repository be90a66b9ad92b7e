## Standard and Void Shogi

name-shogi = Shogi
pitch-shogi = It is Japanese chess: checkmate the king, and drop the pieces that you capture back in as your own.
name-void = Void Shogi
pitch-void = It is Japanese chess with new promoted pieces: checkmate the king, and drop what you capture back in as your own.

shogi-piece =
    { $piece ->
        [pawn] Pawn
        [lance] Lance
        [knight] Knight
        [silver] Silver
        [gold] Gold
        [bishop] Bishop
        [rook] Rook
        [tokin] Promoted Pawn
        [promoted-lance] Promoted Lance
        [promoted-knight] Promoted Knight
        [chess-knight] Promoted Knight
        [promoted-silver] Promoted Silver
        [king-silver] Promoted Silver
        [white-horse] White Horse
        [void-general] Void General
        [horse] Horse
        [dragon] Dragon
       *[king] King
    }
shogi-how-it-moves =
    { $piece ->
        [pawn] steps one square forward
        [lance] slides straight forward
        [knight] jumps two squares forward and one to the side
        [silver] steps diagonally, or straight forward
        [bishop] slides diagonally
        [rook] slides along a rank or file
        [horse] slides diagonally, or steps any way
        [dragon] slides along a rank or file, or steps any way
        [king] steps any way
        [king-silver] steps any way
        [chess-knight] jumps like a chess knight, in all eight directions
        [white-horse] slides straight forward, diagonally forward, or straight back
        [void-general] steps along a rank or file, or steps forward and then once more, and may capture on both steps
       *[gold] steps any way but diagonally back
    }

## Moves in words

shogi-arrival =
    { $takes ->
        [yes] takes { $captured } on { $to }
       *[no] to { $to }
    }
shogi-board-move =
    { $promotion ->
        [promote] { $piece } { $from } { $arrival }, promoting
        [decline] { $piece } { $from } { $arrival }, staying as it is
       *[none] { $piece } { $from } { $arrival }
    }
shogi-move-through =
    { $in_place ->
        [yes] { $piece } { $from } takes { $captured } on { $via } without moving
       *[no] { $piece } { $from } takes { $captured } on { $via }, then { $arrival }
    }
shogi-drop = Drop { $piece } on { $to }
shogi-pass = Pass
shogi-pass-detail = A Void General steps out and back
shogi-moved = { $mover } played { $notation }: { $description }.
shogi-effect = { $description }.
shogi-passed = { $mover } passed.
shogi-from-sfen = From the position `{ $sfen }`.
shogi-handicap = White gives **{ $handicap }**, and moves first.
handicap-name =
    { $handicap ->
        [lance] a lance (香落ち)
        [bishop] the bishop (角落ち)
        [rook] the rook (飛車落ち)
        [rook-lance] the rook and a lance (飛香落ち)
        [2] 2 pieces (二枚落ち)
        [4] 4 pieces (四枚落ち)
        [6] 6 pieces (六枚落ち)
        [8] 8 pieces (八枚落ち)
       *[10] 10 pieces (十枚落ち)
    }
handicap-and-sfen = Give either `handicap` or `sfen`, since each sets the start position.
no-outside-engine =
    { $is_set ->
        [yes] Level 6 plays only standard shogi. In this game, level 5 is the strongest.
       *[no] Level 6 needs a shogi engine from whoever runs this bot, and there is none. Level 5 is the strongest here.
    }
shogi-aim =
    Checkmate the king. What you capture is yours to drop back in{ $game ->
        [void] , and the lance, knight, silver and gold promote in new ways
       *[shogi] {""}
    }. No kanji? `/settings` has pieces that show how they move.
shogi-may-declare = You can win now with `/declare`.
alt-held = { $piece } ×{ $count }
alt-army =
    { $side }: { $pieces }. { $kinds_held ->
        [0] Nothing in hand.
       *[other] In hand: { $hand }.
    }

## Choosing a move step by step

shogi-piece-on = { $piece } { $square }
shogi-piece-in-hand = { $piece } in hand
shogi-which-piece = Choose a piece
shogi-can-go =
    { $many ->
        [yes] Can go to { $count } squares
       *[no] Can go to { $squares }
    }
shogi-which-square = { $piece }: where to?
shogi-only-move = { $piece } → { $target }
shogi-target =
    { $to }{ $takes ->
        [yes] , takes { $captured }
       *[no] {""}
    }{ $way ->
        [promote] , promote
        [decline] , do not promote
        [through] , capturing on the way
       *[plain] {""}
    }
shogi-promote-question = { $piece } to { $to }: promote it? As a { $promoted } it { $how }.
shogi-capture-question = { $piece } to { $to }: capture the piece in front of it on the way?
shogi-way =
    { $way ->
        [promote] Promote
        [decline] Do not promote
        [capture] Capture on the way
       *[hop] Hop over it
    }

## Refusals

shogi-how-to-write = Use the menu under the board, or write it like `7g7f`, `P-7f` or `７六歩`.
shogi-ambiguous = “{ $typed }” is ambiguous: it fits { $count } moves. Which do you mean?
shogi-illegal = “{ $typed }” is illegal: { $rule }
rule-no-piece-at = you have no piece on { $square }.
rule-no-such-piece = you have no { $piece } that fits.
rule-cannot-reach = your { $piece } cannot reach { $square }. It { $how }.
rule-blocked = another piece blocks the way to { $square }.
rule-own-piece = your own piece is on { $square }.
rule-nothing-to-capture = there is nothing to capture on { $square }.
rule-stays-in-check = you are in check, and that does not get your king out of it.
rule-exposes-king = it would put your own king in check.
rule-must-promote = the { $piece } must promote there, or it could never move again.
rule-cannot-promote = a { $piece } cannot promote.
rule-outside-zone = a piece promotes only on a move that starts or ends in the far three ranks.
rule-not-in-hand = you have no { $piece } in hand.
rule-occupied = a drop needs an empty square, and { $square } is taken.
rule-dead-drop = a { $piece } may not be dropped where it could never move.
rule-two-pawns = you already have an unpromoted pawn on file { $file }, and may not have two.
rule-pawn-drop-mate = you may not give checkmate by dropping a pawn.
rule-no-last-move = 同 stands for the square of the last move, and there is no last move.
rule-cannot-pass = only a Void General can pass, and not from the last rank.
shogi-short-claim =
    You cannot declare yet. { $king ->
        [in-check] Your king is in check.
        [outside] Your king must be in the far three ranks.
       *[inside] Your king is in the far three ranks.
    } You have { $pieces } of the { $pieces_needed } other pieces needed there, and { $points } of { $points_needed } points: 5 for a rook or bishop and 1 for any other, there or in hand.

sfen-unreadable = I cannot read that SFEN: { $cause }. The usual start is `{ $example }`.
sfen-rank-count = its board needs 9 ranks between slashes, and has { $count }
sfen-rank-length = rank { $rank } has { $squares } squares, not 9
sfen-piece = “{ $letter }” is no piece
sfen-turn = the board must be followed by b or w, for the player to move
sfen-hands = the hands must be -, or pieces with counts, such as R2Pb
sfen-ending = only a move number may follow the hands
sfen-impossible = That position is impossible: { $faults }.
fault-kings = { $side } has { $count } kings, not one
fault-too-many = it has { $piece } ×{ $count }, and a set has { $most }
fault-two-pawns = { $side } has two unpromoted pawns on file { $file }
fault-dead-piece = the { $piece } on { $square } could never move
fault-no-promotion = the { $piece } on { $square } cannot be promoted in this game
fault-in-check = { $side } is in check but not to move

## Rules

how-to-move-shogi = Choose a piece and a square from the menus, or type `/move 7g7f`, `/move P-7f` or `/move ７六歩`.
how-to-move-void = { how-to-move-shogi }
rules-shogi =
    {""}**Shogi**, Japanese chess: checkmate the king. Black moves first. A piece points at the enemy, so its way of facing shows whose it is.

    {""}**King** 玉 steps any way. **Rook** 飛 and **Bishop** 角 slide as in chess.
    {""}**Gold** 金 steps any way but diagonally back. **Silver** 銀 steps diagonally, or straight forward.
    {""}**Knight** 桂 jumps two forward and one aside. **Lance** 香 slides forward. **Pawn** 歩 steps, and captures, straight forward.

    {""}**Promotion.** On a move that starts or ends in the far three ranks, a piece may turn over to its red side; it must if it could never move again. The rook and bishop gain a step any way. The silver, knight, lance and pawn then move as a gold.

    {""}**Drops.** What you capture goes to your hand, unpromoted. In place of a move, drop it on an empty square. You may not drop a piece where it could never move, a second unpromoted pawn on a file, or a pawn that gives checkmate.

    { shogi-endings }
    `/settings` has pieces that show how they move.
shogi-endings = **Endings.** A player with no legal move loses. The fourth time that a position comes up is a draw, but a player who checked on every move loses. With your king and 10 more pieces in the far ranks, and 28 points (White 27), win by `/declare`.
rules-void =
    {""}**Void Shogi** is shogi with new promotions. The start, the drops and the unpromoted pieces are those of `/rules game:shogi`, and so are the promoted pawn, bishop and rook.

    {""}**Lance → White Horse**: slides straight forward, diagonally forward, or straight back.
    {""}**Knight**: promoted, it jumps like a chess knight, in all eight directions.
    {""}**Silver**: promoted, it steps any way, like a king that may be lost.
    {""}**Gold → Void General**, the blank piece. It steps one square along a rank or file. Or it takes two steps: straight forward, then on along a rank or file, or back. On the first of those squares it may capture, or hop over any piece. So it can capture twice, capture without moving, or pass. Nothing blocks it.

    { shogi-endings }
    `/settings` has pieces that show how they move.

    Invented by Andrew L Smith, 2022: <https://www.chessvariants.com/page/MSvoidshogi>
