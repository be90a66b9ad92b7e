//! Who is banned from a community's games.

use sqlx::{query, query_scalar};

use super::{Result, Tx};
use crate::domain::{CommunityId, Fingerprint, PlayerId};

impl Tx {
    pub async fn is_banned(&mut self, community: CommunityId, user: &str) -> Result<bool> {
        let Fingerprint(hash) = Fingerprint::of(community, [user]);
        let ban = query!("SELECT player_id FROM bans WHERE community_id = ? AND fingerprint = ?", community, hash);
        Ok(ban.fetch_optional(self.conn()).await?.is_some())
    }

    /// Each ban in a community, with its player unless they have since been forgotten.
    pub async fn bans(&mut self, community: CommunityId) -> Result<Vec<Option<PlayerId>>> {
        let bans =
            query_scalar!("SELECT player_id FROM bans WHERE community_id = ? ORDER BY player_id DESC", community);
        Ok(bans.fetch_all(self.conn()).await?)
    }
}
