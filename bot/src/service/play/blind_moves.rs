//! Keeps a move that was sent twice from being played twice.
//!
//! The turn comes straight back when the reply is forced, planned or the computer's. A typed move names no position,
//! so its second copy would then be played on a board that its sender has not seen.

use crate::domain::{HostedGame, NoticeId, Timestamp};
use crate::service::context::{Context, Result};
use crate::text::say;

/// It is recorded among the ids of requests, which are kept for longer than any message waits to be read.
fn kept_turn_id(hosted: &HostedGame) -> String {
    format!("kept-turn {} {}", hosted.id, hosted.revision)
}

/// After the caller's move, records it if they are to move again.
pub async fn note_kept_turn(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    if ctx.request.sent_at.is_some() && hosted.is_running() && hosted.waits_for(ctx.me.id) {
        ctx.tx.claim_request(ctx.here.address.network, &kept_turn_id(hosted), ctx.now).await?;
    }
    Ok(())
}

/// When the present position was first shown to the player to move. `None` if it has not been yet.
async fn shown_at(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<Option<Timestamp>> {
    if let Some(known) = ctx.service.boards_shown.get(&(hosted.id, hosted.revision)) {
        return Ok(known);
    }
    // After a restart, all that is known is when the turn began, and whether its board still waits.
    let seat = hosted.seat(hosted.game.turn()).place.id;
    let waiting = ctx.tx.boards_after(NoticeId::default(), hosted.id, seat).await?;
    Ok(waiting.is_empty().then_some(hosted.changed_at))
}

/// Refuses the caller's second move in a row, unless it was sent after their new board.
pub async fn expect_board_seen(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    let Some(sent_at) = ctx.request.sent_at else { return Ok(()) };
    let is_second_in_a_row = match hosted.is_against_computer() {
        true => hosted.game.moves().len() >= 2,
        false => ctx.tx.has_request(ctx.here.address.network, &kept_turn_id(hosted)).await?,
    };
    if is_second_in_a_row && shown_at(ctx, hosted).await?.is_none_or(|shown_at| sent_at < shown_at) {
        return Err(say!(ctx.locale, "move-before-board", id = hosted.id).into());
    }
    Ok(())
}
