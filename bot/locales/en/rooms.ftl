## Answers that only their asker may read

secret-sent = { $player }, I am sending that to our direct chat. If we have none yet, accept my invitation.
secret-undelivered = { $player }, I could not reach you in a direct chat, and that answer is not for everyone here. Open a direct chat with me, and then ask again.

## Moves

move-before-board = That move was sent before your new board in game { $id } was shown, so it was not played. Send it again if you mean it. `/board` shows the position.
