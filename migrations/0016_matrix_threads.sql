-- Where a thread is no place of its own, as on Matrix: the id of the message under which the game's posts go.
ALTER TABLE seats ADD COLUMN thread TEXT;
CREATE INDEX seats_by_thread ON seats (thread) WHERE thread IS NOT NULL;

-- For a board that stops its player's clock until it is sent: when it began to wait.
ALTER TABLE outbox ADD COLUMN holds_clock_since INTEGER;
