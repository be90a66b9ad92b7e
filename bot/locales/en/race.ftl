# The check race.

button-play-anyone =
    { $race ->
        [yes] Invite anyone here to race
       *[no] Invite anyone here to play
    }
button-computer-meanwhile = Play the computer meanwhile
button-check-race = Check race
check-race-offer = For a longer fight, try a **check race**: an even start, 20 moves, and the most checks wins.
play-already-waiting = Your game { $id } is already waiting here. It starts when somebody accepts it, or types `/play`.
race-other-game = A race is a game of Saisho Shogi, not { $game }. Leave out `cube` or `game`.
race-other-length = A race always has { $length } moves. Leave out `length`, or use `cube:shuffled`.
race-title = { $game } check race
race-pitch = You take turns to tip one cube, and score by pointing its flame at each other; the higher score after 20 moves wins.

## A board

race-aim = Turn the flame on your opponent to score a **check**; the most checks wins. Each card shows what its button does.
race-aim-short = The most checks wins.
race-heading = { $standing } · Game { $id }
race-heading-over =
    {""}**Game { $id }** · { $aborted ->
        [yes] check race
       *[no] the check race is over
    }
race-standing =
    {""}**{ $level ->
        [yes] Level at { $more }–{ $fewer }
       *[no] { $leader } leads { $more }–{ $fewer }
    } · { $left ->
        [one] last move
       *[other] { $left } moves left
    }**
race-call =
    { $again ->
        [yes] { $player }, your move again.
       *[no] { $player }, your move.
    }

## What has been played. A deed's $name is as in cube-moved.

race-deed =
    { $name ->
        [left] rolled left
        [right] rolled right
        [front] rolled front
        [to-your-left] rolled to your left
        [to-your-right] rolled to your right
        [toward-you] rolled toward you
       *[rotate] rotated
    }
race-then = { $earlier }, then { $later }
race-choices = { $mover } { $deeds }.
race-gains =
    { $any ->
        [yes] { $moves ->
            [one] { $gains }.
           *[other] In { $moves } moves: { $gains }.
        }
       *[no] { $moves ->
            [one] No check.
           *[other] No checks in { $moves } moves.
        }
    }
race-turn =
    Move { $number }{ $forced ->
        [yes] , forced
       *[no] {""}
    }: { $mover } { $deed }{ $any ->
        [yes] {" "}({ $gains })
       *[no] {""}
    }.
race-turns =
    Moves { $from } to { $to }: { $any ->
        [yes] { $gains }
       *[no] no checks
    }.
board-was-planned = { $player } had planned for this.

## Cards

race-trap = { $choice } ⚠️ trap
command-with-gain = { $command } ({ $gains })
card-gain = you +{ $checks }
card-concession = opponent +{ $checks }
card-no-gain = no points
card-trap = a trap, which loses
card-next =
    { $next ->
        [you] you again
        [opponent] opponent next
        [win] you win
        [draw] a draw
       *[loss] you lose
    }
alt-card = { $label }: { $card }; face { $number } { $face }.

## Afterwards

board-won-ahead = { $player } was ahead, so it is a **check win**.
board-check-win-place = 🏆 { $player } is now **#{ $place }** on the check-win leaderboard.
alt-turning-point = The game turned on move { $number }.
alt-wins = Wins so far: Black { $black }, White { $white }.
race-review-count =
    { $count ->
        [0] The start was even, and no move gave a check away.
        [one] The start was even, and one move changed that.
       *[other] The start was even, and { $count } moves gave something away.
    }{ $cut ->
        [yes] {" "}These are the last { $listed }.
       *[no] {""}
    }
race-review-cost =
    That cost { $checks ->
        [one] 1 check
       *[other] { $checks } checks
    }.
review-line = The best line from move { $number }: { $line }

## Learning it

button-race-rules = The check race
button-classic-rules = The classic game
rules-race =
    {""}**The check race**: you share one cube for 20 moves, and the most checks wins.

    1. Only the top face counts. Its **flame** toward your opponent is a **check**: +1 for you. Toward you, it is +1 for them.
    2. On your turn, **roll** the cube left, right or front, or **rotate** it. You may not roll it straight back, or checkmate yourself, so some moves have no card.
    3. A player in check must roll the way the **arrow** points. I play every such forced move, so one press can be several moves.
    4. Each button has a **card**: the face that ends on top, who gains what, and who chooses next.
    5. Flame and arrow both toward a player is **checkmate**, which ends the race. A move that allows it is a **trap**, and is red. If only one move is safe, I play it.

    Every race starts even. It is played by the rules of Saisho Shogi, by Francesco Fonseca.
lesson-race =
    Now a short race against the computer.
    👉 **Score more checks than it does.**
