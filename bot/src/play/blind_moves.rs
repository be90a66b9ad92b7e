//! Keeps a move that was sent twice from being played twice.
//!
//! The turn comes straight back when the reply is forced, planned or the computer's. A typed move names no position,
//! so its second copy would then be played on a board that its sender has not seen.

use sqlx::{query, query_scalar};

use super::{Context, Result};
use crate::domain::{HostedGame, PostId, Timestamp};
use crate::outbox;
use crate::text::say;

/// After the caller's move, records that it is their turn again, if it is.
pub async fn note_kept_turn(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    if ctx.request.sent_at.is_some() && hosted.is_running() && hosted.waits_for(ctx.me.id) {
        ctx.tx.execute(query!("UPDATE games SET kept_turn_revision = revision WHERE id = ?", hosted.id)).await?;
    }
    Ok(())
}

/// When the present position was first shown to the player to move. `None` if it has not been yet.
async fn shown_at(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<Option<Timestamp>> {
    if let Some(known) = ctx.service.outbox.boards_shown.get(&(hosted.id, hosted.revision)) {
        return Ok(known);
    }
    // After a restart, all that is known is when the turn began, and whether its board still waits.
    let seat = hosted.seat(hosted.game.turn()).place.id;
    let waiting = outbox::boards_after(&mut ctx.tx, PostId::default(), hosted.id, seat).await?;
    Ok(waiting.is_empty().then_some(hosted.changed_at))
}

/// Refuses the caller's second move in a row, unless it was sent after their new board.
pub async fn ensure_board_seen(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    let Some(sent_at) = ctx.request.sent_at else { return Ok(()) };
    let kept_turn = query_scalar!("SELECT kept_turn_revision FROM games WHERE id = ?", hosted.id);
    let is_second_in_a_row = match hosted.is_against_computer() {
        true => hosted.game.moves().len() >= 2,
        false => kept_turn.fetch_one(ctx.tx.conn()).await? == Some(hosted.revision),
    };
    if is_second_in_a_row && shown_at(ctx, hosted).await?.is_none_or(|shown_at| sent_at < shown_at) {
        return Err(say!(ctx.locale, "move-before-board", id = hosted.id).into());
    }
    Ok(())
}
