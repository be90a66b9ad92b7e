-- A place now also needs its community's time zone.
DROP VIEW full_places;
CREATE VIEW full_places AS
SELECT places.id, community_id, network, communities.external_id AS community, places.external_id AS channel, parent,
       preferences ->> 'language' AS language, preferences ->> 'timezone' AS timezone, is_private
FROM places CROSS JOIN communities ON communities.id = community_id;

-- The zone in which a weekly tournament keeps its hour. Null for its community's.
ALTER TABLE tournaments ADD COLUMN zone TEXT;
-- The start before any postponement. Later weeks are counted from it.
ALTER TABLE tournaments ADD COLUMN usual_start INTEGER;
-- Set by the first late entry to a Swiss, whose rounds are otherwise worked out from the number of its players.
ALTER TABLE tournaments ADD COLUMN fixed_rounds INTEGER;
-- Next week's, once that is open. It may have been deleted since.
ALTER TABLE tournaments ADD COLUMN next_id INTEGER;

UPDATE tournaments SET usual_start = starts_at;
UPDATE tournaments SET next_id = (
    SELECT min(id) FROM tournaments AS next
    WHERE (next.place_id, next.maker_id, next.name) = (tournaments.place_id, tournaments.maker_id, tournaments.name)
      AND next.is_weekly AND next.starts_at > tournaments.starts_at
      AND (next.starts_at - tournaments.starts_at) % 604800000 = 0
) WHERE is_weekly AND state = 'running';

-- When the player last pressed Join or Check in.
ALTER TABLE entrants ADD COLUMN confirmed_at INTEGER;

-- Players whom an organiser has taken out of a tournament, and who cannot join it again by themselves.
CREATE TABLE removals (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX removals_by_player ON removals (player_id);

-- A reminder, 15 minutes before each set start.
INSERT INTO tasks (lane, kind, key, payload, place_id, community_id, due_at)
SELECT 'agenda', 'tournament', 'remind ' || tournaments.id, json_object('remind', tournaments.id), place_id,
       community_id, starts_at - 900000
FROM tournaments JOIN places ON places.id = place_id WHERE state = 'open' AND starts_at IS NOT NULL;
