-- What each player scored on each day. It is stored by day, so that any period is read in one sweep.
CREATE TABLE day_scores (
    community_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    day INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    mates INTEGER NOT NULL,
    check_wins INTEGER NOT NULL,
    checks INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, day, player_id),
    FOREIGN KEY (community_id, kind, player_id) REFERENCES scores ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
-- If it began as the primary key does, SQLite would prefer that key, and sweep a community to erase one player.
CREATE INDEX day_scores_by_player ON day_scores (player_id);

-- A day's score is what the player's next day opened with, or else their total, less what that day opened with.
INSERT INTO day_scores
SELECT community_id, kind, day, player_id,
       lead(opening.games, 1, total.games) OVER days - opening.games,
       lead(opening.wins, 1, total.wins) OVER days - opening.wins,
       lead(opening.draws, 1, total.draws) OVER days - opening.draws,
       lead(opening.mates, 1, total.mates) OVER days - opening.mates,
       lead(opening.check_wins, 1, total.check_wins) OVER days - opening.check_wins,
       lead(opening.checks, 1, total.checks) OVER days - opening.checks
FROM opening_scores AS opening JOIN scores AS total USING (community_id, kind, player_id)
WINDOW days AS (PARTITION BY community_id, kind, player_id ORDER BY day)
ORDER BY 1, 2, 3, 4;
DROP TABLE opening_scores;
DROP TABLE standing_changes;

-- The points that decide a season: check wins in Saisho Shogi, and wins in the other games.
CREATE TABLE season_points (
    community_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    -- Such as '2026-11'.
    season TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (community_id, kind, player_id, season),
    FOREIGN KEY (community_id, kind, player_id) REFERENCES scores ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX season_points_by_rank ON season_points (community_id, kind, season, points);

INSERT INTO season_points
SELECT community_id, kind, player_id, strftime('%Y-%m', day * 86400, 'unixepoch'),
       sum(iif(kind = 'saisho', check_wins, wins)) AS points
FROM day_scores GROUP BY 1, 2, 3, 4 HAVING points > 0;

-- A past season's ratings are those after each player's last game in it.
ALTER TABLE rated_games ADD COLUMN is_black_provisional INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rated_games ADD COLUMN is_white_provisional INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rated_games_by_time ON rated_games (community_id, kind, ended_at);

-- Recomputing the ratings fills in those two columns.
INSERT OR IGNORE INTO tasks (lane, kind, key, payload, place_id, community_id)
SELECT 'records', 'leaderboard', 'ratings ' || rated.kind, json_object('rerate', json_object('kind', rated.kind)),
       min(places.id), community_id
FROM (SELECT DISTINCT community_id, kind FROM rated_games) AS rated JOIN places USING (community_id)
GROUP BY community_id, rated.kind;

-- Lets a profile find a player's games against the computer without reading all their others.
CREATE INDEX computer_games ON games (id) WHERE level IS NOT NULL;
