-- A race that was given up while its winner led on checks. It counts as a check win.
ALTER TABLE games ADD COLUMN won_ahead INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN won_ahead INTEGER NOT NULL DEFAULT 0;

-- The running clock stands still until then, as during a vacation.
ALTER TABLE games ADD COLUMN paused_until INTEGER;
UPDATE games SET paused_until = away.until
FROM (SELECT game_id, side, CAST(preferences ->> 'away-until' AS INTEGER) AS until
      FROM seats JOIN players ON players.id = player_id WHERE live = 1) AS away
WHERE games.id = away.game_id AND mover = away.side AND away.until BETWEEN changed_at AND deadline
  AND (max(bank, coalesce(time_limit, 0)) >= 86400000 OR bank = 0 AND time_limit IS NULL)
  AND NOT EXISTS (SELECT 1 FROM pairings JOIN tournaments ON tournaments.id = tournament_id
                  WHERE pairings.game_id = games.id AND NOT vacations);

-- The most moves that the game had before a takeback. Those have earned their increment already.
ALTER TABLE games ADD COLUMN credited_moves INTEGER NOT NULL DEFAULT 0;

-- In a ladder game, the position that the defender had when they left the ladder.
ALTER TABLE games ADD COLUMN vacated_rung INTEGER;

-- The game is annulled with all that this seat's player gained. It stays so while either seat says this.
ALTER TABLE seats ADD COLUMN is_struck INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET is_struck = 1 FROM games
WHERE games.id = game_id AND annulled AND annulled_with IS NOT NULL
  AND (player_id = annulled_with
       OR (outcome LIKE side || ' %' OR outcome LIKE 'draw %' OR outcome = 'aborted')
          AND (community_id, player_id) IN (SELECT community_id, annulled_with FROM games
                                            WHERE annulled AND annulled_with IS NOT NULL));
ALTER TABLE games DROP COLUMN annulled_with;

-- Finds the games between people that were dealt a cube.
CREATE INDEX games_by_dealt_cube ON games (cube) WHERE shuffled AND level IS NULL;
