//! Ladders.

use saisho_rules::GameKind;

use super::people::player_from;
use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, LADDER_WAIT, Ladder, LadderGame, PlayerId, Timestamp};

impl Tx {
    pub async fn ladder(&mut self, community: CommunityId, kind: GameKind, now: Timestamp) -> Result<Ladder> {
        let players = sqlx::query(
            "SELECT player_id, external_id AS user, preferences, name FROM rungs JOIN members USING (community_id, player_id)
            JOIN players ON players.id = player_id WHERE community_id = ? AND kind = ? ORDER BY position",
        );
        let players = players.bind(community.0).bind(kind.name()).fetch_all(self.connection()).await?;
        let games = sqlx::query_as(
            "SELECT games.id, mine.player_id, theirs.player_id, created_at, phase = 'running' FROM games INDEXED BY ladder_games
            CROSS JOIN seats AS mine ON mine.game_id = games.id AND mine.side = challenger
            CROSS JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side <> challenger
            WHERE is_ladder AND community_id = ? AND kind = ? AND (phase = 'running' OR created_at > ?)",
        );
        let games = games.bind(community.0).bind(kind.name()).bind((now - LADDER_WAIT).0);
        let games: Vec<(i64, i64, i64, i64, bool)> = games.fetch_all(self.connection()).await?;
        let game = |(id, challenger, defender, began_at, is_running)| LadderGame {
            id: GameId(id),
            challenger: PlayerId(challenger),
            defender: PlayerId(defender),
            began_at: Timestamp(began_at),
            is_running,
        };
        Ok(Ladder {
            kind,
            players: players.iter().map(player_from).collect::<Result<_>>()?,
            games: games.into_iter().map(game).collect(),
        })
    }

    /// At the bottom. False if they are on it already.
    pub async fn join_ladder(&mut self, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT OR IGNORE INTO rungs (community_id, kind, player_id, position)
            SELECT ?1, ?2, ?3, coalesce(max(position) + 1, 1) FROM rungs WHERE community_id = ?1 AND kind = ?2",
        );
        Ok(insert.bind(community.0).bind(kind.name()).bind(player.0).execute(self.connection()).await?.rows_affected()
            > 0)
    }

    /// One game's ladder, or with `None` all. False if they were on none.
    pub async fn leave_ladder(
        &mut self,
        community: CommunityId,
        kind: Option<GameKind>,
        player: PlayerId,
    ) -> Result<bool> {
        // Whoever is playing them for their place can still win it.
        let vacate = sqlx::query(
            "UPDATE games SET vacated_rung = position FROM seats, rungs
             WHERE seats.player_id = ?2 AND live = 1 AND games.id = game_id AND is_ladder AND side <> challenger
               AND vacated_rung IS NULL AND games.community_id = ?1 AND games.kind = coalesce(?3, games.kind)
               AND (rungs.community_id, rungs.player_id, rungs.kind) = (?1, ?2, games.kind)",
        );
        vacate.bind(community.0).bind(player.0).bind(kind.map(GameKind::name)).execute(self.connection()).await?;
        let delete =
            sqlx::query("DELETE FROM rungs WHERE community_id = ? AND player_id = ? AND kind = coalesce(?, kind)");
        let delete = delete.bind(community.0).bind(player.0).bind(kind.map(GameKind::name));
        Ok(delete.execute(self.connection()).await?.rows_affected() > 0)
    }

    /// Moves the winner of a game to just above its loser, or to where the loser was on leaving the ladder, if that
    /// is upward. Returns the new place.
    pub async fn climb(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        game: GameId,
        [winner, loser]: [PlayerId; 2],
    ) -> Result<Option<u32>> {
        let place = sqlx::query_scalar(
            "UPDATE rungs SET position = iif(player_id = ?3, high, position + 1)
            FROM (SELECT position AS low FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?3)),
                (SELECT coalesce(vacated_rung, (SELECT position FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?4)))
                   AS high FROM games WHERE id = ?5)
            WHERE community_id = ?1 AND kind = ?2 AND position BETWEEN high AND low;
            SELECT count(*) FROM rungs WHERE community_id = ?1 AND kind = ?2
                AND position <= (SELECT position FROM rungs WHERE (community_id, kind, player_id) = (?1, ?2, ?3))
                HAVING changes() > 0",
        );
        let place = place.bind(community.0).bind(kind.name()).bind(winner.0).bind(loser.0).bind(game.0);
        Ok(place.fetch_all(self.connection()).await?.pop())
    }
}
