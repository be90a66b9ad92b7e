//! `/daily share`: posts a result, with nothing that gives a move away.

use super::queries::{self, FirstTry};
use super::{racing, view};
use crate::chat::{Message, Post};
use crate::domain::Place;
use crate::play::view::buttons;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

/// The caller's finished race of today, or else of yesterday.
async fn latest_finished(ctx: &mut Context<'_>) -> Result<Option<FirstTry>> {
    for day in [ctx.now.day(), ctx.now.day() - 1] {
        if let Some(first) = queries::find(&mut ctx.tx, ctx.me.id, day).await?.filter(|first| first.result.is_some()) {
            return Ok(Some(first));
        }
    }
    Ok(None)
}

/// In a direct chat, the room that a race was asked for in, if there is one. Otherwise here.
pub async fn home_of(ctx: &mut Context<'_>, first: Option<&FirstTry>) -> Result<Place> {
    let room = match first.and_then(|first| first.asked_in).filter(|_| ctx.is_direct()) {
        Some(room) => ctx.tx.place(room).await?,
        None => None,
    };
    Ok(room.unwrap_or_else(|| ctx.here.clone()))
}

pub async fn share(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let Some(mut first) = latest_finished(ctx).await? else {
        return Err(Message::private(say!(locale, "daily-nothing-to-share"))
            .with_buttons([buttons::daily(locale)])
            .into());
    };
    let place = home_of(ctx, Some(&first)).await?;
    if place.id == ctx.here.id {
        ctx.ensure_allowed_channel()?;
        queries::join(&mut ctx.tx, place.community, ctx.me.id).await?;
    }
    if ctx.tx.is_banned(place.community, &ctx.me.user.id).await? {
        return Err(say!(locale, "player-is-banned", me = true, player = String::new()).into());
    }
    if first.shared_in.contains(&place.id) {
        return Err(say!(locale, "daily-already-shared").into());
    }
    first.shared_in.push(place.id);
    queries::save(&mut ctx.tx, ctx.me.id, &first).await?;

    let finish = racing::finish(ctx, first.day, &first.game).await?;
    let player = ctx.tx.member(place.community, ctx.me.id).await?;
    let mut shared = view::shared(Locale::new(place.language), &player, &finish);
    if place.id != ctx.here.id {
        return Ok(
            [ctx.answer(Message::private(say!(locale, "daily-shared"))), vec![Post::new(place, shared)]].concat()
        );
    }
    if ctx.is_direct() {
        shared.text = Text::lines([shared.text, say!(locale, "daily-shared-alone")]);
    }
    Ok(ctx.answer(shared))
}
