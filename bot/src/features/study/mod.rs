//! Study boards: a game or a record to step through, try moves in, and play on from.

mod advice;
mod model;
pub mod open;
pub mod step;
#[cfg(test)]
mod tests;
mod view;

use sqlx::query;

use crate::db::{Result, Tx};
use crate::play::Hook;

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::PlayerForgotten { player, .. } => {
            tx.execute(query!("DELETE FROM studies WHERE player_id = ?", player)).await
        }
        Hook::RoomsMerged { kept, absorbed, .. } => {
            tx.execute(query!("UPDATE studies SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id)).await
        }
        Hook::Tidying { cutoff, ref mut has_more, .. } => {
            let delete = query! {
                "DELETE FROM studies WHERE id IN (SELECT id FROM studies WHERE touched_at < ? LIMIT 20)",
                cutoff
            };
            tx.changes_any(delete).await.map(|any| **has_more |= any)
        }
        // Foreign keys delete a board with its place, game or player.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) | Hook::PlaceLost(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        Hook::HelpAsked { .. } | Hook::TournamentAdvanced { .. } | Hook::PlayerBanned { .. } => Ok(()),
    }
}
