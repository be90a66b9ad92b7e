## The computer

computer = Computer (level { $level })
computer-in-picture = Computer
button-play-computer = Play the computer
button-other-level =
    { $harder ->
        [yes] Next: level { $level }
       *[no] Easier: level { $level }
    }
board-computer-thinks = The computer is thinking…
challenge-level-and-person = `level` is for the computer. Leave it out to play { $name }, or leave out { $name } to play the computer.
computer-already-waiting = Game { $id } against the computer is already waiting for you.
computer-plays-on = The computer never agrees to a draw. You can `/takeback` a move, or `/resign`.
computer-needs-no-time = The computer needs no more time.

## Where a move leads

outlook =
    { $kind ->
        [mates] { $count ->
            [one] checkmate at once
           *[other] a forced mate in { $count } moves
        }
        [mated] { $count ->
            [one] mated on the next move
           *[other] mated in { $count } moves
        }
        [wins] a win on checks, by { $count }
        [loses] a loss on checks, by { $count }
       *[draw] a draw
    }
outlook-estimate =
    { $standing ->
        [winning] winning
        [better] ahead
        [worse] behind
        [losing] losing
       *[even] about even
    }, { $pawns } pawns

## Hints

button-hint = Hint
button-play-it = Play it
hint =
    Hint for { $player } in game { $id }: **{ $advice }** (with best play: { $outlook }).{ $told ->
        [yes] {" "}Your opponent is told that you took a hint.
       *[no] {""}
    }{ $voids ->
        [yes] {" "}If you now win this game, it does not count on the leaderboards.
       *[no] {""}
    }
hint-rated = Game { $id } is rated, so it has no hints. They work against the computer, and with `/play rated:no`.
hint-in-fog = Game { $id } is in fog, and a hint would give its hidden faces away.
hint-in-exercise = A puzzle or lesson has no hints, but `/solution` shows the answer. For a hint in a game, add its `id`.
hint-taken = { $player } took a hint in game { $id }.

## Reviews

button-review = Review
button-see-move = See move { $number }
review-started =
    I am going through game { $id }. { $here ->
        [yes] Its review will be posted here, usually within a minute.
       *[no] Its review will be posted where it was played. Ask again in a minute to read it here.
    }
review-queue-full = Several reviews are waiting here already. Ask again when they have been posted.
review-heading =
    {""}**Review of game { $id }** · { $game } · { $exact ->
        [yes] exact, against perfect play
       *[no] the engine's estimates
    }
review-count =
    { $count ->
        [0] The result never changed hands: no move threw a win or a draw away.
        [one] The result changed hands once.
       *[other] The result changed hands { $count } times.
    }{ $cut ->
        [yes] {" "}These are the last { $listed }.
       *[no] {""}
    }
review-point = **Move { $number }**, { $player }: { $played } ({ $as_played }). Better was **{ $better }** ({ $with_better }).
review-picture = The picture shows the position before move { $number }.
review-page = **Review of game { $id }** · turning point { $page } of { $pages }
alt-evaluations = A graph of who was ahead over the game's { $moves } moves, with the listed turning points marked.

## Puzzles

button-solution = Show the answer
button-exercise = My race, puzzle or lesson
button-another-puzzle =
    { $grade ->
        [easy] Easy puzzle
        [medium] Medium puzzle
       *[hard] Hard puzzle
    }
exercise-closed = That is no longer open for you here. `/daily` goes on with the daily race, and `/puzzle` or `/learn` starts another.
exercise-moved-on = That choice is from an earlier position, so nothing was played.
exercise-or-game = Is that for your daily race, puzzle or lesson, or for a game?
puzzle-heading =
    { $daily ->
        [yes] **Today's puzzle**
       *[no] **Puzzle**
    } · { $game } · { $grade ->
        [easy] easy
        [medium] medium
       *[hard] hard
    }
puzzle-task =
    You are { $side }. { $count ->
        [one] **Checkmate with this move.**
       *[other] **Checkmate in { $count } of your moves,** whatever the answer.
    }
puzzle-in-public = Everyone here can see your moves. To keep the answer secret, ask me in a direct chat.
puzzle-none = I could not make such a puzzle just now. Try another `grade`.
puzzle-right = ✅ Right.
puzzle-refuted = ❌ { $tried } does not mate in time: { $side } answers { $reply }. Try again.
puzzle-wrong = ❌ { $tried } does not mate. Try again.
puzzle-solved = ✅ **Checkmate. Solved!**
puzzle-streak =
    { $counted ->
        [yes] { $days ->
            [one] That starts a streak. There is a new puzzle tomorrow.
           *[other] That makes { $days } days in a row.
        }
       *[no] Only a first try adds to a streak, and tomorrow's puzzle is a fresh chance.
    }
puzzle-solution = The answer:
puzzle-solution-move = { $side }: { $played }
help-withheld = A rated game is being played on this cube or from this position, so the computer keeps out of it until that is over.
