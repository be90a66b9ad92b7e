//! `/ladder`.

use rand::Rng;
use saisho_rules::GameKind;

use crate::chat::{Message, Post};
use crate::command::{self, LadderChallenge};
use crate::domain::{Event, Occupant, OutOfReach, TimeLimit};
use crate::games;
use crate::service::context::{Context, Result};
use crate::service::play::start;
use crate::service::play::terms::Terms;
use crate::text::{Text, say};
use crate::view::club::ladder::{self, Reader};

async fn shown(ctx: &mut Context<'_>, kind: GameKind, page: Option<usize>, remark: Text) -> Result<Message> {
    if ctx.request.is_direct {
        return Err(say!(ctx.locale, "club-alone").into());
    }
    let ladder = ctx.tx.ladder(ctx.here.community, kind, ctx.now).await?;
    let reader = Reader { player: ctx.me.id, now: ctx.now, has_buttons: ctx.request.capabilities.buttons };
    Ok(ladder::message(ctx.locale, &ladder, &reader, page, remark))
}

pub async fn show(ctx: &mut Context<'_>, game: Option<GameKind>, page: Option<usize>) -> Result<Vec<Post>> {
    let message = shown(ctx, ctx.game_or_usual(game), page, Text::default()).await?;
    Ok(ctx.answer(message))
}

pub async fn join(ctx: &mut Context<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    ctx.expect_not_banned().await?;
    let kind = ctx.game_or_usual(game);
    let is_new = ctx.tx.join_ladder(ctx.here.community, kind, ctx.me.id).await?;
    let message = shown(ctx, kind, None, say!(ctx.locale, "ladder-joined", new = is_new)).await?;
    Ok(ctx.answer(message))
}

pub async fn leave(ctx: &mut Context<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    let kind = ctx.game_or_usual(game);
    let game = games::name(ctx.locale, kind);
    match ctx.tx.leave_ladder(ctx.here.community, Some(kind), ctx.me.id).await? {
        true => Ok(ctx.answer(Message::private(say!(ctx.locale, "ladder-left", game = game)))),
        false => Err(ladder::refusal(ctx.locale, kind, OutOfReach::ChallengerNotOnIt, Text::default()).into()),
    }
}

pub async fn challenge(ctx: &mut Context<'_>, asked: &LadderChallenge) -> Result<Vec<Post>> {
    let (locale, kind) = (ctx.locale, ctx.game_or_usual(asked.game));
    let ladder = ctx.tx.ladder(ctx.here.community, kind, ctx.now).await?;
    let user = ctx.named_user(asked.opponent.as_ref())?;
    if user.is_none() && asked.member.is_none() {
        return Err(shown(ctx, kind, None, say!(locale, "ladder-whom")).await?.into());
    }
    let defender =
        ladder.players.iter().find(|it| Some(it.id) == asked.member || user.is_some_and(|user| user.id == it.user.id));
    let name = user
        .or(defender.map(|player| &player.user))
        .map_or_else(|| say!(locale, "ladder-that-player"), |user| Text::quote(&user.name));
    let reach = ladder.check_reach(ctx.me.id, defender.map(|player| player.id).unwrap_or_default(), ctx.now);
    let defender = reach
        .and(defender.ok_or(OutOfReach::DefenderNotOnIt))
        .map_err(|why| ladder::refusal(locale, kind, why, name))?;
    ctx.expect_allowed_channel()?;

    let mut terms = Terms::preferring_a_race(ctx, &command::Challenge { game: Some(kind), ..Default::default() })?;
    // The defender has agreed to no time, and may be asleep.
    if terms.limit == TimeLimit::NONE || !terms.limit.is_slow() {
        terms.limit = TimeLimit::USUAL;
    }
    let players = [ctx.me.clone(), defender.clone()].map(Occupant::Person);
    let mut hosted = terms.for_event(ctx)?.between(players, &ctx.here, Some(Event::Ladder), ctx.now);
    if ctx.service.chance().random() {
        hosted.swap_sides();
    }
    start::expect_room_for(ctx, &hosted).await?;
    ctx.tx.add_game(&mut hosted).await?;
    let boards = start::begin(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    Ok(start::with_word_of_threads(&hosted, boards))
}
