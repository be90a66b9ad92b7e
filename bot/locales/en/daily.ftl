# The daily race. A $lead is signed, as in +3.

button-daily = Play today's race
button-daily-table = Today's table
button-share = Share
button-practise = Practise it
button-best-move = Play the best move
date =
    { $day } { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
daily-heading = **Daily race** · { $date }
daily-pitch = One cube for everybody, and one try that counts. It takes a minute, and only you see your moves.

## Its boards

daily-title =
    { $practice ->
        [yes] **Practice**
       *[no] **Daily race**
    }
daily-aim =
    Turn the flame on the computer to score, and **finish as far ahead as you can.** Each card shows what its button does.
    The computer always grabs the best card in sight, so think ahead. Only this try counts.
daily-practice = Your result today stays { $result }. Can you find the best lead?
daily-forgotten = You had today's try before you were forgotten, so this one does not count.
daily-over = That race is over.
daily-no-help = That is the cube of the daily race, so I give no help with it until you have finished your try. `/daily` plays it.

## Its result

daily-mated = mated
daily-verdict =
    { $how ->
        [best] **Lead { $lead }, the best possible!** 🏆
        [mated] **Checkmated.** The best lead is { $best }.
       *[short] **Lead { $lead }.** The best is { $best }.
    }
daily-legend = A square is one of your choices. Yellow cost you a check, and red cost more.
daily-streak =
    { $days ->
        [one] 🔥 Day 1 of a streak.
       *[other] 🔥 { $days } days in a row.
    } Next race: { $next }
daily-was-yesterdays = That one counts for yesterday, and today's is ready.
daily-share = { $player } · { $verdict }
daily-share-streak = 🔥 { $days } days in a row
daily-shared = I have posted it in the room where you asked for the race.
daily-shared-alone = Only you are here. `/daily share` in a server or room posts it there.
daily-already-shared = You have already shared that result.
daily-nothing-to-share = Finish today's race, and then you can share it.

## A community's table and post

daily-table-empty = Nobody here has finished it yet.
daily-streak-here = Raced here { $days } days in a row
daily-winners =
    🏆 Yesterday's { $count ->
        [one] winner
       *[other] winners
    }: { $names }, with { $lead }
