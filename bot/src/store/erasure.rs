//! Forgetting a player, and erasing what was abandoned.

use super::{Result, Tx};
use crate::domain::{Address, Chore, CommunityId, GameId, Named, Network, PlaceId, Player, PlayerId, Timestamp};
use crate::text::names;

impl Tx {
    /// Erases who a player is, and their scores. Their seats stay, so that their opponents' games are whole.
    pub async fn forget(&mut self, network: Network, player: &Player) -> Result<()> {
        self.has_forgotten = true;
        if let Some(inbox) = self.find_place(&Address::of_user(network, &player.user.id)).await? {
            self.erase_some_of_place(inbox.id).await?;
        }
        self.forget_direct_chat(network, &Address::direct_community(&player.user.id)).await?;
        self.add_chore(network, &Chore::EraseResults { player: player.id }).await?;
        self.erase_messages_naming(player).await?;
        for statement in [
            "DELETE FROM outbox WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?)",
            // Where a game that lost its channel went on in their direct messages, that place is named after them.
            "UPDATE places SET external_id = 'forgotten:' || id
               WHERE community_id IN (SELECT community_id FROM members WHERE player_id = ?1)
                 AND external_id = (SELECT 'dm:' || external_id FROM players WHERE id = ?1)",
            "DELETE FROM members WHERE player_id = ?",
            "DELETE FROM exercises WHERE player_id = ?",
            "DELETE FROM studies WHERE player_id = ?",
            "DELETE FROM puzzle_results WHERE player_id = ?",
            "REPLACE INTO standing_changes (community_id, kind, player_id) SELECT community_id, kind, player_id FROM scores WHERE player_id = ?",
            "DELETE FROM scores WHERE player_id = ?",
            "DELETE FROM ratings WHERE player_id = ?",
            "UPDATE bans SET player_id = NULL WHERE player_id = ?",
            // Some of the ids that keep a notice from being repeated have the user's id as a word.
            // They start with a letter, unlike the networks' own, which are far too many to read.
            "DELETE FROM requests WHERE network = (SELECT network FROM players WHERE id = ?1) AND external_id >= 'a'
               AND instr(external_id, (SELECT ' ' || external_id || ' ' FROM players WHERE id = ?1))",
            "UPDATE players SET external_id = NULL, preferences = '{}', last_race_cube = NULL WHERE id = ?",
        ] {
            sqlx::query(statement).bind(player.id.0).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Erases the waiting messages that name a player and belong to no game, such as a review or a digest.
    async fn erase_messages_naming(&mut self, player: &Player) -> Result<()> {
        let names = sqlx::query_as("SELECT community_id, name FROM members WHERE player_id = ?").bind(player.id.0);
        let names: Vec<(i64, String)> = names.fetch_all(self.connection()).await?;
        for (community, name) in names {
            let name = names::tidied(&name);
            // Outside their own communities and those of their opponents, that name is somebody else's.
            let delete = sqlx::query(
                r#"DELETE FROM outbox WHERE game_id IS NULL
                   AND (instr(message, '"quote":' || json_quote(?3)) OR instr(message, '"quote":' || json_quote(?4))
                     OR instr(message, '"user":' || json_quote(?5)))
                   AND EXISTS (SELECT 1 FROM places AS here JOIN communities ON communities.id = here.community_id
                     WHERE here.id = outbox.place_id AND (communities.id = ?2 OR communities.external_id = ?6 || ?5 OR EXISTS (
                       SELECT 1 FROM seats AS own CROSS JOIN seats AS other USING (game_id)
                       CROSS JOIN players ON players.id = other.player_id CROSS JOIN places ON places.id = other.place_id
                       WHERE own.player_id = ?1
                         AND (places.community_id = communities.id OR communities.external_id = ?6 || players.external_id))))"#,
            );
            let delete = delete.bind(player.id.0).bind(community).bind(&name).bind(names::shortened(&name));
            delete.bind(&player.user.id).bind(Address::direct_community("")).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// Erases some challenges that were cancelled before `cutoff`, and exercises and studies left before it.
    /// True if there may be more.
    pub async fn erase_abandoned(&mut self, cutoff: Timestamp) -> Result<bool> {
        let erased = sqlx::query(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE phase = 'cancelled' AND changed_at < ?1 LIMIT 100);
             DELETE FROM exercises WHERE id IN (SELECT id FROM exercises WHERE touched_at < ?1 LIMIT 100);
             DELETE FROM studies WHERE id IN (SELECT id FROM studies WHERE touched_at < ?1 LIMIT 20)",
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

    /// Erases some of a forgotten player's results. True if there may be more.
    pub async fn erase_results(&mut self, player: PlayerId) -> Result<bool> {
        let delete = sqlx::query(
            "DELETE FROM results WHERE player_id = ?1 AND (community_id, kind, day, game_id) IN
               (SELECT community_id, kind, day, game_id FROM results WHERE player_id = ?1 LIMIT 50)",
        );
        Ok(delete.bind(player.0).execute(self.connection()).await?.rows_affected() > 0)
    }

    /// Marks the communities whose only member is this player.
    pub async fn mark_sole_member_gone(&mut self, player: PlayerId) -> Result<()> {
        let update = sqlx::query(
            "UPDATE communities SET is_forsaken = 1 WHERE id IN (SELECT community_id FROM members WHERE player_id = ?1)
               AND NOT EXISTS (SELECT 1 FROM members WHERE community_id = communities.id AND player_id <> ?1)",
        );
        Ok(update.bind(player.0).execute(self.connection()).await.map(drop)?)
    }

    /// The marked communities for which no message waits, each with the network's id of it and whether it has a member again.
    pub async fn without_members(&mut self, network: Network) -> Result<Vec<(CommunityId, String, bool)>> {
        let found = sqlx::query_as("SELECT id, external_id, EXISTS (SELECT 1 FROM members WHERE community_id = communities.id)
             FROM communities WHERE network = ? AND is_forsaken AND NOT EXISTS (SELECT 1 FROM places JOIN outbox ON place_id = places.id
               WHERE community_id = communities.id AND blocked_since IS NULL)");
        let found: Vec<(i64, String, bool)> = found.bind(network.name()).fetch_all(self.connection()).await?;
        Ok(found.into_iter().map(|(id, external_id, has_member)| (CommunityId(id), external_id, has_member)).collect())
    }

    pub async fn clear_sole_member_gone(&mut self, community: CommunityId) -> Result<()> {
        let update = sqlx::query("UPDATE communities SET is_forsaken = 0 WHERE id = ?").bind(community.0);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    /// Erases the ids of a forgotten player's direct chat, which would lead back to them. Its games stay.
    pub async fn forget_direct_chat(&mut self, network: Network, community: &str) -> Result<()> {
        self.has_forgotten = true;
        let statements = sqlx::query(
            "DELETE FROM bookmarks WHERE network = ?1 AND key = ?2;
             UPDATE places SET external_id = 'forgotten:' || id
               WHERE community_id = (SELECT id FROM communities WHERE network = ?1 AND external_id = ?2);
             UPDATE communities SET external_id = 'forgotten:' || id, is_forsaken = 0, removed_at = NULL
               WHERE network = ?1 AND external_id = ?2",
        );
        Ok(statements.bind(network.name()).bind(community).execute(self.connection()).await.map(drop)?)
    }
}
