//! Forgetting a player, and erasing a community that has removed the bot.

use super::people::{place_columns, place_from};
use super::{Result, Tx};
use crate::domain::{Address, CommunityId, GameId, Named, Network, Place, PlaceId, Player, PlayerId, Timestamp};

impl Tx {
    /// Erases who a player is, and their scores. Their seats stay, so that their opponents' games are whole.
    pub async fn forget(&mut self, network: Network, player: &Player) -> Result<()> {
        // The id of their direct-message channel would lead back to them.
        for statement in [
            "UPDATE places SET external_id = 'forgotten:' || id WHERE community_id = (SELECT id FROM communities WHERE network = ? AND external_id = ?)",
            "UPDATE communities SET external_id = 'forgotten:' || id WHERE network = ? AND external_id = ?",
        ] {
            sqlx::query(statement)
                .bind(network.name())
                .bind(Address::direct_community(&player.user.id))
                .execute(self.connection())
                .await?;
        }
        for statement in [
            "DELETE FROM outbox WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?)",
            // Some messages, such as a review, name a player and belong to no game.
            "DELETE FROM outbox WHERE game_id IS NULL AND EXISTS (SELECT 1 FROM members JOIN places USING (community_id)
               WHERE player_id = ? AND places.id = outbox.place_id AND instr(message, '\"quote\":' || json_quote(name)))",
            "DELETE FROM members WHERE player_id = ?",
            "DELETE FROM exercises WHERE player_id = ?",
            "DELETE FROM puzzle_results WHERE player_id = ?",
            "DELETE FROM scores WHERE player_id = ?",
            "DELETE FROM ratings WHERE player_id = ?",
            "DELETE FROM results WHERE player_id = ?",
            "UPDATE bans SET player_id = NULL WHERE player_id = ?",
            // Some of the ids that keep a notice from being repeated have the user's id as a word.
            "DELETE FROM requests WHERE (network, 1) = (SELECT network, instr(requests.external_id, ' ' || players.external_id || ' ') > 0
               FROM players WHERE id = ?)",
            "UPDATE players SET external_id = NULL, preferences = '{}', last_race_cube = NULL WHERE id = ?",
        ] {
            sqlx::query(statement).bind(player.id.0).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// The network's own id of each of its communities, and whether the bot is thought to be in it.
    pub async fn communities(&mut self, network: Network) -> Result<Vec<(String, bool)>> {
        let communities = sqlx::query_as("SELECT external_id, removed_at IS NULL FROM communities WHERE network = ?");
        Ok(communities.bind(network.name()).fetch_all(self.connection()).await?)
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

    /// Erases some challenges that were cancelled before `cutoff`, and exercises that were left before it.
    /// True if there may be more.
    pub async fn erase_abandoned(&mut self, cutoff: Timestamp) -> Result<bool> {
        let erased = sqlx::query(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE phase = 'cancelled' AND changed_at < ?1 LIMIT 100);
             DELETE FROM exercises WHERE id IN (SELECT id FROM exercises WHERE touched_at < ?1 LIMIT 100)",
        );
        Ok(erased.bind(cutoff.0).execute(self.connection()).await?.rows_affected() > 0)
    }

    /// The boards of a player's finished games that still wait to be shown, with the place of each.
    pub async fn waiting_last_boards(&mut self, player: PlayerId) -> Result<Vec<(GameId, PlaceId)>> {
        let boards = sqlx::query_as(
            "SELECT DISTINCT outbox.game_id, outbox.place_id FROM outbox CROSS JOIN seats ON seats.game_id = outbox.game_id
             WHERE is_board AND player_id = ? AND live = 0",
        );
        let boards: Vec<(i64, i64)> = boards.bind(player.0).fetch_all(self.connection()).await?;
        Ok(boards.into_iter().map(|(game, place)| (GameId(game), PlaceId(place))).collect())
    }

    /// One community that removed the bot before `cutoff`, with its places.
    pub async fn long_removed(
        &mut self,
        network: Network,
        cutoff: Timestamp,
    ) -> Result<Option<(CommunityId, Vec<Place>)>> {
        let rows = sqlx::query(concat!(
            "SELECT ",
            place_columns!(),
            " FROM communities JOIN places ON places.community_id = communities.id
              WHERE communities.id = (SELECT min(id) FROM communities WHERE network = ? AND removed_at <= ?)"
        ))
        .bind(network.name())
        .bind(cutoff.0)
        .fetch_all(self.connection())
        .await?;
        let places = rows.iter().map(place_from).collect::<Result<Vec<Place>>>()?;
        Ok(places.first().map(|place| place.community).map(|community| (community, places)))
    }

    /// Erases a community, every game with a seat in it, and each member who is known nowhere else.
    pub async fn erase_community(&mut self, community: CommunityId) -> Result<()> {
        let members: Vec<i64> = sqlx::query_scalar("SELECT player_id FROM members WHERE community_id = ?")
            .bind(community.0)
            .fetch_all(self.connection())
            .await?;
        for statement in [
            "DELETE FROM games WHERE id IN (SELECT game_id FROM places JOIN seats ON seats.place_id = places.id WHERE places.community_id = ?)",
            "DELETE FROM bookmarks WHERE (network, key) = (SELECT network, external_id FROM communities WHERE id = ?)",
            "DELETE FROM communities WHERE id = ?",
        ] {
            sqlx::query(statement).bind(community.0).execute(self.connection()).await?;
        }
        for member in members {
            sqlx::query(
                "DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = ?1)",
            )
            .bind(member)
            .execute(self.connection())
            .await?;
        }
        Ok(())
    }
}
