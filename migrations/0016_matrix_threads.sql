-- Where a thread is no place of its own, as on Matrix: the id of the message under which the game's posts go.
ALTER TABLE seats ADD COLUMN thread TEXT;
CREATE INDEX seats_by_thread ON seats (thread) WHERE thread IS NOT NULL;

-- For a board that stops its player's clock until it is sent: when it began to wait.
ALTER TABLE outbox ADD COLUMN holds_clock_since INTEGER;

-- A lesson that had a thread is kept once it is over, so that a late move typed there reaches no game.
ALTER TABLE exercises ADD COLUMN is_closed INTEGER NOT NULL DEFAULT 0;
