//! Moves a running game out of a place that is lost to it. Otherwise whoever is losing could end the game, or stop
//! their clock, by deleting or locking a thread of their own.

use saisho_rules::Side;

use crate::chat::Post;
use crate::domain::{Contest, Event, Place, Timestamp};
use crate::store::{Result, Tx};
use crate::view::audience::announce;
use crate::view::board::{self, Occasion};

/// Whether a game leaves a place where the bot may not post. One that two players chose to play in a server's
/// channel waits there with its clock stopped, since only the server's admins can shut the bot out of that.
pub fn leaves_when_shut_out(contest: &Contest, place: &Place) -> bool {
    let is_one_players_choice = contest.places().count() > 1 || contest.event == Some(Event::Ladder);
    let has_result = contest.counts() || contest.event.is_some();
    contest.is_running() && has_result && (is_one_players_choice || place.address.parent.is_some())
}

/// The seats in a public thread go to its channel. Any others go to their players' direct messages, since no
/// other place is known to have the same readers. Returns the boards for the new places.
pub async fn move_out(tx: &mut Tx, contest: &mut Contest, lost: &Place, now: Timestamp) -> Result<Vec<Post>> {
    if contest.seat(contest.game.turn()).place.id == lost.id
        && let Some(since) = tx.blocked_since(lost.id).await?
    {
        contest.set_alarms(contest.alarms().paused(since.max(contest.changed_at), now));
    }
    let mut new_places = Vec::new();
    for side in Side::BOTH {
        // The computer's seat goes with its opponent's.
        let player = contest.player(side).or(contest.player(side.opponent()));
        let Some(player) = player.filter(|_| contest.seat(side).place.id == lost.id) else { continue };
        let channel = lost.address.of_parent().filter(|_| !lost.is_private);
        let place = tx.find_or_add_place(&channel.unwrap_or_else(|| lost.address.inbox_of(&player.user.id))).await?;
        new_places.push(place.id);
        contest.seats[side.index()].place = place;
    }
    tx.forget_posts(contest.id, lost.id).await?;
    tx.save_seats(contest).await?;
    tx.save_progress(contest).await?;
    let mut boards = announce(contest, |audience| board::message(audience, Occasion::Relocated));
    boards.retain(|board| new_places.contains(&board.place.id));
    Ok(boards)
}
