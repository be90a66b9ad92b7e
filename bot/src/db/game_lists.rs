//! Finds games by their players and places, and by who may see them.

use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, HostedGame, PlaceId, PlayerId, Viewer};

impl Tx {
    /// A player's challenges and running games in one community, or with `None` in all. The oldest comes first.
    pub async fn live_games_of(&mut self, player: PlayerId, community: Option<CommunityId>) -> Result<Vec<HostedGame>> {
        let ids = query_scalar! {
            "SELECT game_id FROM seats CROSS JOIN places ON places.id = place_id
             WHERE player_id = ? AND live = 1 AND community_id = coalesce(?, community_id) ORDER BY game_id",
            player, community
        };
        let ids = ids.fetch_all(self.conn()).await?;
        self.hosted_games(ids).await
    }

    /// The challenges and running games in a place at which `player` sits, oldest first.
    /// `None` finds those with a seat that anyone may take.
    pub async fn live_games_seating(&mut self, player: Option<PlayerId>, place: PlaceId) -> Result<Vec<HostedGame>> {
        let ids = query_scalar! {
            "SELECT game_id FROM seats INDEXED BY seats_by_player WHERE player_id IS ? AND live = 1 AND place_id = ?
             ORDER BY game_id",
            player, place
        };
        let ids = ids.fetch_all(self.conn()).await?;
        self.hosted_games(ids).await
    }

    /// The newest `most` challenges and running games in a place.
    pub async fn live_games_in(&mut self, place: PlaceId, most: u32) -> Result<Vec<HostedGame>> {
        let ids = query_scalar! {
            "SELECT DISTINCT game_id FROM seats WHERE place_id = ? AND live = 1 ORDER BY game_id DESC LIMIT ?",
            place, most
        };
        let ids = ids.fetch_all(self.conn()).await?;
        self.hosted_games(ids).await
    }

    /// The newest game in a place that was played to its end.
    pub async fn last_finished_in(&mut self, place: PlaceId) -> Result<Option<HostedGame>> {
        let ids = query_scalar! {
            "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id
             WHERE place_id = ? AND live = 0 AND phase = 'finished' ORDER BY game_id DESC LIMIT 1",
            place
        };
        let ids = ids.fetch_all(self.conn()).await?;
        Ok(self.hosted_games(ids).await?.pop())
    }

    /// The player's game that ended last, in one place or with `None` in any.
    pub async fn last_finished_of(&mut self, player: PlayerId, place: Option<PlaceId>) -> Result<Option<HostedGame>> {
        let ids = query_scalar! {
            "SELECT game_id FROM seats INDEXED BY seats_by_player CROSS JOIN games ON games.id = game_id
             WHERE player_id = ? AND live = 0 AND place_id = coalesce(?, place_id) AND phase = 'finished'
             ORDER BY changed_at DESC, game_id DESC LIMIT 1",
            player, place
        };
        let ids = ids.fetch_all(self.conn()).await?;
        Ok(self.hosted_games(ids).await?.pop())
    }

    /// Those of these games that the viewer may see, in the same order. None of them may be an open invitation.
    pub async fn visible_games(&mut self, viewer: &Viewer, ids: &[GameId]) -> Result<Vec<GameId>> {
        let seats = query! {
            r#"SELECT game_id AS "game_id!", player_id, place_id
               FROM json_each(?) AS asked CROSS JOIN seats ON game_id = asked.value ORDER BY asked.key"#,
            Json(ids)
        };
        let seats = seats.fetch_all(self.conn()).await?;
        let places = self.places(seats.iter().map(|seat| seat.place_id).collect()).await?;
        let mut visible = Vec::new();
        for seat in seats {
            let is_seated = |player| seat.player_id == Some(player);
            visible.extend(
                places.get(&seat.place_id).filter(|place| viewer.may_see(place, is_seated)).map(|_| seat.game_id),
            );
        }
        visible.dedup();
        Ok(visible)
    }

    pub async fn visible_game(&mut self, viewer: &Viewer, id: GameId) -> Result<Option<HostedGame>> {
        Ok(self.hosted_game(id).await?.filter(|hosted| viewer.may_see_game(hosted)))
    }
}
