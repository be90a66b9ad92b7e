//! `/tournament join` and `/tournament leave`.

use sqlx::query;

use super::lifecycle;
use super::lookup::{find, wrong_state};
use super::model::TournamentPhase;
use super::queries::Listed;
use super::view::card;
use crate::chat::{Message, Post};
use crate::command::{TournamentJoin, TournamentLeave};
use crate::domain::TournamentId;
use crate::play::{Context, Result};
use crate::text::say;

pub async fn join(ctx: &mut Context<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let is_open = |it: &Listed| it.state == TournamentPhase::Open;
    let tournament =
        find(ctx, id, &[&|it| is_open(it) && !it.includes_caller(), &is_open], |id| TournamentJoin { id }.into())
            .await?;
    let most = *tournament.format().sizes().end();
    if tournament.state != TournamentPhase::Open {
        return Err(wrong_state(ctx, &tournament).into());
    } else if tournament.is_entered(ctx.me.id) {
        return Err(say!(ctx.locale, "tournament-already-in", name = tournament.title()).into());
    } else if tournament.players.len() >= most {
        return Err(say!(ctx.locale, "tournament-full", name = tournament.title(), most = most).into());
    }
    ctx.ensure_not_banned().await?;
    let enter = query! {
        "INSERT INTO entrants (tournament_id, player_id, seed)
         SELECT ?1, ?2, coalesce(max(seed) + 1, 0) FROM entrants WHERE tournament_id = ?1",
        tournament.id, ctx.me.id
    };
    ctx.tx.execute(enter).await?;
    lifecycle::note_change(&mut ctx.tx, &tournament).await?;
    Ok(ctx.answer(card::joined(ctx.locale, &tournament)))
}

pub async fn leave(ctx: &mut Context<'_>, asked: &TournamentLeave) -> Result<Vec<Post>> {
    let is_mine = |it: &Listed| it.includes_caller() && it.is_live();
    let tournament = find(ctx, asked.id, &[&is_mine], |id| TournamentLeave { id, confirm: None }.into()).await?;
    let has_begun = tournament.state == TournamentPhase::Running;
    if !tournament.is_live() {
        return Err(wrong_state(ctx, &tournament).into());
    } else if !tournament.is_entered(ctx.me.id) {
        return Err(say!(ctx.locale, "tournament-not-in", name = tournament.title()).into());
    } else if has_begun && !asked.confirm.unwrap_or(!ctx.was_pressed()) {
        return Ok(ctx.answer(card::confirm_leave(ctx.locale, &tournament)));
    }
    lifecycle::withdraw(&mut ctx.tx, &tournament, ctx.me.id).await?;
    Ok(ctx.answer(Message::private(say!(ctx.locale, "tournament-left", name = tournament.title(), begun = has_begun))))
}
