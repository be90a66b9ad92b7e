//! Finding the games that an admin may annul or restore.

use super::{Result, Tx};
use crate::domain::{CommunityId, Contest, GameId, PlayerId};

impl Tx {
    /// A player's games in a community that were annulled all together, or else those that are running against a person or count.
    /// With each comes whether it was played to its end.
    pub async fn games_to_moderate(
        &mut self,
        player: PlayerId,
        community: CommunityId,
        annulled: bool,
    ) -> Result<Vec<(GameId, bool)>> {
        let ids = sqlx::query_as(
            "SELECT game_id, coalesce(outcome <> 'aborted', 0) FROM seats CROSS JOIN games ON games.id = game_id CROSS JOIN places ON places.id = place_id
             WHERE player_id = ?1 AND places.community_id = ?2
               AND iif(?3, annulled AND annulled_with = ?1, counts OR phase = 'running' AND level IS NULL)
             ORDER BY game_id",
        );
        let ids: Vec<(i64, bool)> =
            ids.bind(player.0).bind(community.0).bind(annulled).fetch_all(self.connection()).await?;
        Ok(ids.into_iter().map(|(id, is_finished)| (GameId(id), is_finished)).collect())
    }

    /// Notes that a game is annulled with all of a player's others, or with `None` by itself.
    pub async fn note_annulled_with(&mut self, game: GameId, player: Option<PlayerId>) -> Result<()> {
        let update = sqlx::query("UPDATE games SET annulled_with = ? WHERE id = ?").bind(player.map(|player| player.0));
        update.bind(game.0).execute(self.connection()).await?;
        Ok(())
    }

    /// Of a community's latest games, annulled or not, those whose number or a player's name has `typed` in it.
    pub async fn search_games(&mut self, community: CommunityId, annulled: bool, typed: &str) -> Result<Vec<Contest>> {
        // An older game is still found by its whole number.
        let ids = sqlx::query_scalar(
            "SELECT id FROM (SELECT * FROM (SELECT id, annulled, phase FROM games WHERE community_id = ?1 ORDER BY id DESC LIMIT 2000)
                             UNION SELECT id, annulled, phase FROM games WHERE id = ?3 AND community_id = ?1) AS found
             WHERE annulled = ?2 AND phase IN ('running', 'finished') AND (instr(id, ?3) OR EXISTS (
               SELECT 1 FROM seats CROSS JOIN members ON members.community_id = ?1 AND members.player_id = seats.player_id
               WHERE game_id = found.id AND instr(lower(name), lower(?3))))
             ORDER BY id = CAST(?3 AS INTEGER) DESC, id DESC LIMIT 25",
        );
        let ids = ids.bind(community.0).bind(annulled).bind(typed).fetch_all(self.connection()).await?;
        self.contests(ids).await
    }
}
