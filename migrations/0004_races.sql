-- A check race. Its cube and its drop are dealt when it starts.
ALTER TABLE games ADD COLUMN race INTEGER NOT NULL DEFAULT 0;
-- Why a game between two people here stays off the record: 'unplayed', 'daily-limit', 'repeat', 'hint'.
ALTER TABLE games ADD COLUMN friendly TEXT;
-- The player together with all of whose games this one was annulled.
ALTER TABLE games ADD COLUMN annulled_with INTEGER;
ALTER TABLE seats ADD COLUMN took_hint INTEGER NOT NULL DEFAULT 0;
-- The network's id of the challenge or offer that waits for an answer in this seat's place.
ALTER TABLE seats ADD COLUMN card TEXT;
-- So that nobody is dealt the same opening twice running.
ALTER TABLE players ADD COLUMN last_race_cube TEXT;

-- Each player's games on the record, kept together so that a leaderboard can count their opponents.
CREATE TABLE results (
    player_id    INTEGER NOT NULL REFERENCES players,
    community_id INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    day          INTEGER NOT NULL,  -- on which it ended, counted from 1970
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    opponent_id  INTEGER NOT NULL,
    won_by       TEXT,              -- 'checks', 'checkmate' and so on; null unless this player won
    is_rated     INTEGER NOT NULL,
    PRIMARY KEY (player_id, community_id, kind, day, game_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_game ON results (game_id);

INSERT INTO results
SELECT mine.player_id, community_id, kind, changed_at / 86400000, games.id, theirs.player_id,
       iif(outcome LIKE mine.side || ' %', substr(outcome, length(mine.side) + 2), NULL),
       EXISTS (SELECT 1 FROM rated_games WHERE game_id = games.id)
FROM games
JOIN seats AS mine ON mine.game_id = games.id
JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side <> mine.side
JOIN players ON players.id = mine.player_id
WHERE counts AND players.external_id IS NOT NULL AND theirs.player_id IS NOT NULL;

-- A fingerprint is a hash of user ids. It outlives /forget-me, which would otherwise undo a limit or a ban.

-- The games that two players have begun against each other on one day. Rows go once the day is over.
CREATE TABLE pair_games (
    game_id     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    day         INTEGER NOT NULL,
    fingerprint BLOB NOT NULL
) STRICT;
CREATE INDEX pair_games_by_day ON pair_games (day, fingerprint);

CREATE TABLE bans (
    community_id INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    fingerprint  BLOB NOT NULL,
    player_id    INTEGER REFERENCES players ON DELETE SET NULL,  -- null once the player has been forgotten
    PRIMARY KEY (community_id, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX bans_by_player ON bans (player_id);
