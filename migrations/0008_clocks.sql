-- A bank of time for the whole game, and what each move adds to it. With a bank, time_limit is the byoyomi.
ALTER TABLE games ADD COLUMN bank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN increment INTEGER NOT NULL DEFAULT 0;
-- What each side had left of it as the present turn began.
ALTER TABLE games ADD COLUMN black_bank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN white_bank INTEGER NOT NULL DEFAULT 0;
-- The side to move in a running game, to know it without replaying. Older games get it with their next move.
ALTER TABLE games ADD COLUMN mover TEXT;

ALTER TABLE tournaments ADD COLUMN vacations INTEGER NOT NULL DEFAULT 1;

-- A player's conditional moves in a running game.
CREATE TABLE plans (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side    TEXT NOT NULL,
    plan    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (game_id, side)
) STRICT, WITHOUT ROWID;

-- For the lobby.
CREATE INDEX live_games ON games (community_id) WHERE phase IN ('challenge', 'running');
