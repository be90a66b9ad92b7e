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
# Beside a move that the bot played.
recent-forced = { $side } had to
# The same where there is no room for the name.
recent-forced-briefly = forced
fog = FOG

## A player's plate. A badge has room for about ten letters.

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
rotate = Rotate

## The net and its legend.

top = TOP
underside = Beneath
whole-cube = The cube, unfolded
own-cube = { $side }'s cube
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
legend-sword = check
legend-duel = at each other: checkmate

## The text diagram only.

diagram-player = { $side }'s side · checks given: { $checks }
diagram-side = { $side }'s side
diagram-drops = Legal drops:
diagram-legend = arrow = look · * = flame (check) · both at you = checkmate
diagram-bushi-legend = arrow = look · + = sword (check) · both at each other = checkmate
diagram-near = NEAR
diagram-right = RIGHT
diagram-fog = Fog: a dropped cube shows three faces. Its sides are drawn upright.
diagram-drops-and-traps = Legal drops (! marks a trap, which loses at once):
diagram-card = { $move }: face { $face } { $look }

## A player's edge of the cube.

edge =
    { $state ->
        [you] { $side } · your move
        [to-move] { $side } to move
        [checked] { $side } · in check
       *[waiting] { $side }
    }

## A card. It has room for about twelve letters. $side is the opponent.

card-own-gain = you +{ $checks }
card-no-gain = no points
card-moves = after { $moves } moves
card-trap = TRAP
card-loses = loses
card-next =
    { $next ->
        [you] you again
        [opponent] { $side } next
        [win] you win!
        [draw] a draw
        [trap] loses the game
       *[loss] you lose
    }

## The panel beside the net.

last-move-title = Last move
recent-title = Latest moves
recent-both-score = +1 each
recent-earlier = { $moves } earlier moves
scoring-title = How to score
scoring-up =
    Flame at them:
    you +1
scoring-down =
    Flame at you:
    { $side } +1
scoring-mate =
    Arrow too:
    you win

## The last picture of a game.

turning-point = Turning point: move { $number }, by { $side }
wins-so-far = Wins so far: { $tally }

## A review. $end is line-end.

line-played = Played: { $end }
line-best = Best: { $end }
line-then = then, at best
line-end =
    { $result ->
        [draw] a draw
        [win] { $by ->
            [mate] mates
           *[checks] wins by { $checks }
        }
       *[loss] { $by ->
            [mate] gets mated
           *[checks] loses by { $checks }
        }
    }
review-of-move = Review: move { $number }
