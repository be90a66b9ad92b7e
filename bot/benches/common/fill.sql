-- GAMES rated games among PLAYERS players of one server over the last DAYS days, with the totals that they add up to.
-- The first player wins every fiftieth, and two in three are won on checks.
PRAGMA cache_size = -500000;
CREATE TEMP TABLE played AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < GAMES),
  winners AS (SELECT n, iif(n % 50 = 0, 0, (n + n / 50 * 7) % PLAYERS) AS winner FROM numbers)
  SELECT n, 2 + winner AS winner, 2 + (winner + 1 + n % (PLAYERS - 1)) % PLAYERS AS loser,
         unixepoch() / 86400 - (GAMES - n) * DAYS / GAMES AS day, n % 3 > 0 AS on_checks FROM winners;
BEGIN;
INSERT INTO players (id, network, external_id) SELECT n + 1, 'discord', 5000 + n FROM played WHERE n <= PLAYERS;
INSERT INTO members SELECT 1, id, 'p' || id FROM players WHERE id > 1;
INSERT INTO games (id, community_id, kind, cube, shuffled, length, fog, wants_rating, challenger, random_sides, phase, moves,
                   revision, outcome, counts, created_at, changed_at, won_ahead)
  SELECT n, 1, 'saisho', 'Tn-Fs-Lw-Rw-Fe-Rs', 1, 100, 0, 1, 'black', 0, 'finished', '*2w front left', 3, 'black checkmate', 1,
         day * 86400000, day * 86400000, on_checks FROM played;
INSERT INTO seats (game_id, side, player_id, place_id, live)
  SELECT n, 'black', winner, 1, 0 FROM played UNION ALL SELECT n, 'white', loser, 1, 0 FROM played;
INSERT INTO results SELECT winner, 1, 'saisho', day, n, loser, 'checkmate', 1, on_checks FROM played
  UNION ALL SELECT loser, 1, 'saisho', day, n, winner, NULL, 1, 0 FROM played ORDER BY 1, 4;
INSERT INTO rated_games (game_id, community_id, kind, black, white, winner, ended_at, black_rating, white_rating)
  SELECT n, 1, 'saisho', winner, loser, 'black', day * 86400000, 1500, 1500 FROM played;
CREATE TEMP TABLE daily AS SELECT player, day, count(*) AS games, sum(won) AS wins, sum(on_checks) AS check_wins FROM
  (SELECT day, winner AS player, 1 AS won, on_checks FROM played UNION ALL SELECT day, loser, 0, 0 FROM played)
  GROUP BY day, player;
INSERT INTO scores SELECT 1, 'saisho', player, sum(games), sum(wins), 0, sum(wins), sum(check_wins), 2 * sum(wins)
  FROM daily GROUP BY player;
INSERT INTO day_scores SELECT 1, 'saisho', day, player, games, wins, 0, wins, check_wins, 2 * wins FROM daily;
INSERT INTO season_points SELECT 1, 'saisho', player, strftime('%Y-%m', day * 86400, 'unixepoch'), sum(check_wins)
  FROM daily WHERE check_wins > 0 GROUP BY 3, 4;
INSERT INTO ratings SELECT 1, 'saisho', player_id, 1000 + wins, 60, 0.06, unixepoch() * 1000 FROM scores;
COMMIT;
PRAGMA wal_checkpoint(TRUNCATE);
