//! Tournaments. Commands change a tournament's entries and state, and `director.rs` runs it from there.

pub mod create;
pub mod director;
pub mod edit;
pub mod entry;
pub mod lifecycle;
mod lookup;
pub mod medals;
pub mod model;
mod opening;
mod options;
pub mod organise;
pub mod pairing;
pub mod queries;
pub mod roster;
pub mod schedule;
pub mod show;
#[cfg(test)]
mod tests;
pub mod view;

use sqlx::query;

use self::model::TournamentTask;
use crate::db::{Result, Tx};
use crate::play::{Hook, Service};
use crate::tasks::Job;

pub async fn run(service: &Service, job: &Job) -> Result<()> {
    match job.task()? {
        TournamentTask::Remind(id) => opening::remind_on_time(service, job, id).await,
        TournamentTask::Start(id) => opening::start_on_time(service, job, id).await,
        TournamentTask::Direct(id) => director::direct(service, job, id).await,
        TournamentTask::RewriteCard(id) => director::rewrite_card(service, job, id).await,
    }
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::GameEnded { hosted, ref mut settlement } => lifecycle::record_result(tx, hosted, settlement).await,
        Hook::PlayerBanned { player, community } => lifecycle::withdraw_everywhere(tx, player, Some(community)).await,
        Hook::PlayerForgotten { player, .. } => {
            tx.execute(query!("DELETE FROM removals WHERE player_id = ?", player)).await?;
            lifecycle::withdraw_everywhere(tx, player, None).await
        }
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
        Hook::GameAnnulled(hosted) | Hook::GameRestored(hosted) => medals::note_before_change(tx, hosted).await,
        // A tournament is deleted with its place, before any member is erased.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) => Ok(()),
        Hook::HelpAsked { .. } | Hook::TournamentAdvanced { .. } | Hook::Tidying { .. } => Ok(()),
    }
}
