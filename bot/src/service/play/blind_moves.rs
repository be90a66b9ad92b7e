//! Keeps a move that was sent twice from being played twice.
//!
//! The turn comes straight back when the reply is forced, planned or the computer's. A typed move names no position,
//! so its second copy would then be played on a board that its sender has not seen.

use crate::domain::{Contest, NoticeId, Timestamp};
use crate::service::call::{Call, Result};
use crate::text::say;

/// It is recorded among the ids of requests, which are kept for longer than any message waits to be read.
fn kept_turn_id(contest: &Contest) -> String {
    format!("kept-turn {} {}", contest.id, contest.revision)
}

/// After the caller's move, records it if they are to move again.
pub async fn note_kept_turn(call: &mut Call<'_>, contest: &Contest) -> Result<()> {
    if call.request.sent_at.is_some() && contest.is_running() && contest.waits_for(call.me.id) {
        call.tx.claim_request(call.here.address.network, &kept_turn_id(contest), call.now).await?;
    }
    Ok(())
}

/// When the present position was first shown to the player to move. `None` if it has not been yet.
async fn shown_at(call: &mut Call<'_>, contest: &Contest) -> Result<Option<Timestamp>> {
    if let Some(known) = call.service.boards_shown.get(&(contest.id, contest.revision)) {
        return Ok(known);
    }
    // After a restart, all that is known is when the turn began, and whether its board still waits.
    let seat = contest.seat(contest.game.turn()).place.id;
    let waiting = call.tx.boards_after(NoticeId::default(), contest.id, seat).await?;
    Ok(waiting.is_empty().then_some(contest.changed_at))
}

/// Refuses the caller's second move in a row, unless it was sent after their new board.
pub async fn expect_board_seen(call: &mut Call<'_>, contest: &Contest) -> Result<()> {
    let Some(sent_at) = call.request.sent_at else { return Ok(()) };
    let is_second_in_a_row = match contest.is_against_computer() {
        true => contest.game.moves().len() >= 2,
        false => call.tx.has_request(call.here.address.network, &kept_turn_id(contest)).await?,
    };
    if is_second_in_a_row && shown_at(call, contest).await?.is_none_or(|shown_at| sent_at < shown_at) {
        return Err(say!(call.words, "move-before-board", id = contest.id).into());
    }
    Ok(())
}
