//! What finished games add up to: scores, ratings, and the leaderboards that rank them.

pub mod commands;
pub mod ratings;
mod results;
pub mod scores;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod upkeep;
pub mod view;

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
        Hook::PlayerForgotten { player, here, .. } => {
            let scores = query!("DELETE FROM scores WHERE player_id = ?", player);
            tx.execute_all([scores, query!("DELETE FROM ratings WHERE player_id = ?", player)]).await?;
            // They may have thousands of results, so a task erases those.
            tasks::add(tx, here, &LeaderboardTask::EraseResults { player }).await
        }
        Hook::MemberErased { player, community } => {
            // The unary + makes SQLite use the index by player.
            let scores = query!("DELETE FROM scores WHERE +community_id = ? AND player_id = ?", community, player);
            let ratings = query!("DELETE FROM ratings WHERE +community_id = ? AND player_id = ?", community, player);
            tx.execute_all([scores, ratings]).await
        }
        // Its members have been erased already.
        Hook::CommunityErased(_) => Ok(()),
        Hook::RoomsMerged { kept, absorbed, .. } => results::merge(tx, kept, absorbed.community).await,
        // A banned player keeps their scores, but is filtered out when a leaderboard is read.
        Hook::PlayerBanned { .. } => Ok(()),
        Hook::TournamentAdvanced { .. } | Hook::HelpAsked { .. } | Hook::PlaceLost(_) | Hook::Tidying { .. } => Ok(()),
    }
}
