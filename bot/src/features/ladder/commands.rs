//! `/ladder`.

use rand::Rng;
use saisho_rules::GameKind;

use super::model::{self, OutOfReach};
use super::view;
use crate::chat::{Message, Post};
use crate::command::{self, LadderChallenge};
use crate::domain::{Event, Occupant, Player, TimeLimit};
use crate::games;
use crate::play::terms::Terms;
use crate::play::{Context, Result, start};
use crate::text::{Text, say};

async fn ladder_message(ctx: &mut Context<'_>, kind: GameKind, page: Option<usize>, remark: Text) -> Result<Message> {
    if ctx.is_direct() {
        return Err(say!(ctx.locale, "club-alone").into());
    }
    let ladder = model::load(&mut ctx.tx, ctx.here.community, kind, ctx.now).await?;
    Ok(view::message(ctx, &ladder, page, remark))
}

pub async fn show(ctx: &mut Context<'_>, game: Option<GameKind>, page: Option<usize>) -> Result<Vec<Post>> {
    let message = ladder_message(ctx, ctx.game_or_default(game), page, Text::default()).await?;
    Ok(ctx.answer(message))
}

pub async fn join(ctx: &mut Context<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    ctx.ensure_not_banned().await?;
    let kind = ctx.game_or_default(game);
    let is_new = model::join(&mut ctx.tx, ctx.here.community, kind, ctx.me.id).await?;
    let message = ladder_message(ctx, kind, None, say!(ctx.locale, "ladder-joined", new = is_new)).await?;
    Ok(ctx.answer(message))
}

pub async fn leave(ctx: &mut Context<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    let kind = ctx.game_or_default(game);
    if !model::leave(&mut ctx.tx, ctx.here.community, Some(kind), ctx.me.id).await? {
        return Err(view::refusal(ctx.locale, kind, OutOfReach::ChallengerNotOnIt, Text::default()).into());
    }
    Ok(ctx.answer(Message::private(say!(ctx.locale, "ladder-left", game = games::name(ctx.locale, kind)))))
}

/// Refuses a game in a channel where the defender would lose on time without seeing it.
async fn ensure_can_read(ctx: &mut Context<'_>, defender: &Player) -> Result<()> {
    // A button tells nothing of the defender's roles, so an earlier game of theirs here has to do.
    let is_named = ctx.request.named.as_ref().is_some_and(|named| named.user.id == defender.user.id);
    if ctx.can_be_read_by(defender, &ctx.here)
        || !is_named && model::has_played_in(&mut ctx.tx, defender.id, &ctx.here).await?
    {
        return Ok(());
    }
    Err(say!(ctx.locale, "ladder-cannot-read", player = Text::name(&defender.user), known = is_named).into())
}

pub async fn challenge(ctx: &mut Context<'_>, asked: &LadderChallenge) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let kind = ctx.game_or_default(asked.game);
    let ladder = model::load(&mut ctx.tx, ctx.here.community, kind, ctx.now).await?;
    let user = ctx.named_user(asked.opponent.as_ref())?;
    if user.is_none() && asked.member.is_none() {
        return Err(ladder_message(ctx, kind, None, say!(locale, "ladder-whom")).await?.into());
    }
    let defender =
        ladder.players.iter().find(|it| Some(it.id) == asked.member || user.is_some_and(|user| user.id == it.user.id));
    let name =
        user.or(defender.map(|player| &player.user)).map_or_else(|| say!(locale, "ladder-that-player"), Text::name);
    let reach = ladder.check_reach(ctx.me.id, defender.map(|player| player.id).unwrap_or_default(), ctx.now);
    let defender =
        reach.and(defender.ok_or(OutOfReach::DefenderNotOnIt)).map_err(|why| view::refusal(locale, kind, why, name))?;
    ctx.ensure_allowed_channel()?;
    ensure_can_read(ctx, defender).await?;

    let mut terms = Terms::preferring_a_race(ctx, &command::Challenge { game: Some(kind), ..Default::default() })?;
    // The defender has not agreed to a time limit and may be asleep, so the game must be a slow one.
    if terms.limit == TimeLimit::NONE || !terms.limit.is_slow() {
        terms.limit = TimeLimit::DEFAULT;
    }
    let players = [ctx.me.clone(), defender.clone()].map(Occupant::Person);
    let mut hosted = terms.settle(ctx)?.between(players, &ctx.here, Some(Event::Ladder), ctx.now);
    if ctx.service.rng().random() {
        hosted.swap_sides();
    }
    start::ensure_room_for(ctx, &hosted).await?;
    ctx.tx.add_game(&mut hosted).await?;
    let boards = start::begin(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    Ok(start::with_thread_notices(&hosted, boards))
}
