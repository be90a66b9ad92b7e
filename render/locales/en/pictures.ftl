# Every word in a picture or a diagram. After adding a character, run scripts/subset-fonts.py.
# $side and $other are players' names, or else those below.

black = Black
white = White

## The headline. $reason is a name such as no-move; $other is the loser.

to-drop = { $side } to drop the cube
to-drop-own = { $side } to drop a cube
to-move = { $side } to move
to-move-in-check = { $side } to move, in check
win =
    { $reason ->
        [checkmate] { $side } wins by checkmate
        [checks] { $side } wins on checks
        [no-move] { $side } wins: { $other } has no move
        [repetition] { $side } wins by repetition
        [perpetual-check] { $side } wins: perpetual check
        [impasse] { $side } wins by impasse
        [forfeit] { $side } wins by forfeit
        [resignation] { $side } wins: { $other } resigned
        [time] { $side } wins on time
        [agreement] { $side } wins by agreement
        [move-limit] { $side } wins at the move limit
       *[other] { $side } wins
    }
draw =
    { $reason ->
        [checkmate] Draw by checkmate
        [checks] Draw: equal checks
        [no-move] Draw: no legal move
        [repetition] Draw by repetition
        [perpetual-check] Draw by perpetual check
        [impasse] Draw by impasse
        [forfeit] Draw by forfeit
        [resignation] Draw by resignation
        [time] Draw on time
        [agreement] Draw by agreement
        [move-limit] Draw: too many moves
       *[other] Draw
    }
aborted = Game called off: no result
rating-title =
    { $game ->
        [saisho] Saisho Shogi rating
        [bushi] Bushi Shogi rating
        [void] Void Shogi rating
       *[shogi] Shogi rating
    }
rating-start = Start
rating-end = After game { $games }
evaluation-title = Who was ahead, move by move
# Goes under "Black" or "White", beside the graph.
evaluation-ahead = ahead
evaluation-even = Even
evaluation-move = Move
move-number = Move { $number } of { $length }
open-move-number = Move { $number }
moves-left =
    { $count ->
        [one] Last move
       *[other] { $moves } moves left
    }
final-score = Final score
# Under a player's name, over the face that their move brought on top.
recent-chosen = chose
recent-forced = had to
fog = FOG

## A player's plate. A badge has room for about ten letters.

checks-given = Checks given
badge-to-move = TO MOVE
badge-in-check = IN CHECK
badge-self-check = SELF-CHECK
badge-mated = MATED
badge-winner = WINNER

## Moves. $roll is front, left or right.

dealt = An even start was dealt
last-drop = { $side } dropped the cube as { $drop }
last-roll = { $side } rolled { $roll }
# The other player's roll. $way is as the reader sees it: left, right or near.
last-roll-across =
    { $way ->
        [left] { $side } rolled to your left
        [right] { $side } rolled to your right
       *[near] { $side } rolled toward you
    }
last-rotate = { $side } rotated the cube
drop-order = Black drops first, then White
roll = Roll { $roll }
roll-in-two-lines =
    Roll
    { $roll }
rotate = Rotate

## The net and its legend.

top = TOP
underside = Beneath
whole-cube = The cube, unfolded
own-cube = { $side }'s cube
rolls-hint =
    Each roll brings its
    tagged face on top
rolls-hint-across =
    { $side } rolls from
    the far seat
hidden-roll-hint =
    ? brings a hidden
    face on top
check-hint =
    Flame pointing at
    a player: check
self-check-hint =
    A self-check scores
    for { $side }
trap-hint =
    ! marks a trap:
    it loses at once
forced-hint =
    Check leaves only
    one legal move
drop-hint =
    No sword may point
    at the opponent
fog-hint =
    Three faces
    are hidden
fog-drop-hint =
    Remember the faces:
    in fog, a dropped cube
    shows only three
legend-look = look
legend-flame = check
legend-both = checkmate
legend-sword = check
legend-duel = at each other: checkmate

## The text diagram only.

diagram-player = { $side }'s side · checks given: { $checks }
diagram-side = { $side }'s side
diagram-roll = { $move } ({ $arrow }) brings face { $face } to the top
diagram-hidden-roll = { $move } ({ $arrow }) brings a hidden face to the top
diagram-rotate = Rotate turns the top face clockwise
diagram-trap = { $line } · a trap!
diagram-drops = Legal drops:
diagram-legend = arrow = look · * = flame (check) · both at you = checkmate
diagram-bushi-legend = arrow = look · + = sword (check) · both at each other = checkmate
diagram-near = NEAR
diagram-right = RIGHT
diagram-fog = Fog: a dropped cube shows three faces. Its sides are drawn upright.
