//! Moves a running game out of a place where the bot can no longer post. Otherwise whoever is losing could end the
//! game, or stop their clock, by deleting or locking a thread of their own.

use saisho_rules::Side;
use sqlx::query;

use super::view::audience::announce;
use super::view::board::{self, Occasion};
use crate::chat::Post;
use crate::db::{Result, Tx};
use crate::domain::{Event, HostedGame, Place, Timestamp};

/// Whether a game leaves a place where the bot may not post. One that two players chose to play in a server's
/// channel waits there with its clock stopped, since only the server's admins can shut the bot out of that.
pub fn moves_when_forbidden(hosted: &HostedGame, place: &Place) -> bool {
    let is_one_players_choice = hosted.places().count() > 1 || hosted.event == Some(Event::Ladder);
    let has_result = hosted.counts() || hosted.event.is_some();
    hosted.is_running() && has_result && (is_one_players_choice || place.address.parent.is_some())
}

/// The seats in a public thread go to its channel. Any others go to their players' direct messages, since no
/// other place is known to have the same readers. Returns the boards for the new places.
pub async fn move_out(tx: &mut Tx, hosted: &mut HostedGame, lost: &Place, now: Timestamp) -> Result<Vec<Post>> {
    if hosted.seat(hosted.game.turn()).place.id == lost.id
        && let Some(since) = tx.blocked_since(lost.id).await?
    {
        hosted.set_alarms(hosted.alarms().paused(since.max(hosted.changed_at), now));
    }
    let mut new_places = Vec::new();
    for side in Side::BOTH {
        // The computer's seat goes with its opponent's.
        let player = hosted.player(side).or(hosted.player(side.opponent()));
        let Some(player) = player.filter(|_| hosted.seat(side).place.id == lost.id) else { continue };
        let channel = lost.address.of_parent().filter(|_| !lost.is_private);
        let place = tx.find_or_add_place(&channel.unwrap_or_else(|| lost.address.inbox_of(&player.user.id))).await?;
        new_places.push(place.id);
        hosted.seats[side.index()].place = place;
    }
    // What the game has shown there, and what waits to be shown there, is of no more use.
    tx.execute_all([
        query!("UPDATE seats SET board = NULL, card = NULL WHERE game_id = ? AND +place_id = ?", hosted.id, lost.id),
        query!("DELETE FROM outbox WHERE game_id = ? AND +place_id = ?", hosted.id, lost.id),
    ])
    .await?;
    tx.save_seats(hosted).await?;
    tx.save_progress(hosted).await?;
    let mut boards = announce(hosted, |audience| board::message(audience, Occasion::Relocated));
    boards.retain(|board| new_places.contains(&board.place.id));
    Ok(boards)
}
