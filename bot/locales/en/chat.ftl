# Messages about any game. They may use **bold**, `code`, `/command` and <https://links>.
# Fluent lets no line start with an asterisk, so such a line starts with {""}.

either = { $rest } or { $last }
side =
    { $side ->
        [black] Black
       *[white] White
    }
anyone = anyone
player-as = { $player } ({ $side })
check = **Check!**
move-number =
    { $number ->
        [0] no moves
       *[other] move { $number }
    }

## Buttons

button-accept = Accept
button-decline = Decline
button-rules = Rules
button-rules-of = { $game } rules
button-resign = Resign
button-my-view = My view
button-declare = Declare a win
button-settings = Piece style
button-another-piece = Another piece
button-confirm-resign = Yes, resign
button-show-board = Show the board
button-game = Game { $id }
button-game-against = Game { $id }, against { $opponent }
button-game-by = Game { $id }, by { $challenger }
button-leaderboard = Leaderboard
button-my-games = My games
button-previous = Previous
button-next = Next

## Challenges

challenge-named = { $opponent }, { $challenger } challenges you: **{ $game }** (game { $id }). Accept to play.
challenge-open = { $challenger } is looking for an opponent: **{ $game }** (game { $id }). Accept to play.
challenge-sides =
    { $side ->
        [black] { $challenger } plays Black and moves { $first ->
            [yes] first
           *[no] second
        }.
        [white] { $challenger } plays White and moves { $first ->
            [yes] first
           *[no] second
        }.
       *[random] Sides are drawn at random.
    }
challenge-declined = { $challenger }, { $opponent } declined your challenge (game { $id }).
challenge-withdrawn = { $challenger } withdrew the challenge (game { $id }).
challenge-self = You cannot challenge yourself. Name a friend, or use `/play` alone to let anyone accept.
challenge-bot = { $name } is another bot, and cannot play. Name a person, or play me with `/play level:2`.
challenge-alone = Nobody else is here. Play me with `/play level:2`, or `/invite` a friend from anywhere.
challenge-already-open = That challenge is already waiting, as game { $id }.
unknown-player = I cannot tell who “{ $typed }” is. Mention them, or give their full user id. If they are in another server or room, use `/invite`, or `/join` with their code.
foreign-setting = { $game } has no `{ $setting }` option. Leave it out, or choose another `game`.
setup-already-over = The game is already over in that position, so there is nothing to play.
setup-refused = That game cannot be set up: { $fault }.
too-many-challenges = You have { $most } challenges waiting, which is the most allowed. Withdraw one with `/decline`.
too-many-games = { $player } has { $most } games running here, which is the most allowed. One must finish first.
accept-own = That is your own challenge: { $opponent } may accept it, or you can withdraw it with `/decline`.
challenge-not-yours = That challenge is for { $opponent }. Start your own with `/play`.
decline-open = That challenge is open to anyone, so you need not decline it. Only { $challenger } can withdraw it.
no-challenge = No challenge or offer is waiting for you here. { command-accept.instead }
sequel-exists = That game has already been followed by game { $id }.
card-subject =
    { $question ->
        [draw] The offer of a draw
        [takeback] The request for a takeback
       *[challenge] { $challenger }'s challenge ({ $game })
    }
card-closed =
    {""}**Game { $id }** · { $what } { $fate ->
        [accepted] was accepted
        [declined] was declined
        [withdrawn] was withdrawn
        [expired] has expired
       *[closed] is no longer open
    }.

## Boards

board-heading = **Game { $id }** · { $game } · { $progress }
board-players = { $black } plays Black, and { $white } plays White.
board-turn = { $player }, your move as { $side }.
which-move = Which move?
my-view = Game { $id }, from { $side }'s seat.
menu-part = { $question } ({ $first } – { $last })
board-good-game =
    { $played ->
        [yes] Good game, { $player }!
       *[no] { $player }, `/rematch` starts it afresh.
    }
resign-question =
    Resign game { $id } against { $opponent }? { $begun ->
        [yes] It counts as a loss.
       *[no] You have not both moved yet, so it is aborted, with no result.
    }
result-win =
    { $reason ->
        [checkmate] **Checkmate! { $winner } wins.**
        [checks] **Check win! { $winner } wins** by { $more } checks to { $fewer }.
        [no-move] **{ $winner } wins:** { $loser } has no legal move.
        [perpetual-check] **{ $winner } wins:** { $loser } repeated the position by perpetual check.
        [impasse] **{ $winner } wins** by declaring an impasse.
        [forfeit] **{ $winner } wins** by forfeit.
        [resignation] { $loser } resigned. **{ $winner } wins.**
        [time] { $loser } ran out of time. **{ $winner } wins.**
       *[other] **{ $winner } wins.**
    }
result-draw =
    { $reason ->
        [checks] **A draw:** both players gave { $checks ->
            [one] one check
           *[other] { $checks } checks
        }.
        [repetition] **A draw by repetition:** the same position came up four times.
       [move-limit] **A draw:** the game has reached the most moves allowed.
       *[agreement] **A draw by agreement.**
    }
result-aborted = **The game is aborted,** unrated and with no result.
alt-heading = { $game }, { $progress }, from { $seat }'s seat.
alt-to-move = { $side } to move.

## Finding the game, and refusals

no-such-game = There is no game { $id } here. `/games` lists yours.
no-game-here = You have no game running in this channel. Start one with `/play`, or see `/games`.
which-game = Which game do you mean? Pick one, or add its number, as in `id:{ $id }`: { $games }.
game-against = { $id } against { $opponent }
not-your-game = Game { $id } is between { $black } and { $white }. Start your own with `/play`.
not-your-turn = It is not your turn in game { $id }: { $opponent } is to move.
not-your-turn-anywhere = It is not your turn in any of your games here. `/games` lists them.
game-not-started = Game { $id } has not started: the challenge is waiting for { $opponent } to accept.
game-already-started = Game { $id } has already started, between { $black } and { $white }.
game-cancelled = The challenge for game { $id } is no longer open. Start another with `/play`.
no-finished-game = No game has been finished here yet. Start one with `/play`.
game-not-finished = Game { $id } is still being played. Try again when it is over.
game-over = Game { $id } is over. Start another with `/play`.
stale-button = That choice is from an earlier position of game { $id }, so nothing was played. Use the newest board.
unreadable-move = I cannot read “{ $typed }” as a move.
number-too-early = That number was sent before the latest choices were shown, so nothing was played.
no-such-step = That is not one of your choices. `/board` shows them.
nothing-to-declare = { $game } has no declaration. `/declare` claims an impasse in shogi.
too-fast =
    You are sending commands too quickly. Try again in { $seconds ->
        [one] a second
       *[other] { $seconds } seconds
    }.
button-of-lost-game = That button is from a game that I no longer have. `/games` lists the ones that are running.
still-drawing = I am still drawing what was asked for before. Try again once that has arrived.
permissions-withheld =
    { $mute ->
        [yes] You can play here, but I cannot post on my own, so nobody is reminded to move.
       *[no] You can play here, but the boards that I post on my own have no picture.
    } Ask an admin to give me these permissions in this channel: { $names }.
busy = I am busy, try again in a moment. Nothing was changed.
disk-full = My disk is full, so I cannot save anything just now. Nothing was changed, and no game is lost. Please tell whoever runs this bot.
apology = Sorry, something went wrong on my side. Nothing was changed; please try again.

## Lists

games-none = You have no games here. Start one with `/play`.
games-heading = **Your games**
games-line =
    {""}**Game { $id }** · { $game } against { $opponent } · { $state ->
        [my-move] **your move** ({ $progress })
        [their-move] their move ({ $progress })
        [my-answer] **waiting for your answer**
       *[their-answer] waiting to be accepted
    }
games-due = { $deadline }
page-of = Page { $page } of { $pages }
leaderboard-by =
    { $by ->
        [check-wins] Check wins
        [mates] Checkmates
        [checks] Checks given
        [daily] Daily race
        [rating] Ratings
       *[wins] Wins
    }
leaderboard-period =
    { $period ->
        [week] Last 7 days
        [month] Last 30 days
        [season] This season
       *[all] All time
    }
season =
    { $month ->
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
    } { $year }
season-to-come = That season has not begun. The present one is `season:{ $season }`.
leaderboard-heading = **{ $game } leaderboard** · { $by } · { $period }
leaderboard-line = **#{ $rank }** { $player } · { $score }
leaderboard-own-place = { $player } is **#{ $rank }** · { $score }
leaderboard-opponents =
    { $count ->
        [one] 1 opponent
       *[other] { $count } opponents
    }
leaderboard-champion = 🏆 champion
leaderboard-new = new
leaderboard-movement = Arrows show places gained or lost in 7 days.
alt-leaderboard = The same table as a picture.
leaderboard-empty =
    { $state ->
        [over] Nobody got on it in that season.
        [race] Nobody has scored on it yet. `/play { $game }` starts a rated **check race**: 20 moves, and the most checks wins.
       *[game] Nobody has scored on it yet. `/play { $game }` starts a rated game.
    }
leaderboard-no-checks = { $game } does not count checks. Try `by:wins` or `by:mates`.
score =
    { $by ->
        [check-wins] { $count ->
            [one] 1 check win
           *[other] { $count } check wins
        }
        [mates] { $count ->
            [one] 1 checkmate
           *[other] { $count } checkmates
        }
        [checks] { $count ->
            [one] 1 check
           *[other] { $count } checks
        }
       *[wins] { $count ->
            [one] 1 win
           *[other] { $count } wins
        }
    }

## Settings

settings-heading =
    { $changed ->
        [yes] **Your settings** are saved.
       *[no] **Your settings**
    }
setting-pieces =
    Shogi pieces: { $value ->
        [international] **international**, which show how they move
       *[kanji] **kanji**
    }
    .button =
        { $value ->
            [international] International pieces
           *[kanji] Kanji pieces
        }
setting-notation =
    Shogi notation: { $value ->
        [usi] **USI**, as in 7g7f
        [japanese] **Japanese**, as in ７六歩
       *[western] **Western**, as in P-7f
    }
    .button =
        { $value ->
            [usi] USI notation
            [japanese] Japanese notation
           *[western] Western notation
        }

## Matrix

matrix-greeting = Hello! `/play` starts a check race: a quick game for two, with one cube. `/learn` teaches it in two minutes, and `/help` has my other games.
greeting-again = Hello again! This room's leaderboards and settings are as they were. `/play` starts a game.
greeting-games =
    Hello again! These games go on:
    { $games }
    `/board id:{ $id }` shows a board.
greeting-game = **Game { $id }** · { $game } · { $black } against { $white } · { $mover } to move
matrix-lost-board = I can no longer read the board that you reacted to, so nothing was played. Type your move, or `/board` for a new one.
matrix-type-move = Type your move, like { $example }
matrix-type-drop = Type a drop, like { $example }
matrix-type-one-of = Type { $commands }
matrix-type-or-pick = Type your move, like { $example }, or `/pick` to choose by number.
matrix-also = Also: { $commands }
matrix-undecryptable = { $player }, I could not decrypt your message: its key never reached me. If it was a command, send it again, and let your client send to unverified devices.
matrix-choice = { $label }: { $command }
matrix-react = React or type: { $choices }
matrix-numbered = Answer with a number: { $choices }
matrix-many-choices = There are { $count } choices, too many to number. Type yours, as for { $example }
matrix-in-words = The board in words

## The console

console-banner =
    {""}**Saisho console.** This is a chat channel in your terminal. Try `/play`, `/learn` or `/help`.
    A line like `ann: /play bob` speaks as ann. Without a name you speak as whoever is to act.
    Type a choice's number to pick it. Ctrl-D leaves; your games are kept.
console-chatter = Commands start with a slash. Try `/help`.
console-no-such-choice = The last message has no choice { $typed }.
console-private = (only { $name } sees this)
console-saved =
    { $is_picture ->
        [yes] Picture
       *[no] File
    }: { $path }
console-first-player = player1
console-second-player = player2
