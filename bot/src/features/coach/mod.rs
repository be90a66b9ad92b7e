//! Teaching: lessons, puzzles, hints and reviews.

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
            tx.execute(query!("DELETE FROM puzzle_results WHERE player_id = ?", player)).await
        }
        // Foreign keys delete these rows with their game or player.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) | Hook::PlaceLost(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        Hook::RoomsMerged { .. } | Hook::Tidying { .. } => Ok(()),
        Hook::HelpAsked { .. } | Hook::TournamentAdvanced { .. } | Hook::PlayerBanned { .. } => Ok(()),
    }
}
