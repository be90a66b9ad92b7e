-- The bot now plays a move of a race that is the only safe one. In the races that exist, a player made such a move
-- up to this number, the turn that is open included.
ALTER TABLE games ADD COLUMN asked_until INTEGER NOT NULL DEFAULT 0;
UPDATE games SET asked_until = length(moves) - length(replace(moves, ' ', '')) + 2
WHERE race AND moves <> '' AND (phase = 'running' OR annulled);
