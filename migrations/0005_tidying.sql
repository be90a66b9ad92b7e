-- A private thread. Its games are not listed anywhere else.
ALTER TABLE places ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;

-- What is tidied away once it is old.
CREATE INDEX cancelled_games_by_age ON games (changed_at) WHERE phase = 'cancelled';
CREATE INDEX exercises_by_age ON exercises (touched_at);
