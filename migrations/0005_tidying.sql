-- A private thread. Its games are not listed anywhere else.
ALTER TABLE places ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;

-- What is tidied away once it is old.
CREATE INDEX cancelled_games_by_age ON games (changed_at) WHERE phase = 'cancelled';
CREATE INDEX exercises_by_age ON exercises (touched_at);

-- False for what nobody is waiting to see, such as a reminder, which gives way to the rest.
ALTER TABLE outbox ADD COLUMN is_awaited INTEGER NOT NULL DEFAULT 1;

-- Every move wrote a page of it. Old requests are found by reading the table.
DROP INDEX requests_by_age;

-- So that erasing a place reads no whole table.
CREATE INDEX exercises_by_place ON exercises (place_id);
CREATE INDEX prompts_by_place ON prompts (place_id);

-- Long work on the records, which is done in slices. Only the process that serves the network does it.
CREATE TABLE chores (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL,
    subject TEXT NOT NULL UNIQUE,  -- a later chore with the same subject takes this one's place
    chore   TEXT NOT NULL          -- JSON
) STRICT;

-- The latest change to each player's scores or rating, so that a leaderboard in memory can catch up.
CREATE TABLE standing_changes (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    community_id INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    player_id    INTEGER NOT NULL,
    UNIQUE (community_id, kind, player_id)
) STRICT;

-- Its only member has been forgotten. If it is a direct chat, the bot is to leave it.
ALTER TABLE communities ADD COLUMN is_forsaken INTEGER NOT NULL DEFAULT 0;
CREATE INDEX forsaken_communities ON communities (network) WHERE is_forsaken;
