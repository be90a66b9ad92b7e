//! Teaching: lessons, puzzles, hints and reviews.

pub mod exercise;
pub mod findings;
pub mod hint;
pub mod lesson;
pub mod practice;
mod presenting;
pub mod puzzle;
pub mod review;
#[cfg(test)]
mod tests;
mod view;

use sqlx::query;

use crate::db::{Result, Tx};
use crate::play::Hook;

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        // The game goes on, so a review made while it was annulled is out of date.
        Hook::GameRestored(hosted) if hosted.is_running() => {
            tx.execute(query!("DELETE FROM reviews WHERE game_id = ?", hosted.id)).await
        }
        Hook::PlayerForgotten { player, .. } => {
            let exercises = query!("DELETE FROM exercises WHERE player_id = ?", player);
            tx.execute_all([exercises, query!("DELETE FROM puzzle_results WHERE player_id = ?", player)]).await
        }
        Hook::RoomsMerged { kept, absorbed, .. } => {
            // A player has one exercise in a place, so if they have one in each room, keep the one used last.
            let update = query! {
                "UPDATE OR REPLACE exercises SET place_id = ?1 WHERE place_id = ?2 AND NOT EXISTS (
                     SELECT 1 FROM exercises AS other WHERE other.place_id = ?1
                         AND other.player_id = exercises.player_id AND other.touched_at > exercises.touched_at)",
                kept.id, absorbed.id
            };
            tx.execute(update).await
        }
        Hook::Tidying { cutoff, ref mut has_more } => {
            let delete = query! {
                "DELETE FROM exercises WHERE id IN (SELECT id FROM exercises WHERE touched_at < ? LIMIT 100)",
                cutoff
            };
            tx.changes_any(delete).await.map(|any| **has_more |= any)
        }
        // Foreign keys delete these rows with their place, game or player.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) | Hook::PlaceLost(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        Hook::TournamentAdvanced { .. } | Hook::PlayerBanned { .. } => Ok(()),
    }
}
