//! `/tournament join` and `/tournament leave`.

use super::lifecycle;
use super::lookup::{find, wrong_state};
use crate::chat::{Message, Post};
use crate::command::{TournamentJoin, TournamentLeave};
use crate::domain::{TournamentId, TournamentPhase};
use crate::service::call::{Call, Result};
use crate::store::Listed;
use crate::text::{Text, say};
use crate::view::club::card;

pub async fn join(call: &mut Call<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let is_open = |it: &Listed| it.state == TournamentPhase::Open;
    let tournament =
        find(call, id, &[&|it| is_open(it) && !it.has_player, &is_open], |id| TournamentJoin { id }.into()).await?;
    let (words, name, most) = (call.words, Text::quote(&tournament.name), *tournament.format().sizes().end());
    if tournament.state != TournamentPhase::Open {
        return Err(wrong_state(call, &tournament).into());
    } else if tournament.has_in_play(call.me.id) {
        return Err(say!(words, "tournament-already-in", name = name).into());
    } else if tournament.players.len() >= most {
        return Err(say!(words, "tournament-full", name = name, most = most).into());
    }
    call.expect_not_banned().await?;
    call.tx.add_entrant(tournament.id, call.me.id).await?;
    lifecycle::note_change(&mut call.tx, &tournament).await?;
    Ok(call.answer(card::joined(words, &tournament)))
}

pub async fn leave(call: &mut Call<'_>, asked: &TournamentLeave) -> Result<Vec<Post>> {
    let is_mine = |it: &Listed| it.has_player && matches!(it.state, TournamentPhase::Open | TournamentPhase::Running);
    let tournament = find(call, asked.id, &[&is_mine], |id| TournamentLeave { id, confirm: None }.into()).await?;
    let (words, name, has_begun) =
        (call.words, Text::quote(&tournament.name), tournament.state == TournamentPhase::Running);
    if !tournament.is_live() {
        return Err(wrong_state(call, &tournament).into());
    } else if !tournament.has_in_play(call.me.id) {
        return Err(say!(words, "tournament-not-in", name = name).into());
    } else if has_begun && !asked.confirm.unwrap_or(!call.was_pressed()) {
        return Ok(call.answer(card::really_leave(words, &tournament)));
    }
    lifecycle::withdraw(&mut call.tx, &tournament, call.me.id).await?;
    Ok(call.answer(Message::private(say!(words, "tournament-left", name = name, begun = has_begun))))
}
