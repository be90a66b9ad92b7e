//! Finding games to join, to watch, or to move in.

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, PlayerId, Viewer};

impl Tx {
    /// The ids of what the viewer may see in their community: open challenges, or else running games. The latest change comes first.
    pub async fn games_on_show(
        &mut self,
        viewer: &Viewer,
        running: bool,
        player: Option<PlayerId>,
    ) -> Result<Vec<i64>> {
        // A game across communities belongs to the inviter's, so the other's finds it only by its player.
        let ids = sqlx::query_scalar(
            "SELECT id FROM games WHERE id IN (
                    SELECT id FROM games INDEXED BY live_games
                    WHERE ?3 IS NULL AND community_id = ?1 AND phase IN ('challenge', 'running')
                    UNION SELECT game_id FROM seats WHERE player_id = ?3 AND live = 1)
                AND iif(?2, phase = 'running', phase = 'challenge' AND code IS NULL
                    AND EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND player_id IS NULL))
                AND EXISTS (SELECT 1 FROM seats CROSS JOIN places ON places.id = place_id
                    WHERE game_id = games.id AND places.community_id = ?1)
            ORDER BY level IS NOT NULL, changed_at DESC, id DESC",
        );
        let ids = ids.bind(viewer.here.community.0).bind(running).bind(player.map(|player| player.0));
        let ids = ids.fetch_all(self.connection()).await?;
        self.visible_games(viewer, &ids).await
    }

    /// Whether another game than `this` waits for a player's move, in one community or with `None` in any.
    pub async fn has_other_turn(
        &mut self,
        player: PlayerId,
        community: Option<CommunityId>,
        this: GameId,
    ) -> Result<bool> {
        let found = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id CROSS JOIN places ON places.id = place_id
                WHERE player_id = ?1 AND live = 1 AND mover = side AND game_id <> ?3
                    AND places.community_id = coalesce(?2, places.community_id))",
        );
        let found = found.bind(player.0).bind(community.map(|community| community.0)).bind(this.0);
        Ok(found.fetch_one(self.connection()).await?)
    }
}
