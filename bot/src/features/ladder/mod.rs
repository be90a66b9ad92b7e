//! Ladders. A player challenges somebody above them, and takes that place by winning.

pub mod commands;
mod model;
#[cfg(test)]
mod tests;
mod view;

use saisho_rules::{Outcome, Reason};

use crate::db::{Result, Tx};
use crate::domain::{Event, HostedGame, Settlement};
use crate::play::Hook;

/// Decides a ladder game: a challenger who wins climbs, and whoever loses on time leaves the ladder.
async fn settle(tx: &mut Tx, hosted: &HostedGame, settlement: &mut Settlement) -> Result<()> {
    let Some(Outcome::Win(winner, reason)) = hosted.game.outcome() else { return Ok(()) };
    let [winner_id, loser_id] = [winner, winner.opponent()].map(|side| hosted.player_id(side));
    if winner == hosted.challenger {
        settlement.climbed_to = model::climb(tx, hosted, winner_id, loser_id).await?;
    }
    if reason == Reason::Time && model::leave(tx, hosted.community, Some(hosted.game.kind()), loser_id).await? {
        settlement.dropped = Some(winner.opponent());
    }
    Ok(())
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::GameEnded { hosted, ref mut settlement } if hosted.event == Some(Event::Ladder) => {
            settle(tx, hosted, settlement).await
        }
        Hook::PlayerBanned { player, community } => model::leave(tx, community, None, player).await.map(drop),
        Hook::RoomsMerged { kept, absorbed, .. } => model::merge(tx, absorbed.community, kept.community).await,
        // A climb stands, since later challenges were made from the new places.
        Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        // A foreign key deletes a rung with its member.
        Hook::PlayerForgotten { .. } | Hook::MemberErased { .. } | Hook::CommunityErased(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::TournamentAdvanced { .. } | Hook::PlaceLost(_) | Hook::Tidying { .. } => Ok(()),
        Hook::HelpAsked { .. } => Ok(()),
    }
}
