//! The daily race: everybody plays the same cube against the same computer, and compares their first tries.

pub mod queries;
pub mod racing;
pub mod sharing;
pub mod table;
#[cfg(test)]
mod tests;
pub mod view;

use saisho_rules::Game;
use saisho_rules::cube::Cube;
use sqlx::query;

use crate::db::{Result, Tx};
use crate::domain::{Player, Timestamp};
use crate::play::Hook;
use crate::text::say;

/// Whether `game` is on the cube of a daily race whose result the player can still change.
async fn is_still_to_be_played(tx: &mut Tx, player: &Player, game: &Game, now: Timestamp) -> Result<bool> {
    let is_on_cube_of = |daily: &Game| {
        game.setup().cube.iter().flat_map(Cube::unfoldings).any(|unfolded| daily.setup().cube == Some(unfolded))
    };
    let today = now.day();
    let is_done_today = queries::find(tx, player.id, today).await?.is_some_and(|it| it.result.is_some())
        || queries::was_forgotten(tx, &player.user, today).await?;
    let left_over = racing::left_over(tx, player.id, now).await?;
    Ok(!is_done_today && is_on_cube_of(&queries::opening(tx, today).await?)
        || left_over.is_some_and(|it| is_on_cube_of(&it.game)))
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::HelpAsked { player, game, now, locale, ref mut refusal } => {
            if is_still_to_be_played(tx, player, game, now).await? {
                **refusal = Some(say!(locale, "daily-no-help"));
            }
            Ok(())
        }
        // A community's streak is only a list of days, so it stays.
        Hook::PlayerForgotten { player, user, now, .. } => queries::forget(tx, player, user, now.day()).await,
        Hook::Tidying { now, .. } => tx.execute(query!("DELETE FROM daily_forgotten WHERE day < ?", now.day())).await,
        Hook::RoomsMerged { kept, absorbed, .. } => {
            let players = query! {
                "UPDATE OR IGNORE daily_players SET community_id = ? WHERE community_id = ?",
                kept.community, absorbed.community
            };
            let days = query! {
                "UPDATE OR REPLACE daily_days SET community_id = ? WHERE community_id = ?",
                kept.community, absorbed.community
            };
            let tries = query! {
                "UPDATE daily_tries SET asked_in = ? WHERE asked_in = ?
                     AND player_id IN (SELECT player_id FROM daily_players WHERE community_id = ?)",
                kept.id, absorbed.id, kept.community
            };
            tx.execute_all([players, days, tries]).await
        }
        Hook::CommunityErased(community) => {
            tx.execute(query!("DELETE FROM daily_days WHERE community_id = ?", community)).await
        }
        // A banned player is left out when a table is read.
        Hook::PlayerBanned { .. } => Ok(()),
        // Foreign keys delete these rows with their player or member.
        Hook::MemberErased { .. } | Hook::PlaceLost(_) => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) | Hook::TournamentAdvanced { .. } => {
            Ok(())
        }
    }
}
