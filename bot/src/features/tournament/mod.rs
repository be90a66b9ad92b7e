//! Tournaments. Commands change a tournament's entries and state, and `director.rs` runs it from there.

pub mod create;
pub mod director;
pub mod entry;
pub mod lifecycle;
mod lookup;
pub mod model;
pub mod organise;
pub mod pairing;
pub mod queries;
pub mod show;
#[cfg(test)]
mod tests;
pub mod view;

use sqlx::query;

use crate::db::{Result, Tx};
use crate::play::Hook;

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::GameEnded { hosted, ref mut settlement } => lifecycle::record_result(tx, hosted, settlement).await,
        Hook::PlayerBanned { player, community } => lifecycle::withdraw_everywhere(tx, player, Some(community)).await,
        Hook::PlayerForgotten { player, .. } => lifecycle::withdraw_everywhere(tx, player, None).await,
        Hook::PlaceLost(place) => {
            let cancel = query! {
                "UPDATE tournaments SET state = 'cancelled' WHERE place_id = ? AND state IN ('open', 'running')",
                place.id
            };
            tx.execute(cancel).await
        }
        Hook::RoomsMerged { kept, absorbed, .. } => {
            tx.execute(query!("UPDATE tournaments SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id)).await
        }
        // Standings are worked out as they are read, and leave annulled games out.
        Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        // A tournament is deleted with its place, before any member is erased.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) => Ok(()),
        Hook::HelpAsked { .. } | Hook::TournamentAdvanced { .. } | Hook::Tidying { .. } => Ok(()),
    }
}
