//! The lists of other people's games and tournaments. Each takes the viewer, and has only what they may see.

use sqlx::Row;

use super::people::{place_columns, place_from};
use super::{Listed, Result, Tx};
use crate::domain::{GameId, HostedGame, PlayerId, Tournament, TournamentId, Viewer};

impl Tx {
    /// Those of these games that the viewer may see, in the same order. None of them may be an open invitation.
    pub async fn visible_games(&mut self, viewer: &Viewer, ids: &[i64]) -> Result<Vec<i64>> {
        let seats = sqlx::query(concat!(
            "SELECT game_id, player_id, ",
            place_columns!(),
            " FROM json_each(?) AS asked CROSS JOIN seats ON game_id = asked.value
              CROSS JOIN places ON places.id = seats.place_id CROSS JOIN communities ON communities.id = community_id
              ORDER BY asked.key"
        ));
        let mut visible = Vec::new();
        for seat in seats.bind(serde_json::to_string(ids)?).fetch_all(self.connection()).await? {
            let seated = seat.try_get::<Option<i64>, _>("player_id")?.map(PlayerId);
            if viewer.may_see(&place_from(&seat)?, |player| seated == Some(player)) {
                visible.push(seat.try_get("game_id")?);
            }
        }
        visible.dedup();
        Ok(visible)
    }

    pub async fn visible_game(&mut self, viewer: &Viewer, id: GameId) -> Result<Option<HostedGame>> {
        Ok(self.hosted_game(id).await?.filter(|hosted| viewer.may_see_game(hosted)))
    }

    pub async fn visible_tournament(&mut self, viewer: &Viewer, id: TournamentId) -> Result<Option<Tournament>> {
        Ok(self.tournament(id).await?.filter(|tournament| viewer.may_see_tournament(tournament)))
    }

    /// Those of the viewer's community: open and running ones first, and then the latest.
    pub async fn visible_tournaments(&mut self, viewer: &Viewer, asker: PlayerId) -> Result<Vec<Listed>> {
        let mut listed = self.tournaments_in(viewer.here.community, asker).await?;
        listed.retain(|listed| viewer.may_see(&listed.place, |player| player == asker && listed.has_joined));
        Ok(listed)
    }
}
