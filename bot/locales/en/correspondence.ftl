## Time

duration =
    { $unit ->
        [day] { $count ->
            [one] 1 day
           *[other] { $count } days
        }
        [hour] { $count ->
            [one] 1 hour
           *[other] { $count } hours
        }
        [minute] { $count ->
            [one] 1 minute
           *[other] { $count } minutes
        }
       *[second] { $count } seconds
    }
time-a-move = { $time } a move
time-unlimited = No time limit
terms =
    { $time }, { $standing ->
        [rated] rated
        [known-cube] unrated, since only races and shuffled cubes are rated
        [casual] unrated
       *[unrecorded] unrated and off the leaderboards
    }.
board-deadline = Move { $deadline }.
board-not-begun = { $player } did not make a first move in time.
board-left-early = A player left before both had made a move.
board-only-move = { $player } has only one move, and I play it for them.
board-taken-back = The move was taken back.
board-good-game-both = Good game, { $black } and { $white }!
reminder =
    { $player }, time is running out in game { $id }. Move { $deadline }, or { $has_begun ->
        [yes] you lose on time
       *[no] the game is aborted
    }.
nudge = { $player }, it is your move in game { $id }.
challenge-expired = The challenge from { $challenger } (game { $id }) has expired.
too-late = That was sent after the time in game { $id } had run out.
more-time = { $giver } gave { $player } another { $extra } in game { $id }, until { $deadline }.
more-time-unlimited = Game { $id } has no time limit.
more-time-own-turn = It is your own move. You can give { $opponent } more time during theirs.
more-time-enough = A move may have at most { $most } left.
move-played = Played. The board is up to date.

## Between players

button-draw = Offer draw
button-takeback = Take back
button-rematch = Rematch
button-withdraw = Withdraw
offer-made =
    { $kind ->
        [draw] { $opponent }, { $player } offers a draw in game { $id }.
       *[takeback] { $opponent }, { $player } asks to take back their last move in game { $id }.
    } It lapses on the next move.
offer-declined = { $asker }, { $player } declined the { $kind } in game { $id }.
offer-withdrawn = { $player } no longer asks for a { $kind } in game { $id }.
offer-already-made = You have already asked, and { $opponent } has not answered. `/decline` withdraws it.
offer-unanswered = { $opponent } has asked you something first. Answer with `/accept` or `/decline`.
offer-own = That is your own offer: only { $opponent } can accept it.
offer-lapsed = That offer in game { $id } is no longer open.
nothing-to-take-back = You have no move to take back yet.
no-game-to-replay = You have no finished game here to play again. Start one with `/play`.
challenge-unwanted = { $name } is not taking challenges.
thread-title = Game { $id }: { $black } vs { $white } ({ $game })
game-has-thread = Game { $id } has begun, and goes on in a thread of its own.

## Across communities

invitation-code = Your invitation to **{ $game }** (game { $id }) is ready. A friend in any server or room that has this bot joins with `/join { $code }`. It works once, until { $expiry }.
challenge-by-code = { $challenger } is waiting for a friend to join **{ $game }** (game { $id }) with its code.
code-holder = whoever has its code
no-such-code = No invitation has that code. It may be mistyped, used or expired; ask for a new `/invite`. { command-join.instead }
other-side-gone = Game { $id } is called off: the bot is no longer in the other player's server or room.

## The record

rating =
    { $provisional ->
        [yes] { $rating }?
       *[no] { $rating }
    }
rating-change = { $player } { $rating } ({ $change })
board-ratings = Ratings: { $changes }.
provisional-note = A rating with ? is provisional.
profile-empty = { $player } has no finished games on record here yet. `/play` starts one.
profile-heading = **{ $player }**
profile-record = **{ $game }**: { $tally }
profile-tally = { $won } won, { $lost } lost, { $drawn } drawn
profile-rating = rating { $rating }
profile-no-games = no games against people yet
profile-level = beat the computer at level { $level }
profile-levels = Computer beaten
profile-title = Profile
profile-figure = **{ $figure }** { $caption }
profile-highlight =
    { $what ->
        [check-wins] { $count ->
            [one] check win
           *[other] check wins
        }
        [daily] day streak
       *[titles] { $count ->
            [one] season won
           *[other] seasons won
        }
    }
profile-graph =
    { $game } rating: the last { $games ->
        [one] game
       *[other] { $games } games
    }
alt-profile = The same record as a card.
profile-champion =
    🏆 Season champion: { $seasons }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
profile-streak =
    Streak: { $count ->
        [one] { $verdict ->
            [drawn] drew
           *[other] { $verdict }
        } the last game
       *[other] { $count } { $verdict } in a row
    }
profile-against = Against { $asker }: { $tally }
profile-recent = **Recent games**
profile-game =
    { $verdict ->
        [won] Won
        [lost] Lost
       *[drawn] Drew
    } { $game } against { $opponent } (game { $id })
alt-ratings = A graph of the { $game } rating, now { $last }. Rated games: { $games }. Lowest: { $low }. Highest: { $high }.

## Settings

setting-pings =
    Pings: { $value ->
        [off] **off**, so `/games` is how you learn of your turn
       *[on] **on**
    }
    .button = Turn pings { $value }
setting-challenges =
    Challenges to you: { $value ->
        [off] **refused**
       *[on] **welcome**
    }
    .button =
        { $value ->
            [off] Refuse challenges
           *[on] Welcome challenges
        }
setting-automove = Play my only legal move for me: **{ $value }**
    .button =
        { $value ->
            [on] Play my only move
           *[off] Always wait for me
        }

## Admins and privacy

not-admin =
    { $network ->
        [matrix] `/admin` is for this room's moderators: power level 50 or more.
       *[discord] `/admin` is for members with the Manage Server permission.
    }
admin-defaults =
    { $changed ->
        [yes] **Settings for everyone here** are saved.
       *[no] **Settings for everyone here**
    }
    Defaults for `/challenge`: { $game } · { $cube } · length { $length } · { $time }
admin-cube =
    { $cube ->
        [race] check race
        [shuffled] shuffled cube
        [custom] custom cube
       *[classic] classic cube
    }
admin-language =
    Language: { $language ->
        [japanese] Japanese (日本語)
       *[english] English
    }
    .button =
        { $value ->
            [japanese] 日本語
           *[english] English
        }
admin-places =
    Games start in { $count ->
        [0] any channel
       *[other] { $channels }
    }{ $threads ->
        [yes] , each in a thread of its own.
       *[no] , without threads of their own.
    }
    .button =
        { $value ->
            [on] Use threads
            [off] No threads
            [add] Games only here
           *[all] Games anywhere
        }
admin-how = Change one as in `/admin time:12h`. `/admin annul:3` strikes game 3 from the record, and `/admin ban` bars a player.
admin-one-channel = There is only this one channel here, so there is no list of channels to change.
admin-too-many-channels = At most { $most } channels can be listed. `/admin channels:all` allows every one.
admin-last-channel = That would leave no channel for games. First use `/admin channels:add` in one where they belong.
channel-not-allowed = Games here start only in { $channels }.
rematch-channel-closed = Games may no longer start where game { $id } was played. Use `/play` in a channel where they may.
former-player = a former player
button-confirm-forget = Yes, forget me
forget-question = Erase your id, names, settings, scores and ratings, in every server and room on this network? Your running games are resigned, and you leave all tournaments and ladders. Your opponents keep their records, against “a former player”. Any ban, and today's limits on games with each opponent and on the daily race, still apply. This cannot be undone.
forgotten = Done: I have forgotten you. If you use me again, you start afresh.{ $leaves ->
        [yes] {" "}I will now leave any direct chat with you.
       *[no] {""}
    }
board-relocated = I can no longer post where this game was played, so it goes on here.
