CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id   INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    maker_id   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    format     TEXT NOT NULL,
    rounds     INTEGER,           -- of a Swiss, if its maker chose them
    terms      TEXT NOT NULL,     -- of its games, as JSON
    takebacks  INTEGER NOT NULL,
    starts_at  INTEGER,
    is_weekly  INTEGER NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('open', 'running', 'finished', 'cancelled')),
    mark       INTEGER NOT NULL,  -- tells its buttons from those of another with the same id, after a restore
    card       TEXT               -- the network's id of the message with its Join button
) STRICT;
CREATE INDEX tournaments_by_place ON tournaments (place_id, state);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players,
    seed          INTEGER NOT NULL,            -- from 0, the best first; until the start, the order of joining
    is_out        INTEGER NOT NULL DEFAULT 0,  -- withdrawn after the start
    PRIMARY KEY (tournament_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player_id);

-- A whole round is stored at once, and its games are then started a few at a time.
CREATE TABLE pairings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,  -- from 0, in the order in which they were made
    round         INTEGER NOT NULL,
    board         INTEGER NOT NULL,  -- in a knockout, its place in the bracket, which a replay shares
    black         INTEGER NOT NULL,  -- a seed
    white         INTEGER,           -- null for a bye
    game_id       INTEGER UNIQUE REFERENCES games ON DELETE SET NULL,
    result        TEXT,              -- 'black', 'white', 'draw', 'void'
    is_forfeit    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

-- The ladders. A lower position is nearer the top, and positions may have gaps.
CREATE TABLE rungs (
    community_id INTEGER NOT NULL,
    player_id    INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    position     INTEGER NOT NULL,
    PRIMARY KEY (community_id, player_id, kind),
    FOREIGN KEY (community_id, player_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
ALTER TABLE games ADD COLUMN is_ladder INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ladder_games ON games (community_id, kind) WHERE is_ladder;

-- What the bot is to do in a place, now or at a set time.
CREATE TABLE agenda (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    subject  TEXT NOT NULL UNIQUE,  -- a later duty with the same subject takes this one's place
    duty     TEXT NOT NULL,         -- JSON
    due_at   INTEGER                -- null once its time has come
) STRICT;
CREATE INDEX agenda_by_time ON agenda (due_at);
CREATE INDEX agenda_by_place ON agenda (place_id);

-- News that waits a few seconds, to share a message with any that follows.
CREATE TABLE news (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    item     TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX news_by_place ON news (place_id, id);

-- Whom the news last named as leading a game's season.
CREATE TABLE leaders (
    community_id INTEGER NOT NULL,
    player_id    INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    season       TEXT NOT NULL,
    PRIMARY KEY (community_id, kind),
    FOREIGN KEY (community_id, player_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX puzzle_results_by_day ON puzzle_results (day, kind);
