//! `/tournament list`, `standings` and `export`.

use super::lookup::{find, visible};
use super::model::TournamentPhase;
use super::queries::{self, Listed};
use super::view::{card, export, standings};
use crate::chat::{Message, MessageKind, Post};
use crate::command::{TableFormat, TournamentExport, TournamentStandings};
use crate::play::view::page::Page;
use crate::play::{Context, Result};
use crate::text::say;

const TOURNAMENTS_ON_A_PAGE: usize = 5;

fn is_running(listed: &Listed) -> bool {
    listed.state == TournamentPhase::Running
}

pub async fn all(ctx: &mut Context<'_>, page: Option<usize>) -> Result<Vec<Post>> {
    let mut listed = visible(ctx).await?;
    listed.retain(|listed| listed.state != TournamentPhase::Cancelled);
    let page = Page::new(page, listed.len(), TOURNAMENTS_ON_A_PAGE);
    let mut shown = Vec::new();
    for listed in page.slice(&listed) {
        shown.extend(queries::load(&mut ctx.tx, listed.id).await?);
    }
    Ok(ctx.answer(card::list(ctx.locale, ctx.me.id, &shown, &page)))
}

pub async fn table(ctx: &mut Context<'_>, asked: &TournamentStandings) -> Result<Vec<Post>> {
    let with_id = |id| TournamentStandings { id, page: asked.page }.into();
    let tournament = find(ctx, asked.id, &[&is_running], with_id).await?;
    // Many players press the same button, so each gets a private answer with their own page.
    let private = ctx.was_pressed() || !tournament.is_visible_to(&ctx.public_viewer());
    let locale = if private { ctx.locale } else { ctx.public_locale() };
    let message = match tournament.sheet.round() {
        0 => Message { kind: MessageKind::Plain, ..card::in_locale(locale, &tournament) },
        _ => standings::message(locale, &tournament, ctx.me.id, asked.page),
    };
    Ok(ctx.answer(message.private_if(private)))
}

pub async fn file(ctx: &mut Context<'_>, asked: &TournamentExport) -> Result<Vec<Post>> {
    let with_id = |id| TournamentExport { id, format: asked.format }.into();
    let tournament = find(ctx, asked.id, &[&is_running], with_id).await?;
    let message = export::message(ctx.locale, &tournament, asked.format.unwrap_or(TableFormat::Csv));
    Ok(ctx.answer(message.ok_or_else(|| say!(ctx.locale, "apology"))?))
}
