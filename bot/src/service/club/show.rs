//! `/tournament list`, `standings` and `export`.

use super::lookup::{find, visible};
use crate::chat::{Message, Post};
use crate::command::{TableFormat, TournamentExport, TournamentStandings};
use crate::domain::TournamentPhase;
use crate::service::call::{Call, Result};
use crate::store::Listed;
use crate::text::say;
use crate::view::club::{card, export, list, standings};
use crate::view::page::Page;

const TOURNAMENTS_ON_A_PAGE: usize = 5;

fn is_running(listed: &Listed) -> bool {
    listed.state == TournamentPhase::Running
}

pub async fn all(call: &mut Call<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let mut listed = visible(call).await?;
    listed.retain(|listed| listed.state != TournamentPhase::Cancelled);
    let (page, mut shown) = (Page::new(page, listed.len(), TOURNAMENTS_ON_A_PAGE), Vec::new());
    for listed in page.slice(&listed) {
        shown.extend(call.tx.tournament(listed.id).await?);
    }
    Ok(call.answer(list::message(call.words, call.me.id, &shown, &page)))
}

pub async fn table(call: &mut Call<'_>, asked: &TournamentStandings) -> Result<Vec<Post>> {
    let naming = |id| TournamentStandings { id, page: asked.page }.into();
    let tournament = find(call, asked.id, &[&is_running], naming).await?;
    // Many press the button under one announcement, and each wants their own page.
    let private = call.was_pressed() || !call.public_viewer().may_see_tournament(&tournament);
    let words = if private { call.words } else { call.public_words() };
    let message = match tournament.sheet.round() {
        0 => Message { card_of: None, ..card::in_words(words, &tournament) },
        _ => standings::message(words, &tournament, call.me.id, asked.page),
    };
    Ok(call.answer(Message { private, ..message }))
}

pub async fn file(call: &mut Call<'_>, asked: &TournamentExport) -> Result<Vec<Post>> {
    let naming = |id| TournamentExport { id, format: asked.format }.into();
    let tournament = find(call, asked.id, &[&is_running], naming).await?;
    let message = export::message(call.words, &tournament, asked.format.unwrap_or(TableFormat::Csv));
    Ok(call.answer(message.ok_or_else(|| say!(call.words, "apology"))?))
}
