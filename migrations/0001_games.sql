-- Times are milliseconds since 1970, in UTC. An external_id is the network's own id.

-- A Discord server, a Matrix room, the console, or one user's direct messages ('dm:' and their id).
CREATE TABLE communities (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    external_id TEXT NOT NULL,
    preferences TEXT NOT NULL DEFAULT '{}',  -- JSON
    removed_at  INTEGER,                     -- when the bot was removed from it
    UNIQUE (network, external_id)
) STRICT;

-- A channel or a thread. A thread's parent is the external id of its channel.
CREATE TABLE places (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    external_id  TEXT NOT NULL,
    parent       TEXT,
    blocked_since INTEGER,  -- the bot may not post here, so clocks stand still
    UNIQUE (community_id, external_id)
) STRICT;
CREATE INDEX places_by_parent ON places (community_id, parent) WHERE parent IS NOT NULL;

CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    external_id TEXT,                        -- null once the player has been forgotten
    preferences TEXT NOT NULL DEFAULT '{}',  -- JSON
    UNIQUE (network, external_id)
) STRICT;

-- The name that a player last had in a community.
CREATE TABLE members (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    player_id    INTEGER NOT NULL REFERENCES players,
    name         TEXT NOT NULL,
    PRIMARY KEY (community_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player_id);

-- A game is its settings plus its moves. Ids are never reused, since old buttons name them.
CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL REFERENCES communities,
    kind         TEXT NOT NULL,
    cube         TEXT,
    shuffled     INTEGER NOT NULL,
    length       INTEGER,
    fog          INTEGER NOT NULL,
    sfen         TEXT,
    time_limit   INTEGER,           -- for each move
    wants_rating INTEGER NOT NULL,
    challenger   TEXT NOT NULL,     -- the side of the player who made the challenge
    random_sides INTEGER NOT NULL,
    follows      INTEGER,           -- the finished game from which this one was offered
    phase        TEXT NOT NULL CHECK (phase IN ('challenge', 'cancelled', 'running', 'finished')),
    moves        TEXT NOT NULL,     -- notation, separated by spaces
    revision     INTEGER NOT NULL,  -- rises with every change to the moves
    outcome      TEXT,              -- 'black checkmate', 'draw checks', 'aborted'
    code         TEXT,              -- an open invitation's
    offer        TEXT,              -- 'black draw', 'white takeback'
    annulled     INTEGER NOT NULL DEFAULT 0,
    counts       INTEGER NOT NULL DEFAULT 0,  -- it is finished and on the record
    created_at   INTEGER NOT NULL,
    changed_at   INTEGER NOT NULL,  -- when the turn began, or the game ended
    -- Where the awaited player sits. Only the process that serves that network judges the clock.
    clock_network TEXT,
    clock_place  INTEGER,
    nudge_at     INTEGER,
    remind_at    INTEGER,
    deadline     INTEGER,
    wake_at      INTEGER AS (coalesce(nudge_at, remind_at, deadline))
) STRICT;
CREATE INDEX games_by_alarm ON games (clock_network, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX games_by_community ON games (community_id);
CREATE UNIQUE INDEX games_by_code ON games (code) WHERE code IS NOT NULL;
CREATE UNIQUE INDEX one_sequel_a_game ON games (follows) WHERE follows IS NOT NULL AND phase <> 'cancelled';

CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side      TEXT NOT NULL,
    player_id INTEGER REFERENCES players,  -- null while anyone may take it
    place_id  INTEGER NOT NULL REFERENCES places,
    live      INTEGER NOT NULL,            -- the game is a challenge or running; kept here to be indexed
    board     TEXT,                        -- the network's id of the latest board shown in this place
    board_notice INTEGER NOT NULL DEFAULT 0,  -- the outbox id that it had, to tell which board is later
    PRIMARY KEY (game_id, side)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, live, game_id);
CREATE INDEX seats_by_place ON seats (place_id, live, game_id);

-- Running totals, so that a leaderboard reads no games. Day 0 holds all time; other days count from 1970.
CREATE TABLE scores (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    day          INTEGER NOT NULL,
    player_id    INTEGER NOT NULL REFERENCES players,
    games        INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    mates        INTEGER NOT NULL,
    check_wins   INTEGER NOT NULL,
    checks       INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, day, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_player ON scores (player_id);

-- Requests that have been answered, so that one delivered twice acts once.
CREATE TABLE requests (
    network     TEXT NOT NULL,
    external_id TEXT NOT NULL,
    handled_at  INTEGER NOT NULL,
    PRIMARY KEY (network, external_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX requests_by_age ON requests (network, handled_at);

-- Messages that are stored but not yet shown. Each place gets its own in order.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    game_id  INTEGER REFERENCES games ON DELETE CASCADE,  -- the game that it is about
    is_board INTEGER NOT NULL,
    message  TEXT NOT NULL,                               -- JSON
    nonce    TEXT NOT NULL,                               -- lets the network drop a second send
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX outbox_by_game ON outbox (game_id);
CREATE INDEX outbox_by_place ON outbox (place_id, id);

-- What an adapter must remember, such as how far it has read in a room.
CREATE TABLE bookmarks (
    network TEXT NOT NULL,
    key     TEXT NOT NULL,
    value   TEXT NOT NULL,  -- JSON
    PRIMARY KEY (network, key)
) STRICT, WITHOUT ROWID;

-- Where there are no buttons: the choices last numbered for a running game, which `!3` picks from.
CREATE TABLE prompts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    is_step  INTEGER NOT NULL,  -- the player asked for them, on the way to a move
    choices  TEXT NOT NULL,     -- JSON
    made_at  INTEGER NOT NULL,
    UNIQUE (game_id, place_id)
) STRICT;

-- Each rated game, in the order in which they ended. Ratings can be worked out afresh from these.
CREATE TABLE rated_games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id      INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    community_id INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    black        INTEGER NOT NULL,
    white        INTEGER NOT NULL,
    winner       TEXT,              -- a side, or null for a draw
    ended_at     INTEGER NOT NULL,
    black_rating INTEGER NOT NULL,  -- after the game
    white_rating INTEGER NOT NULL
) STRICT;
CREATE INDEX rated_games_by_black ON rated_games (community_id, kind, black);
CREATE INDEX rated_games_by_white ON rated_games (community_id, kind, white);

-- Glicko-2.
CREATE TABLE ratings (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    player_id    INTEGER NOT NULL REFERENCES players,
    rating       REAL NOT NULL,
    deviation    REAL NOT NULL,
    volatility   REAL NOT NULL,
    played_at    INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_player ON ratings (player_id);
