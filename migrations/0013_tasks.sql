-- A place together with what is needed of its community.
CREATE VIEW full_places AS
SELECT places.id, community_id, network, communities.external_id AS community, places.external_id AS channel, parent,
       preferences ->> 'language' AS language, is_private
FROM places CROSS JOIN communities ON communities.id = community_id;

-- Work that the bot owes, now or at a set time. Only the process that serves the place's network does it.
CREATE TABLE tasks (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    lane         TEXT NOT NULL,
    kind         TEXT NOT NULL,  -- which type the payload is
    key          TEXT NOT NULL,  -- a later task of the same kind, key and community replaces this one
    payload      TEXT NOT NULL,  -- JSON
    place_id     INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    community_id INTEGER NOT NULL,
    due_at       INTEGER,        -- null once its time has come
    UNIQUE (kind, key, community_id)
) STRICT;
CREATE INDEX tasks_by_time ON tasks (due_at, lane);
CREATE INDEX tasks_by_place ON tasks (place_id);

REPLACE INTO tasks (lane, kind, key, payload, place_id, community_id)
SELECT task || 's', task, iif(task = 'move', game_id, game_id || ' ' || place_id),
       json_object('game', game_id, 'anchor', json(anchor)), place_id, community_id
FROM jobs JOIN places ON places.id = place_id ORDER BY jobs.id;

REPLACE INTO tasks (lane, kind, key, payload, place_id, community_id)
SELECT 'records', iif(asked.key = 'rerate', 'leaderboard', 'moderation'),
       coalesce('ratings ' || (asked.value ->> 'kind'), asked.value ->> 'player'), chore, places.id, community_id
FROM chores, json_each(iif(json_valid(chore), chore, '{}')) AS asked
JOIN places ON places.id = (SELECT min(id) FROM places WHERE community_id = asked.value ->> 'community')
ORDER BY chores.id;
-- This chore has no place to be queued in, so it is done now.
DELETE FROM results WHERE player_id IN (SELECT chore ->> '$.erase_results.player' FROM chores WHERE json_valid(chore));

REPLACE INTO tasks (lane, kind, key, payload, place_id, community_id, due_at)
SELECT 'agenda', iif(verb = 'digest', 'digest', iif(verb IN ('start', 'direct', 'card'), 'tournament', 'news')),
       iif(verb IN ('digest', 'puzzle', 'champions'), verb, subject),
       iif(verb = 'digest', json_object('player', duty ->> 'send_digest'), duty), place_id, community_id, due_at
FROM (SELECT *, substr(subject, 1, instr(subject, ' ') - 1) AS verb FROM agenda) AS duties
JOIN places ON places.id = place_id ORDER BY duties.id;

DROP TABLE jobs;
DROP TABLE chores;
DROP TABLE agenda;

-- The revision at which the opponent was last told that this seat took a hint.
ALTER TABLE seats ADD COLUMN hint_revision INTEGER;
-- The latest revision at which a player's own typed move left them to move again.
ALTER TABLE games ADD COLUMN kept_turn_revision INTEGER;
-- When the bot last said here that it is only a guest.
ALTER TABLE places ADD COLUMN guest_notice_at INTEGER;
-- The day whose puzzle was last posted here, counted from 1970.
ALTER TABLE places ADD COLUMN puzzle_day INTEGER;

-- Those four were kept among the ids of requests, as a word and its numbers.
CREATE TEMP TABLE flags AS
SELECT external_id, handled_at, words ->> 0 AS name, CAST(words ->> 1 AS INTEGER) AS id, CAST(words ->> 2 AS INTEGER) AS number
FROM (SELECT *, '[' || replace(json_quote(external_id), ' ', '","') || ']' AS words FROM requests
      WHERE external_id GLOB '[a-z]* *');
UPDATE seats SET hint_revision = number FROM flags, games
WHERE flags.name = 'hint' AND games.id = flags.id AND game_id = games.id AND revision = number AND side = mover;
UPDATE games SET kept_turn_revision = number FROM flags
WHERE name = 'kept-turn' AND games.id = flags.id AND revision = number;
UPDATE places SET guest_notice_at = handled_at FROM flags WHERE name = 'guest' AND places.id = flags.id;
UPDATE places SET puzzle_day = day FROM (SELECT id, max(number) AS day FROM flags WHERE name = 'puzzle' GROUP BY id) AS posted
WHERE places.id = posted.id;
DELETE FROM requests WHERE external_id GLOB '[a-z]* *'
    AND external_id IN (SELECT external_id FROM flags WHERE name IN ('hint', 'kept-turn', 'guest', 'puzzle', 'too-fast', 'undecryptable'));
DROP TABLE flags;

-- The network's id of the posted message that this one is to overwrite.
ALTER TABLE outbox ADD COLUMN replaces TEXT;
-- For a secret on its way to a direct chat, the place to tell if it cannot get there.
ALTER TABLE outbox ADD COLUMN asked_in INTEGER;
-- A JSON list of the network's ids of the users whom it names. /forget-me erases it if it names them.
ALTER TABLE outbox ADD COLUMN named_users TEXT NOT NULL DEFAULT '[]';

-- Messages that already wait have only names, which a list may have cut to 23 characters and a mark.
WITH known AS MATERIALIZED (
    SELECT substr(name, 1, 23) AS start, external_id FROM members JOIN players ON players.id = player_id
), named AS (
    SELECT outbox.id, json_group_array(DISTINCT iif(node.key = 'user', node.atom, external_id)) AS users
    FROM outbox, json_tree(iif(json_valid(message), message, '{}')) AS node
    LEFT JOIN known ON node.key = 'quote' AND start = substr(node.atom, 1, 23)
    WHERE node.key = 'user' OR external_id IS NOT NULL GROUP BY outbox.id
)
UPDATE outbox SET named_users = users FROM named WHERE outbox.id = named.id;

-- A message now says what kind it is, and keeps how it is delivered apart from what it says.
UPDATE outbox SET replaces = message ->> 'replaces', asked_in = message ->> 'asked_in', message = json_set(
    json_remove(message, '$.private', '$.is_secret', '$.asked_in', '$.anchor', '$.replaces', '$.replaces_latest',
                '$.is_only_an_edit', '$.new_thread', '$.asks', '$.card_of', '$.study'),
    '$.kind', json(CASE
        WHEN message ->> 'asks' IS NOT NULL THEN json_object('question', message ->> 'asks')
        WHEN message ->> 'card_of' IS NOT NULL THEN json_object('tournament_card', message ->> 'card_of')
        WHEN message ->> 'study' IS NOT NULL THEN json_object('study', message ->> 'study')
        WHEN is_board AND instr(message, '"command":"resign ') THEN '"turn"'
        WHEN is_board AND instr(message, '"command":"review ') THEN '"final_board"'
        ELSE '"plain"' END),
    '$.delivery', json_object(
        'visibility', iif(message ->> 'is_secret', 'secret', iif(message ->> 'private', 'private', 'public')),
        'asked_in', message ->> 'asked_in',
        'anchor', message -> 'anchor',
        'placement', json(CASE
            WHEN message ->> 'new_thread' IS NOT NULL THEN json_object('new_thread', message ->> 'new_thread')
            WHEN message ->> 'replaces_latest' THEN '"replace_latest_board"'
            WHEN message ->> 'is_only_an_edit' THEN json_object('edit', message ->> 'replaces')
            WHEN message ->> 'replaces' IS NOT NULL THEN json_object('replace', message ->> 'replaces')
            ELSE '"new"' END)))
WHERE json_valid(message);
