//! Communities that have removed the bot: stopping their clocks, and in the end erasing them.

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, Named, Network, PlaceId, Timestamp};

impl Tx {
    /// The network's own id of each of its communities, and whether the bot is thought to be in it.
    pub async fn communities(&mut self, network: Network) -> Result<Vec<(String, bool)>> {
        let communities = sqlx::query_as("SELECT external_id, removed_at IS NULL FROM communities WHERE network = ?");
        Ok(communities.bind(network.name()).fetch_all(self.connection()).await?)
    }

    /// Whether the bot is thought to be in a community, if that is known at all.
    pub async fn is_present(&mut self, network: Network, community: &str) -> Result<Option<bool>> {
        let found =
            sqlx::query_scalar("SELECT removed_at IS NULL FROM communities WHERE network = ? AND external_id = ?");
        Ok(found.bind(network.name()).bind(community).fetch_optional(self.connection()).await?)
    }

    /// Notes that the bot has been removed from a community, which stops its clocks, or that it is back.
    pub async fn set_present(
        &mut self,
        network: Network,
        community: &str,
        is_present: bool,
        now: Timestamp,
    ) -> Result<()> {
        let changed: Option<i64> = sqlx::query_scalar(
            "UPDATE communities SET removed_at = ?1
             WHERE network = ?2 AND external_id = ?3 AND (removed_at IS NULL) <> (?1 IS NULL) RETURNING id",
        )
        .bind((!is_present).then_some(now.0))
        .bind(network.name())
        .bind(community)
        .fetch_all(self.connection())
        .await?
        .pop();
        // Only a place with a live game has a clock to stop, but any that was stopped must be started again.
        let places = sqlx::query_scalar(
            "SELECT id FROM places WHERE community_id = ?
               AND iif(?, blocked_since IS NOT NULL, EXISTS (SELECT 1 FROM seats WHERE place_id = places.id AND live = 1))",
        );
        let Some(community) = changed else { return Ok(()) };
        for place in places.bind(community).bind(is_present).fetch_all(self.connection()).await? {
            match is_present {
                true => self.unblock(PlaceId(place), now).await?,
                false => self.block(PlaceId(place), now).await?,
            }
        }
        Ok(())
    }

    /// Notes that a community which lacks the bot is still in use, which puts off its erasing.
    pub async fn note_guest_visit(&mut self, community: CommunityId, now: Timestamp) -> Result<()> {
        let update = sqlx::query("UPDATE communities SET removed_at = ? WHERE id = ?").bind(now.0).bind(community.0);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    /// One community that removed the bot before `cutoff`.
    pub async fn long_removed(&mut self, network: Network, cutoff: Timestamp) -> Result<Option<CommunityId>> {
        let id =
            sqlx::query_scalar("SELECT id FROM communities WHERE network = ? AND removed_at <= ? ORDER BY id LIMIT 1");
        Ok(id.bind(network.name()).bind(cutoff.0).fetch_optional(self.connection()).await?.map(CommunityId))
    }

    /// Takes away a community's name, so that if it brings the bot back while it is being erased, it starts afresh.
    /// It counts as removed since 1970 from then on. False if it has brought the bot back already.
    pub async fn begin_erasing(&mut self, community: CommunityId) -> Result<bool> {
        let statements = sqlx::query("DELETE FROM bookmarks WHERE (network, key) =
               (SELECT network, external_id FROM communities WHERE id = ?1 AND removed_at IS NOT NULL);
             UPDATE communities SET external_id = 'erased:' || id, removed_at = 0 WHERE id = ?1 AND removed_at IS NOT NULL");
        Ok(statements.bind(community.0).execute(self.connection()).await?.rows_affected() > 0)
    }

    pub async fn first_place(&mut self, community: CommunityId) -> Result<Option<PlaceId>> {
        let id = sqlx::query_scalar("SELECT id FROM places WHERE community_id = ? LIMIT 1");
        Ok(id.bind(community.0).fetch_optional(self.connection()).await?.map(PlaceId))
    }

    pub async fn erase_game(&mut self, game: GameId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM games WHERE id = ?").bind(game.0).execute(self.connection()).await.map(drop)?)
    }

    /// Erases a few of the games that have a seat in a place, and the place itself once none is left.
    pub async fn erase_some_of_place(&mut self, place: PlaceId) -> Result<()> {
        let statements = sqlx::query(
            "DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE place_id = ?1 LIMIT 20);
             DELETE FROM places WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM seats WHERE place_id = ?1)",
        );
        Ok(statements.bind(place.0).execute(self.connection()).await.map(drop)?)
    }

    /// Erases one member of a community that has no places left, and their player if they are known nowhere else.
    /// Once none is left it erases the community, and returns false.
    pub async fn erase_some_of_community(&mut self, community: CommunityId) -> Result<bool> {
        let member =
            sqlx::query_scalar("SELECT player_id FROM members WHERE community_id = ? LIMIT 1").bind(community.0);
        let Some::<i64>(member) = member.fetch_optional(self.connection()).await? else {
            let statements = sqlx::query(
                "DELETE FROM standing_changes WHERE community_id = ?1; DELETE FROM communities WHERE id = ?1",
            );
            return Ok(statements.bind(community.0).execute(self.connection()).await.map(|_| false)?);
        };
        // The + keeps SQLite to the index by player.
        let statements = sqlx::query(
            "DELETE FROM standing_changes WHERE (community_id, kind, player_id) IN
               (SELECT community_id, kind, player_id FROM scores WHERE +community_id = ?1 AND player_id = ?2);
             DELETE FROM scores WHERE +community_id = ?1 AND player_id = ?2;
             DELETE FROM ratings WHERE +community_id = ?1 AND player_id = ?2;
             DELETE FROM members WHERE community_id = ?1 AND player_id = ?2;
             DELETE FROM players WHERE id = ?2 AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = ?2)",
        );
        Ok(statements.bind(community.0).bind(member).execute(self.connection()).await.map(|_| true)?)
    }
}
