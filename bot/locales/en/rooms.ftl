## Answers that only their asker may read

secret-sent = { $player }, I am sending that to our direct chat. If we have none yet, accept my invitation.
secret-undelivered = { $player }, I could not reach you in a direct chat, and that answer is not for everyone here. Open a direct chat with me, and then ask again.

## Moves

move-before-board = That move was sent before your new board in game { $id } was shown, so it was not played. Send it again if you mean it. `/board` shows the position.

## Threads, lessons and members

admin-room-threads =
    { $threads ->
        [on] Each game has a thread of its own.
        [off] No game has a thread of its own.
       *[unset] Only a tournament's games have threads of their own.
    }
lesson-right-and-on = Right! { $explanation }
exercise-stopped =
    { $daily ->
        [yes] Your daily race is put aside. `/daily` goes on with it.
       *[no] Closed. `/learn` or `/puzzle` starts another.
    }
nothing-to-stop = You have no lesson or puzzle open here. To give up a game, use `/resign`.
board-departed = { $player } is no longer in this room, which gives up the game.

## Times

due-by = by { $at }
due-within = within { $left }
matrix-time = { $at } (in { $left })
matrix-game-number = Game { $id }
