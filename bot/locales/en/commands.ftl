# Descriptions of commands and options. Discord takes at most 100 characters of each.

command-challenge = Offer a classic game, not a race, or set every option: side, cube, length, fog, handicap
command-play = Start here: play a friend in this channel, anyone who likes, or the computer
command-daily = Play today's one-minute race, the same for everybody, and compare results
command-accept = Say yes to a game, a draw or a takeback that was offered in this channel
    .instead = With a code from a friend, use `/join`. To start a game, use `/play`.
command-decline = Decline a challenge or an offer, or withdraw your own
command-drop = Put the cube on its square
command-roll = Tip the cube over
    .left = Tip the cube to your left
    .right = Tip the cube to your right
    .front = Tip the cube away from you
command-rotate = Turn the cube a quarter clockwise
command-move = Make any move
command-board = Post a game's board again
command-games = List your games, those waiting for you first
    .player = Somebody else, whose games here to list
command-resign = Give up a game
command-draw = Offer a draw
command-takeback = Ask to take back your last move
command-moretime = Give your opponent more time
command-rematch = Play again, with sides swapped
command-profile = See a player's record and rating
command-invite = Get a code for a friend who is in another server or room. They enter it with /join
    .instead = To play somebody who is here, name them with `/play`.
command-join = Enter the code that a friend in another server or room got from /invite
    .instead = To take a game that is offered here, use `/accept`; for a tournament, `/tournament join`.
command-admin = Change this server's or room's settings
command-forget-me = Erase what the bot knows of you
command-declare = Claim a win by impasse in shogi
command-settings = Choose your pieces, notation and more
command-leaderboard = See who has won the most here
command-hint = Get a good move, in an unrated game
command-review = See where a finished game turned, and what was better
command-analyse = Study a game or a shogi record: step through it, try moves, see the best line
    .id = The game to study. Leave it out for your latest
command-puzzle = Solve today's mate puzzle, or practise on others
command-learn = Learn a game in two minutes, by playing
command-replay = Watch a game as an animation, or step through it
command-export = Get a game's record as a file
command-cube = Get a cube to print, cut and fold
command-help = See what this bot does
command-rules = Read the rules of a game
command-tournament = Join or hold a round robin, a Swiss or a knockout
command-tournament-list = See the tournaments here
command-tournament-create = Open a tournament for players to join
    .format = round-robin (everyone plays everyone), swiss (a few rounds) or knockout
command-tournament-edit = Change, postpone or rename your tournament. Alone, it opens a panel
    .id = The tournament's number, if there are several
    .format = round-robin (everyone plays everyone), swiss (a few rounds) or knockout
    .game = Another game, with its usual cube and position
command-tournament-add = Put a player into your tournament
    .player = Whom to add
    .id = The tournament's number, if there are several
command-tournament-remove = Take a player out of your tournament, without banning them
    .player = Whom to remove
    .id = The tournament's number, if there are several
command-tournament-join = Join a tournament, check in for it, or come back to it
    .id = The tournament's number, if there are several
command-tournament-leave = Leave a tournament. Once it has begun, that forfeits your games in it
    .id = The tournament's number, if there are several
command-tournament-start = Start your tournament now
    .id = The tournament's number, if there are several
command-tournament-standings = See a tournament's table or bracket
    .id = The tournament's number, if there are several
command-tournament-cancel = Call off your tournament
    .id = The tournament's number, if there are several
command-tournament-export = Get a tournament's results as a file
    .id = The tournament's number, if there are several
    .format = csv for a spreadsheet, or json
command-ladder = Climb a ladder by beating those above you
command-ladder-show = See the ladder, and whom you may challenge
command-ladder-join = Get on the ladder, at the bottom
command-ladder-leave = Give up your place on the ladder
command-ladder-challenge = Start a game at once against a player above you
    .opponent = A player above you on the ladder
command-next-game = Open, in private, the board that has the least time left for you
command-lobby = Find a challenge to take, or a game to watch
command-plan = Set replies for me to play for you, in secret
command-vacation = Stop your clocks in slow games for some days
menu-challenge = Challenge

option-opponent = Whom to play. Leave it out to let anyone accept
option-game = Which game
option-side = Your side. Black moves first
option-cube = race (a dealt, even start), classic, shuffled (a fair random cube), or a cube code
option-length = Saisho: the move after which the checks are counted
option-race = The rules of the check race
option-share = Post your result here, with no spoiler
option-classic = Saisho Shogi: the classic game, and not the check race
option-fog = Cube games: show only three faces, and play from memory
option-sfen = Shogi: start from this position: an SFEN, perhaps with moves, or a lishogi analysis link
option-handicap = Shogi: the pieces that White goes without. White moves first
option-file = A record in KIF, KI2, CSA or JKF
option-text = A pasted record, an SFEN or a lishogi analysis link
option-step = A move to try, the number of a move, or a word such as next
option-pieces = How shogi pieces are drawn for you
option-notation = How shogi moves are written for you
option-path = A piece, and perhaps its square
option-time = For each move, from 1m to 14d, such as 12h; a bank and increment, such as 10m+30s; or none
option-rated = Whether the game moves ratings
option-level = Play the computer, from 1 (a beginner) to 5 (its best). 6 is the host's shogi engine, if any
option-grade = Practise on a new puzzle of this grade. Leave it out for today's
option-format = text, or for shogi programs: kif (Shift_JIS), kifu (UTF-8) or csa
option-topic = Which commands to list
option-language = The language of boards and other public messages
option-player = Whose profile
option-code = The code from your friend's /invite
option-pings = Whether the bot pings you
option-challenges = Whether others may challenge you by name
option-automove = Whether the bot plays your only legal move for you
option-channels = Where games may start: add or remove this channel, or allow all
option-threads = Whether each game gets a thread of its own
option-annul = The number of a game to strike from the record
option-restore = The number of an annulled game to put back
option-ban = A player to bar from games here. Their running games are forfeited
option-unban = A player to let back in
option-annul-player = A player whose games here are all to be struck from the record
option-restore-player = A player whose games annul-player struck, to put them back
option-id = The game's number, if you have several here
option-position = The top face and the way it looks, such as 6e
option-move = The move, such as left, 6e, 7g7f or P-7f
option-by = What to rank by
option-period = How far back to count
option-season = A calendar month in UTC, such as 2026-11
option-page = Which page
option-byoyomi = What each move may take once the bank in time is spent: 10s to 14d, such as 30s
option-vacations = Whether a player's vacation stops their clocks
option-notices = Where you hear of your turn: in the channel, by direct message, or in one daily digest
option-days = How many days from now. 0 comes back
option-moves = Their move, your reply, and so on
option-clear = Whether to drop all your lines
option-play = A move
option-name = What to call it
option-rounds = Swiss: how many rounds. Leave it out for just enough to find a winner
option-starts = When it starts by itself, such as fri 19:00, March 8 7pm or in 2h
option-postpone = How long to put it off, such as 30m or 1d. Later weeks keep their time
option-timezone = The zone in which times are typed here, such as Europe/Berlin
option-weekly = Whether you are invited to next week's tournament, after playing in this week's
option-repeat = Whether it is held again every week
option-takebacks = Whether players may ask to take a move back
option-tournaments = Who may create tournaments
option-news = Whether this channel gets a line for each result, new leader, round and champion
option-puzzle = The hour, 0 to 23, of the daily post: yesterday's winners and today's race; or off

## What was wrong with a command

input-too-long = That is too long. A command has at most { $most } characters.
unknown-command = I have no command “{ $typed }”.
unknown-option = That command has no option “{ $typed }”.
not-understood = I did not understand “{ $typed }”.
something-missing = Something is missing.
given-twice = `{ $option }` is given twice. Keep one.
did-you-mean = Did you mean { $guess }?
see-help = `/help` leads to all the commands.
use-subcommand = Use { $forms }.
takes-number = `{ $option }` takes a whole number from 1.
takes-text = `{ $option }`: { $description }.
takes-choice = `{ $option }` takes { $choices }.
command-takes =
    { $count ->
        [0] `/{ $command }` takes nothing after it.
       *[other] `/{ $command }` takes: { $options }.
    }

## Help

help-intro =
    {""}**Saisho** hosts four small, deep board games.

    `/play` starts a **check race**: a quick game for two, with one cube.
    `/daily` is today's race, which you play alone in a minute.
    `/learn` teaches the race in two minutes.
    `/games` shows where it is your move.
help-line = { $forms }: { $description }
help-game = **{ $game }:** { $how }
help-ids = With several games in one channel, add the game's number, as in `/board id:3`.
help-topic =
    { $topic ->
        [starting] Starting a game
        [playing] In a game
        [learning] Learning
        [records] Events and records
       *[settings] Settings
    }
help-heading = **{ $topic }**

## Rules

rules-page = **{ $game }** · { $topic }
topic-moves = The four moves
    .text = **Roll left** or **right** tips the cube that way, so the face on the other side comes on top. **Roll front** tips it away from you, so the face nearest you comes on top. **Rotate** turns it a quarter clockwise. Left and right are always your own.
topic-checks = Check and checkmate
    .text =
        { $game ->
            [bushi] A sword toward you is **check**. When both samurai look and point a sword at each other, it is **checkmate**, and whoever made that move wins.
           *[saisho] A flame toward you is **check**. The flame and the look both toward you is **checkmate**.
        } The look alone does nothing.
topic-pieces = The pieces
    .text = Each piece moves up the picture. A dot is a step or a jump, and an arrow is a slide.
topic-promotions = The promoted pieces
    .text = A piece may promote on a move that starts or ends in the far three ranks. Captured, it goes to the hand unpromoted.
alt-piece-moves = { $piece } { $how }.
button-rules-text = The rules in words
