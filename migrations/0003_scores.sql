-- A leaderboard reads at most two rows for each player, however long its period.
DROP INDEX scores_by_player;
ALTER TABLE scores RENAME TO daily_scores;

-- Each player's totals for all time.
CREATE TABLE scores (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    player_id    INTEGER NOT NULL REFERENCES players,
    games        INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    mates        INTEGER NOT NULL,
    check_wins   INTEGER NOT NULL,
    checks       INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_player ON scores (player_id);

-- The same totals at the start of each day on which the player finished a game. Days count from 1970.
CREATE TABLE opening_scores (
    community_id INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    player_id    INTEGER NOT NULL,
    day          INTEGER NOT NULL,
    games        INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    draws        INTEGER NOT NULL,
    mates        INTEGER NOT NULL,
    check_wins   INTEGER NOT NULL,
    checks       INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, player_id, day),
    FOREIGN KEY (community_id, kind, player_id) REFERENCES scores ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

INSERT INTO scores
SELECT community_id, kind, player_id, games, wins, draws, mates, check_wins, checks FROM daily_scores WHERE day = 0;

INSERT INTO opening_scores
SELECT community_id, kind, player_id, day,
       sum(games) OVER so_far - games, sum(wins) OVER so_far - wins, sum(draws) OVER so_far - draws,
       sum(mates) OVER so_far - mates, sum(check_wins) OVER so_far - check_wins, sum(checks) OVER so_far - checks
FROM daily_scores WHERE day > 0
WINDOW so_far AS (PARTITION BY community_id, kind, player_id ORDER BY day);

DROP TABLE daily_scores;
