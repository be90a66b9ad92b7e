## Many games

button-next-game = Next game
button-refresh = Refresh
button-take = Take game { $id }
button-watch = Watch game { $id }
board-their-turn = { $player } is to move, as { $side }.
no-next-game = No game is waiting for your move.
games-elsewhere =
    { $count ->
        [one] A game waits
       *[other] { $count } games wait
    } for you in other servers. `/games` in a direct message to me lists them all.
games-of =
    { $count ->
        [0] { $player } has no game running here.
       *[other] **{ $player }'s games here**
    }
games-of-more = · add `page:2` for more
rematch-elsewhere = Ask for that in the server or room where game { $id } was played.
lobby-heading =
    {""}**Lobby** · { $open ->
        [0] no open challenges
        [one] 1 open challenge
       *[other] { $open } open challenges
    } · { $running ->
        [0] no games to watch
        [one] 1 game to watch
       *[other] { $running } games to watch
    }
lobby-challenge =
    {""}**Game { $id }** · { $player } wants an opponent · { $game } · { $time }{ $rated ->
        [yes] , rated
       *[no] {""}
    }
lobby-game = **Game { $id }** · { $black } vs { $white } · { $game } · { $progress }

## Notices

setting-notices =
    Your turn is announced: { $value ->
        [direct] **by direct message**
        [digest] **in one direct message a day**, or at once if a move has under 2 days
       *[channel] **in the game's channel**
    }
    .button =
        { $value ->
            [direct] Tell me by direct message
            [digest] Send a daily digest
           *[channel] Tell me in the channel
        }
notices-need-chat = If we have no direct chat yet, I will invite you to one with your first notice.
digest-heading =
    { $player }, it is your move in { $count ->
        [one] one game
       *[other] { $count } games
    }:
direct-refused = I could not send you a direct message, so I will tell you here again. `/settings` changes that.

## Where the bot is a guest

guest-notice = I am only a guest here, so I can answer but never speak first. There are no clocks or reminders, `/board` shows a game again, and I forget this chat after 30 days without a command.
guest-no-clock = I cannot remind anybody here, so games here have no clock. Leave out `time`, or play in a server that has added me.
guest-no-club = I am only a guest here, and cannot post by myself. Tournaments, ladders and `/admin` need a server that has added me.
guest-invite = An admin can add me with { $link }

## Clocks

time-bank =
    { $bank } each{ $gains ->
        [yes] , plus { $increment } a move
       *[no] {" "}for the whole game
    }
time-byoyomi = { $bank } each, then { $byoyomi } a move
byoyomi-and-increment = A clock has an increment or byoyomi, not both. Use `time:10m+30s`, or `time:10m byoyomi:30s`.
clock =
    { $days ->
        [0] { $hours }h { $minutes }m
       *[other] { $days }d { $hours }h
    }
clock-byoyomi = { $time } a move
clock-of = { $player } **{ $time }**
board-clocks = ⏱ { $clocks }
board-away = 🏖 { $player } is away until { $until }, and their clock stands still.
game-numbers =
    { $count ->
        [one] game
       *[other] games
    } { $numbers }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
button-vacation =
    { $days ->
        [0] Come back now
        [one] Away for a day
       *[other] Away for { $days } days
    }
vacation-home = You are not on vacation. One stops your clocks in every game that gives a day or more.
vacation-away = 🏖 You are on vacation until { $until }. Your clocks stand still in games that give a day or more, and you may still move.
vacation-unstopped = **Your clock runs on in { $games }**, since that is a faster game or its tournament allows no vacations.
vacation-left = Days left this year: { $left } of { $most }.
vacation-too-long = That is more vacation than you have left this year. Whole days left: { $left }.
vacation-notice = 🏖 { $player } is away until { $until }. Their clock stands still in { $games }.
vacation-over = { $player } is back, and their clock runs again in { $games }.

## Plans

button-plan = Plan replies
button-save-line = Save this line
button-undo = Undo
button-clear-plan = Clear my plan
board-planned = { $player } had planned for this: { $moves }
plan-heading =
    {""}**Your plan for game { $id }**{ $count ->
        [0] {" "}has no lines yet.
       *[other] {""}
    }
plan-line = **{ $number }.** { $moves }
plan-how =
    { $own_turn ->
        [yes] It is your move, so a line starts with that. Make it yourself, and while { $opponent } follows the line I play the rest for you.
       *[no] While { $opponent } follows a line, I play your replies at once.
    } Nobody else sees it.
plan-type-it = Add a line with `/plan id:{ $id } moves:` and both players' moves in turn.
plan-draft = New line: **{ $moves }**
plan-whose-move =
    { $own ->
        [yes] **What do you play here?**
       *[no] **What might { $player } play here?**
    }
plan-saved = The line is saved.
plan-cleared = Your lines are cleared.
plan-bad-move = Move { $number } of that line, for { $side }, cannot be played. { $why }
plan-past-the-end = The game would be over by then.
plan-needs-reply = A line ends with a reply of yours. Give their move, your reply, and so on.
plan-conflict = That conflicts with line { $line }: after { $shared }, you already answer { $reply }. Use `/plan clear:true` to start afresh.
plan-too-long = A line has at most { $most } moves.
plan-too-many = A plan has at most { $most } lines. `/plan clear:true` drops them all.
plan-in-public = Everyone here can read what you type, so nothing was planned. Send me `/plan` in a direct chat.
plan-in-fog = Game { $id } is in fog, where checking a plan would give the hidden faces away.
