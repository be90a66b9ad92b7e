# Descriptions of commands and options. Discord takes at most 100 characters of each.

command-challenge = Challenge a friend, or anyone, to a game
command-accept = Accept a challenge
command-decline = Decline a challenge, or withdraw your own
command-drop = Put the cube on its square
command-roll = Tip the cube over
    .left = Tip the cube to your left
    .right = Tip the cube to your right
    .front = Tip the cube away from you
command-rotate = Turn the cube a quarter clockwise
command-move = Make any move
command-board = Post a game's board again
command-games = List your games, those waiting for you first
command-resign = Give up a game
command-declare = Claim a win by impasse in shogi
command-settings = Choose your pieces, notation and more
command-leaderboard = See who has won the most here
command-help = See what this bot does
command-rules = Read the rules of a game

option-opponent = Whom to play. Leave it out to let anyone accept
option-game = Which game
option-side = Your side. Black moves first
option-cube = classic, shuffled (a fair random cube), or a cube code
option-length = Saisho: the move after which the checks are counted
option-fog = Cube games: show only three faces, and play from memory
option-sfen = Shogi: start from this position, as for a handicap game
option-pieces = How shogi pieces are drawn for you
option-notation = How shogi moves are written for you
option-number = The number of a choice
option-path = A piece, and perhaps its square
option-id = The game's number, if you have several here
option-position = The top face and the way it looks, such as 6e
option-move = The move, such as left, 6e, 7g7f or P-7f
option-by = What to rank by
option-period = How far back to count
option-page = Which page

## What was wrong with a command

input-too-long = That is too long. A command has at most { $most } characters.
unknown-command = I have no command “{ $typed }”.
unknown-option = That command has no option “{ $typed }”.
not-understood = I did not understand “{ $typed }”.
something-missing = Something is missing.
given-twice = `{ $option }` is given twice. Keep one.
did-you-mean = Did you mean { $guess }?
see-help = `/help` lists the commands.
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

help-intro = **Saisho** hosts small, deep board games. Challenge a friend, then play with the buttons under each board, today or next week.
help-line = { $forms }: { $description }
help-game = **{ $game }:** { $how }
help-ids = With several games in one channel, add the game's number, as in `/board id:3`.
