-- In a game against the computer, its level. It has the seat opposite the challenger, with no player.
ALTER TABLE games ADD COLUMN level INTEGER;

-- Thinking that the bot owes. Only the process that serves the network does it.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    task     TEXT NOT NULL,  -- 'move', 'review'
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    network  TEXT NOT NULL,
    UNIQUE (game_id, task, place_id)
) STRICT;

CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    review  TEXT NOT NULL  -- JSON
) STRICT;

-- The puzzle or lesson that a player has open in a place. Ids are never reused, since old buttons name them.
CREATE TABLE exercises (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place_id   INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    state      TEXT NOT NULL,  -- JSON
    touched_at INTEGER NOT NULL,
    UNIQUE (player_id, place_id)
) STRICT;

-- Kept once made, so that an upgrade does not change the day's puzzle. Days count from 1970.
CREATE TABLE daily_puzzles (
    day    INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    puzzle TEXT NOT NULL,  -- JSON
    PRIMARY KEY (day, kind)
) STRICT, WITHOUT ROWID;

-- How a player's first try at a daily puzzle went.
CREATE TABLE puzzle_results (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day       INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    solved    INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, kind)
) STRICT, WITHOUT ROWID;
