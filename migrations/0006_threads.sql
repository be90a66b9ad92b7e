-- On a network whose threads hang from a message: the one that holds a lesson, by the network's id of that message.
ALTER TABLE exercises ADD COLUMN thread TEXT;
-- The message that the computer's move is to answer, as JSON.
ALTER TABLE jobs ADD COLUMN anchor TEXT;
