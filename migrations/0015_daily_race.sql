-- A day's opening is stored when it is first used, so that an upgrade does not change it.
CREATE TABLE daily_openings (
    day INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

-- Each player's first try at each day's race, which is the one that counts.
CREATE TABLE daily_tries (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day INTEGER NOT NULL,
    record TEXT NOT NULL,
    is_finished INTEGER NOT NULL DEFAULT 0,
    -- NULL until it is finished, and if the player was checkmated.
    lead INTEGER,
    -- A letter for each decision: g, y or r.
    squares TEXT NOT NULL DEFAULT '',
    -- The room from which the race was sent to a direct chat, and to which Share posts. It may since have been erased.
    asked_in INTEGER,
    -- The places where it has been shared, as a JSON array.
    shared_in TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (player_id, day)
) STRICT, WITHOUT ROWID;

-- A hash of each user who began a day's race and then used /forget-me, so that erasing gives no second first try.
CREATE TABLE daily_forgotten (
    day INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (day, fingerprint)
) STRICT, WITHOUT ROWID;

-- The members who have used /daily in a community, and so are on its table.
CREATE TABLE daily_players (
    community_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (community_id, player_id),
    FOREIGN KEY (community_id, player_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_players_by_player ON daily_players (player_id);

-- The days on which one of them finished the race.
CREATE TABLE daily_days (
    community_id INTEGER NOT NULL REFERENCES communities,
    day INTEGER NOT NULL,
    PRIMARY KEY (community_id, day)
) STRICT, WITHOUT ROWID;
