## A tournament's card

tournament-format =
    { $format ->
        [swiss] Swiss
        [knockout] Knockout
       *[round-robin] Round robin
    }
tournament-usual-name =
    { $format ->
        [swiss] Swiss Open
        [knockout] Knockout Cup
       *[round-robin] Club League
    }
tournament-state =
    { $state ->
        [open] Open to join
        [running] Starting
        [finished] Finished
       *[cancelled] Cancelled
    }
tournament-card =
    🏆 **{ $name }** (tournament { $id }) { $state ->
        [open] is open to join.
        [running] has begun.
        [finished] is over.
       *[cancelled] was cancelled.
    }
tournament-what = { $game } · { $format }: { $how }
tournament-how =
    { $format ->
        [swiss] { $rounds ->
            [0] a few rounds, each
            [one] one round,
           *[other] { $rounds } rounds, each
        } against a player with a score like yours.
        [knockout] win, and you go on to the next round.
       *[round-robin] you play everyone once, all at the same time.
    }
tournament-rules =
    { $takebacks ->
        [yes] No hints.
       *[no] No hints or takebacks.
    }{ $vacations ->
        [no] {" "}Vacations do not stop its clocks.
       *[yes] {""}
    }
tournament-starts-at = It starts by itself at { $at }.
tournament-starts-by-hand = It starts when its maker says.
tournament-players =
    { $count ->
        [0] Nobody has joined yet.
       *[other] **Players ({ $count }):** { $names }{ $more ->
            [0] .
           *[other] {" "}and { $more } more.
        }
    }
tournament-room = It takes { $least } to { $most }.
button-join = Join
button-leave = Leave
button-start-now = Start now
button-standings = Standings
button-results-file = Results as a file
button-confirm-leave = Yes, leave
button-join-named = Join { $name }
button-tournament = Tournament { $id }
button-tournament-named = { $name } ({ $id })

## Joining and organising

tournament-joined =
    You are in { $next_week ->
        [yes] **next week's { $name }**, not the one that is being played,
       *[no] **{ $name }**,
    } as player { $count }.
tournament-will-ping = I start your games for you.
tournament-already-in = You are already in { $name }.
tournament-full = { $name } is full: it takes { $most } players at most.
tournament-not-in = You are not in { $name }.
tournament-leave-question =
    Leave { $name }? It has begun, so you lose any game that you are playing in it{ $returns ->
        [yes] .
       *[no] , and cannot come back.
    }
tournament-left =
    You have left { $name }.{ $begun ->
        [yes] {" "}Any game that you were playing in it is lost, and you are paired no more.
       *[no] {""}
    }
tournament-starting = { $name } is starting, with { $count } players.
tournament-too-few =
    { $name } needs at least { $least } players, and { $absent ->
        [yes] { $count } have checked in. They do that
       *[no] has { $count }. They join
    } with `/tournament join`.
tournament-not-yours = Only the maker of { $name }, or an admin, can do that.
tournament-cancelled =
    { $player } has cancelled **{ $name }**.{ $begun ->
        [yes] {" "}Games in which both players have moved are played out, and the rest are called off.
       *[no] {""}
    }
tournament-called-off =
    {""}**{ $name }** is called off: it needed { $least } players, and { $absent ->
        [yes] { $count } checked in.
       *[no] had { $count }.
    }
tournament-lapsed = **{ $name }** is called off, since nobody started it.
tournament-series-ends = With nobody in it, it is held no more.
tournament-wrong-state =
    { $name } { $state ->
        [open] has not begun.
        [running] has already begun.
        [finished] is over.
       *[cancelled] was cancelled.
    } `/tournament list` shows what else is on.
no-tournament = There is no tournament here. `/tournament create` opens one.
no-such-tournament = There is no tournament { $id } here. `/tournament list` shows them all.
which-tournament = Which tournament do you mean? Pick one, or add its number, as in `id:{ $id }`.
club-alone = Tournaments and ladders are for a server or a room with other players in it.
tournament-admins-only = Only admins may create tournaments here.
too-many-tournaments =
    { $own ->
        [yes] You have { $most } tournaments
       *[no] There are { $most } tournaments
    } open or running here, which is the most allowed. One must finish or be cancelled first.
tournament-rounds = `rounds` is for `format:swiss`, and goes from 1 to { $most }.
tournament-name-long = A tournament's name has at most { $most } characters.
tournament-needs-clock = A tournament needs a time limit, or one absent player would hold it up for ever. Try `time:1d`.
tournament-repeat-needs-start = A weekly tournament needs a time. Add one, as in `starts:fri 19:00`.
tournament-start-past = That time has passed: it is now { $now }.
tournament-start-far = A tournament can be set at most { $most } ahead.
tournaments-heading =
    { $count ->
        [0] There are no tournaments here yet.
       *[other] **Tournaments**
    }
tournament-line =
    {""}**{ $name }** ({ $id }) · { $game } · { $format } · { $count ->
        [one] 1 player
       *[other] { $count } players
    }
tournaments-how = `/tournament create` opens one, and I run it from there.
tournament-export =
    The results of **{ $name }**{ $format ->
        [csv] , for a spreadsheet. `W3` is a win over number 3; `L` a loss, `D` a draw, `X` and `F` a win and a loss by forfeit, `V` void, and `P` still being played.
       *[json] , as JSON.
    }

## Rounds

swiss-round = Round { $round } of { $rounds }
knockout-round =
    { $later ->
        [0] Final
        [1] Semi-finals
        [2] Quarter-finals
       *[other] Round { $round }
    }
round-begins = 🏆 **{ $name }** · **{ $round }** · play begins.
round-pairing = { $black } vs { $white }
round-bye =
    { $player } has a bye, and { $knockout ->
        [yes] goes straight on.
       *[no] gets a point for it.
    }
round-robin-begins =
    🏆 **{ $name }** begins! { $players }: you each have { $games } games, and they all start now.
    A win is 1 point and a draw half. Whoever makes no first move in time loses that game.
round-replay =
    🏆 **{ $name }** · { $black } and { $white } are level, and play again with sides swapped.{ $last ->
        [yes] {" "}If they are still level, { $higher } goes on as the higher seed.
       *[no] {""}
    }
podium-heading = 🏆 **{ $name }** is over. Thank you to all { $players } players!
podium-tie-break = Equal points are split by tie-break, which favours results against stronger opponents.
podium-early = It ends early, since those who are left cannot be paired again.
knockout-place =
    { $place ->
        [1] Champion
        [2] Finalist
       *[other] Semi-finalist
    }
alt-podium = A podium with the first three places, as the message lists them.
board-tournament =
    { $round ->
        [0] A game of **{ $name }**.
       *[other] Round { $round } of **{ $name }**.
    }
board-ladder = A **ladder** game: { $challenger } climbs by winning it.
board-withdrawn = { $player } is out of the tournament, which gives up the game.
board-called-off = The tournament was cancelled.
board-climbed = 🪜 { $player } climbs to **#{ $place }** on the ladder.
board-dropped =
    { $ladder ->
        [yes] { $player } is off the ladder, and may join it again at the bottom.
       *[no] { $player } is out of the tournament{ $returns ->
            [yes] , until they come back with `/tournament join`.
           *[no] .
        }
    }
friendly-in-event =
    This game counts { $ladder ->
        [yes] on the ladder
       *[no] in the tournament
    }, but not for ratings or leaderboards.
hint-in-event = Game { $id } is in a tournament or on a ladder, where there are no hints.
more-time-in-tournament = Game { $id } is in a tournament. Others wait for it, so no time can be added.
takeback-in-tournament = Game { $id } is in a tournament that allows no takebacks.
restore-in-tournament = Game { $id } cannot go on: its tournament has gone on without it.

## Standings

points =
    { $one ->
        [yes] 1 point
       *[no] { $points } points
    }
bye = bye
player-number = Player { $number }
standings-heading = **{ $name }** (tournament { $id }) · { $progress }
standings-line = **#{ $number }** { $player } · **{ $points }** ({ $tie_break })
standings-result =
    { $result ->
        [won] +{ $opponent }
        [lost] –{ $opponent }
        [drawn] ={ $opponent }
       *[void] void
    }
    .cell =
        { $result ->
            [won] +{ $opponent }
            [lost] –{ $opponent }
            [drawn] ={ $opponent }
            [void] void
           *[playing] vs { $opponent }
        }
    .sign =
        { $result ->
            [won] +
            [lost] –
            [drawn] =
            [void] 0
           *[playing] vs
        }
standings-playing = playing #{ $opponents }
standings-shared = shares place { $place }
standings-withdrawn = withdrawn
standings-round = R{ $round }
standings-points = Pts
standings-tie-break = Tie
standings-legend =
    { $format ->
        [knockout] A draw is replayed, twice at most.
        [swiss] +3 beat #3, –3 lost, =3 drew. In brackets: the opponents' points, which break ties.
       *[round-robin] +3 beat #3, –3 lost, =3 drew. In brackets: the points of those beaten, which break ties.
    }
standings-footnote =
    { $format ->
        [knockout] Gold goes on · blue is playing
        [swiss] +3 beat number 3 · – lost · = drew
       *[round-robin] + won · – lost · = drew
    }
alt-standings =
    { $format ->
        [knockout] A bracket
       *[other] A crosstable
    } with the results that the message lists.
bracket-round = **{ $round }:** { $ties }
bracket-bye = { $player } had a bye
bracket-playing = { $black } is playing { $white }
bracket-won =
    { $by_seed ->
        [yes] { $winner } outranked { $loser }
       *[no] { $winner } beat { $loser }
    }
profile-tournament = **{ $name }** (tournament { $id }): place { $place } of { $players }

## The ladder

ladder-title = Ladder
ladder-heading =
    🪜 **{ $game } ladder**{ $count ->
        [0] {" "}· nobody is on it yet
       *[other] {""}
    }
ladder-line = **#{ $place }** { $player }
ladder-note =
    { $state ->
        [own] you
       *[in-reach] in reach
    }
ladder-playing =
    { $games ->
        [one] playing
       *[other] in { $games } games
    }
ladder-how =
    { $place ->
        [0] Join at the bottom, and beat a player above you to take their place. Those below may then challenge you at any time.
        [1] You are at the top. Those below may challenge you, and losing on time takes you off the ladder.
       *[other] Beat a player above you to take their place. A challenge starts the game at once, and losing on time takes you off the ladder.
    }
ladder-joined =
    { $new ->
        [yes] You are on the ladder.
       *[no] You are on the ladder already.
    }
ladder-left = You have left the { $game } ladder. Any games go on, but move nobody.
ladder-whom = Whom do you challenge? Pick one, or name them.
ladder-that-player = That player
ladder-not-on-it = You are not on the { $game } ladder.
ladder-other-not-on-it = { $player } is not on the { $game } ladder. `/ladder show` lists who is.
ladder-not-above = You can challenge only a player above you. `/ladder show` lists them.
ladder-already-playing = You are already playing { $player } on this ladder, in game { $id }.
ladder-too-many-out = You have { $most } challenges of your own running, which is the most allowed. Finish one first.
ladder-too-many-in = { $player } is facing { $most } challengers, which is the most allowed. Try again when one has finished.
ladder-too-soon = You have challenged { $player } in the last week, and may again from { $until }.
ladder-cannot-read =
    { $known ->
        [yes] { $player } cannot read this channel. Challenge them in one that they can.
       *[no] Not everybody can read this channel. Name { $player } with `/ladder challenge`, and I will check that they can.
    }
button-join-ladder = Join the ladder
button-ladder-challenge = Challenge { $player }
alt-ladder = A ladder with the players that the message lists.

## News

names-and-more =
    { $names }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
news-win =
    {""}**{ $winner }** beat { $loser }{ $reason ->
        [checks] {" "}on checks
        [checkmate] {" "}by checkmate
        [time] {" "}on time
       *[other] {""}
    }
news-draw = { $black } drew with { $white }
news-leader = 👑 **{ $player }** now leads { $game } for { $season }, with { $score }.
news-tournament-won =
    🏆 { $count ->
        [0] **{ $name }** is over, with no winner.
        [one] **{ $winners }** has won **{ $name }**!
       *[other] **{ $winners }** share first place in **{ $name }**!
    }
news-champions =
    🏆 { $game } { $count ->
        [one] champion
       *[other] champions
    } of { $season }: **{ $names }**, with { $score }.
news-solvers = Yesterday's was solved at the first try by { $names }.
button-solve =
    { $private ->
        [yes] Solve it in private
       *[no] Solve it here, or unseen in a direct chat with me
    }
admin-here = here
admin-tournaments =
    Tournaments: { $who ->
        [admins] only admins create them
       *[anyone] anyone may create one
    }
    .button =
        { $value ->
            [admins] Tournaments by admins only
           *[anyone] Tournaments by anyone
        }
admin-news = News: { $place }
    .button =
        { $value ->
            [on] Post news here
           *[off] Stop the news
        }
admin-no-news = News: off
admin-puzzle = Daily post: { $place }, next at { $next }
admin-no-puzzle = Daily post: off. `/admin puzzle:9` posts the day's race at that hour.
