//! What finished games add up to: scores, ratings, and the leaderboards that rank them.

pub mod commands;
pub mod ratings;
mod results;
pub mod scores;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod upkeep;
mod view;

use sqlx::query;

use self::upkeep::LeaderboardTask;
use crate::db::{Result, Tx};
use crate::play::Hook;
use crate::tasks;

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::GameEnded { hosted, ref mut settlement } => results::add(tx, hosted, settlement).await,
        Hook::GameAnnulled(hosted) => results::remove(tx, hosted).await,
        Hook::GameRestored(hosted) if hosted.is_running() => Ok(()),
        Hook::GameRestored(hosted) => results::put_back(tx, hosted).await,
        Hook::PlayerForgotten { player, here } => {
            let note_changes = query! {
                "REPLACE INTO standing_changes (community_id, kind, player_id) SELECT community_id, kind, player_id
                 FROM scores WHERE player_id = ?",
                player
            };
            let scores = query!("DELETE FROM scores WHERE player_id = ?", player);
            tx.execute_all([note_changes, scores, query!("DELETE FROM ratings WHERE player_id = ?", player)]).await?;
            // They may have thousands of results, so a task erases those.
            tasks::add(tx, here, &LeaderboardTask::EraseResults { player }).await
        }
        Hook::MemberErased { player, community } => {
            // The unary + makes SQLite use the index by player.
            let changes = query! {
                "DELETE FROM standing_changes WHERE (community_id, kind, player_id) IN
                     (SELECT community_id, kind, player_id FROM scores WHERE +community_id = ? AND player_id = ?)",
                community, player
            };
            let scores = query!("DELETE FROM scores WHERE +community_id = ? AND player_id = ?", community, player);
            let ratings = query!("DELETE FROM ratings WHERE +community_id = ? AND player_id = ?", community, player);
            tx.execute_all([changes, scores, ratings]).await
        }
        Hook::CommunityErased(community) => {
            tx.execute(query!("DELETE FROM standing_changes WHERE community_id = ?", community)).await
        }
        Hook::RoomsMerged { kept, absorbed, .. } => results::merge(tx, kept, absorbed.community).await,
        // A banned player keeps their scores, but is filtered out when a leaderboard is read.
        Hook::PlayerBanned { .. } => Ok(()),
        Hook::TournamentAdvanced { .. } | Hook::PlaceLost(_) | Hook::Tidying { .. } => Ok(()),
    }
}
