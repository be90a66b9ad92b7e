//! Whose scores or rating changed last, so that a leaderboard in memory can catch up.

use saisho_rules::GameKind;

use super::{Result, Tx};
use crate::domain::{CommunityId, PlayerId, Season};

impl Tx {
    pub(super) async fn note_standing_change(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
    ) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO standing_changes (community_id, kind, player_id) VALUES (?, ?, ?)");
        Ok(replace.bind(community.0).bind(kind.name()).bind(player.0).execute(self.connection()).await.map(drop)?)
    }

    /// Whom the news last named as the leader of a season.
    pub async fn named_leader(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        season: Season,
    ) -> Result<Option<PlayerId>> {
        let leader =
            sqlx::query_scalar("SELECT player_id FROM leaders WHERE community_id = ? AND kind = ? AND season = ?");
        let leader = leader.bind(community.0).bind(kind.name()).bind(season.to_string());
        Ok(leader.fetch_optional(self.connection()).await?.map(PlayerId))
    }

    pub async fn name_leader(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        season: Season,
        player: PlayerId,
    ) -> Result<()> {
        let replace = sqlx::query(
            "REPLACE INTO leaders (community_id, player_id, kind, season)
            SELECT community_id, player_id, ?, ? FROM members WHERE community_id = ? AND player_id = ?",
        );
        let replace = replace.bind(kind.name()).bind(season.to_string()).bind(community.0).bind(player.0);
        Ok(replace.execute(self.connection()).await.map(drop)?)
    }

    /// A number that rises with every change, in any community.
    pub async fn standings_version(&mut self) -> Result<i64> {
        let latest = sqlx::query_scalar("SELECT coalesce(max(id), 0) FROM standing_changes");
        Ok(latest.fetch_one(self.connection()).await?)
    }

    pub async fn standings_changed_since(
        &mut self,
        version: i64,
        community: CommunityId,
        kind: GameKind,
    ) -> Result<Vec<PlayerId>> {
        let changed = sqlx::query_scalar(
            "SELECT player_id FROM standing_changes WHERE id > ? AND +community_id = ? AND kind = ?",
        );
        let changed: Vec<i64> =
            changed.bind(version).bind(community.0).bind(kind.name()).fetch_all(self.connection()).await?;
        Ok(changed.into_iter().map(PlayerId).collect())
    }
}
