# Menus and panels of settings. A menu's prompt says what is set now.

menu-more = More…
button-more-time = Give more time
panel-game = Game: **{ $game }**
panel-start = Start: **{ $start }**
panel-cube-and-length = { $cube }, { $length } moves
panel-time = Time: **{ $time }**
panel-handicap = White's handicap: **{ $handicap }**
panel-no-handicap = none
panel-side =
    Your side: { $side ->
        [black] **Black**
        [white] **White**
       *[random] **random**
    }
panel-daily-post =
    Daily post: { $on ->
        [yes] { $hour }:00
       *[no] off
    }

## A challenge's options

button-options = Options
button-save-options = Post it with these
options-heading = **Options of game { $id }** · { $game }
options-rated =
    Rated: { $on ->
        [yes] **yes**
       *[no] **no**
    }
button-rated =
    { $on ->
        [yes] Make it rated
       *[no] Make it unrated
    }
options-fog =
    Fog, which hides three faces: { $on ->
        [yes] **on**
       *[no] **off**
    }
button-fog =
    { $on ->
        [yes] Turn fog on
       *[no] Turn fog off
    }
options-unsaved = Nothing changes until you post it.
options-not-yours = Only its maker can change that challenge, where it was posted. `/play` starts your own.
