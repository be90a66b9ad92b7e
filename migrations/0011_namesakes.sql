-- No two members of a community are shown under one name: the later ones get a number, as in 'sam (2)'.
UPDATE members SET name = iif(length(name) > 20, substr(name, 1, 19) || '…', name) || ' (' || namesakes.number || ')'
FROM (SELECT community_id, player_id, row_number() OVER (PARTITION BY community_id, name ORDER BY player_id) AS number
      FROM members) AS namesakes
WHERE (members.community_id, members.player_id) = (namesakes.community_id, namesakes.player_id) AND number > 1;

CREATE INDEX members_by_name ON members (community_id, name);
