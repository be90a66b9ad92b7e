# What keeps the leaderboards honest.

friendly =
    { $reason ->
        [daily-limit] This is a **friendly** game: only your first { $most } games against each other in a day (UTC) count.
        [set-position] This is a **friendly** game: it starts from a set position.
        [repeat] This game does not count: its winner has won here before with exactly these moves.
        [hint] This game does not count: its winner took a hint.
       *[unplayed] This game does not count: a player had not yet made a move of their own.
    }
admin-one-thing = Give only one of `annul`, `restore`, `ban`, `unban`, `annul-player` and `restore-player` at a time.

## Annulling

button-confirm-annul = Yes, annul
annul-question =
    Annul game { $id }, { $game } between { $black } and { $white }? { $phase ->
        [challenge] The challenge is withdrawn.
        [tournament] It stops at once and for good. Neither player scores, and in a knockout they play again.
        [running] It stops at once, with no result. `/admin restore:{ $id }` lets it go on.
       *[finished] Its result leaves the leaderboards and ratings. `/admin restore:{ $id }` puts it back.
    }
annul-aborted = Game { $id } was aborted, so it has no result to annul.
annulled = An admin annulled game { $id }. It no longer counts, and all ratings are as if it had not been played.
already-annulled = Game { $id } is already annulled.
board-annulled = **This game was annulled** by an admin, and does not count.
restored = An admin restored game { $id }, as it was before it was annulled.
restore-not-annulled = Game { $id } is not annulled, so there is nothing to restore.
restore-challenge = Game { $id } was only a challenge. Its maker can offer it again.
restore-player-gone = Game { $id } cannot go on: one of its players is banned here, or has asked to be forgotten.
annul-player-question = Annul what { $player } has gained here: { $gains }? Running games stop, and results leave the leaderboards and ratings. Other players' wins over them stand. `/admin restore-player` undoes it.
annul-player-none = { $player } has no wins, draws or running games here to annul.
annulled-player =
    An admin annulled { $count ->
        [one] 1 game
       *[other] { $count } games
    } of { $player }. All leaderboards and ratings are now without them.
restore-player-none = No games here are annulled by `annul-player` for { $player }. `/admin restore` puts back a single game.
restored-player =
    An admin restored { $count ->
        [one] 1 game
       *[other] { $count } games
    } of { $player }.{ $left ->
        [0] {""}
       *[other] {" "}Games that stay annulled, since they cannot go on or are annulled for the opponent too: { $left }.
    }

## Bans

banned =
    { $player } is banned from games here, and is off the leaderboards until `/admin unban`.{ $games ->
        [0] {""}
        [one] {" "}Their running game is forfeited.
       *[other] {" "}Their { $games } running games are forfeited.
    } Their results stand, unless you use `/admin annul-player`.
ban-impossible = You cannot ban yourself, or a bot.
already-banned = { $player } is already banned here.
unbanned = { $player } may play here again, and is back on the leaderboards.
not-banned = { $player } is not banned here.
player-is-banned =
    { $me ->
        [yes] An admin has banned you from games here.
       *[no] { $player } is banned from games here.
    }
admin-bans =
    Banned: { $names }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
board-forfeited = { $player } has been banned here, which gives up the game.
annul-player-games =
    Games: { $numbers }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
annul-player-gain =
    { $count } { $kind ->
        [win] win
        [draw] draw
       *[running] running game
    }{ $count ->
        [one] {""}
       *[other] s
    }
