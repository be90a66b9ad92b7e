-- When the challenge was accepted. Older games have only created_at.
ALTER TABLE games ADD COLUMN started_at INTEGER;
-- An entry for each change to the moves: how many there then were, a colon, and the seconds that the turn took.
-- It stays NULL in older games, whose times nobody knows.
ALTER TABLE games ADD COLUMN turn_times TEXT;

-- A player's study boards.
CREATE TABLE studies (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place_id   INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    game_id    INTEGER REFERENCES games ON DELETE CASCADE,  -- if it is of a game that was played here
    touched_at INTEGER NOT NULL,
    node       INTEGER NOT NULL,  -- the position that is shown
    seat       TEXT NOT NULL,
    tree       TEXT NOT NULL      -- JSON
) STRICT;
CREATE INDEX studies_by_player ON studies (player_id, touched_at);
CREATE INDEX studies_by_place ON studies (place_id);
CREATE INDEX studies_by_game ON studies (game_id) WHERE game_id IS NOT NULL;
