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
race-aim = Point the cube's flame at your opponent to score a **check**; the most checks wins. Pick a move: the picture tags the face that each roll brings on top.
race-head-start = The cube starts with its flame at { $black }, so { $white } has the first check.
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

## The moves since the last choice. $name is as in cube-moved.

race-turn = Move { $number }: { $what }
race-forced =
    { $mover } had to { $name ->
        [left] roll left
        [right] roll right
        [front] roll front
        [to-your-left] roll to your left
        [to-your-right] roll to your right
        [toward-you] roll toward you
       *[rotate] rotate
    }.
race-check = Check: +1 for { $scorer }.
race-self-check = A self-check: +1 for { $scorer }.
race-both-score = Check on both: +1 each.

## Traps

race-trap = { $choice } ⚠️ trap
race-trap-warning =
    ⚠️ { $all ->
        [yes] Every move is a trap: your opponent can win at once after any of them.
       *[no] Trap: after { $moves }, your opponent can win at once.
    }

## Afterwards

board-check-win-place = 🏆 { $player } is now **#{ $place }** on the check-win leaderboard.
race-review-checks =
    { $player } scored { $count ->
        [0] no checks.
        [one] 1 check, on move { $moves }.
       *[other] { $count } checks, on moves { $moves }.
    }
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
lesson-race =
    Now a short **check race** against the computer. I play every forced move for you, and mark a move that loses at once as a trap.
    👉 **Give more checks than the computer.**
board-won-ahead = { $player } was ahead, so it is a **check win**.
