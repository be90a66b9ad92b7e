//! `/ladder`.

use rand::Rng;
use saisho_rules::GameKind;

use crate::chat::{Message, Post};
use crate::command::{self, LadderChallenge};
use crate::domain::{Event, Occupant, OutOfReach, TimeLimit};
use crate::games;
use crate::service::call::{Call, Result};
use crate::service::play::start;
use crate::service::play::terms::Terms;
use crate::text::{Text, say};
use crate::view::club::ladder::{self, Reader};

async fn shown(call: &mut Call<'_>, kind: GameKind, page: Option<usize>, remark: Text) -> Result<Message> {
    if call.request.is_direct {
        return Err(say!(call.words, "club-alone").into());
    }
    let ladder = call.tx.ladder(call.here.community, kind, call.now).await?;
    let reader = Reader { player: call.me.id, now: call.now, has_buttons: call.request.capabilities.buttons };
    Ok(ladder::message(call.words, &ladder, &reader, page, remark))
}

pub async fn show(call: &mut Call<'_>, game: Option<GameKind>, page: Option<usize>) -> Result<Vec<Post>> {
    let message = shown(call, call.game_or_usual(game), page, Text::default()).await?;
    Ok(call.answer(message))
}

pub async fn join(call: &mut Call<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    call.expect_not_banned().await?;
    let kind = call.game_or_usual(game);
    let is_new = call.tx.join_ladder(call.here.community, kind, call.me.id).await?;
    let message = shown(call, kind, None, say!(call.words, "ladder-joined", new = is_new)).await?;
    Ok(call.answer(message))
}

pub async fn leave(call: &mut Call<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    let kind = call.game_or_usual(game);
    let game = games::name(call.words, kind);
    match call.tx.leave_ladder(call.here.community, Some(kind), call.me.id).await? {
        true => Ok(call.answer(Message::private(say!(call.words, "ladder-left", game = game)))),
        false => Err(ladder::refusal(call.words, kind, OutOfReach::ChallengerNotOnIt, Text::default()).into()),
    }
}

pub async fn challenge(call: &mut Call<'_>, asked: &LadderChallenge) -> Result<Vec<Post>> {
    let (words, kind) = (call.words, call.game_or_usual(asked.game));
    let ladder = call.tx.ladder(call.here.community, kind, call.now).await?;
    let user = call.named_user(asked.opponent.as_ref())?;
    if user.is_none() && asked.member.is_none() {
        return Err(shown(call, kind, None, say!(words, "ladder-whom")).await?.into());
    }
    let defender =
        ladder.players.iter().find(|it| Some(it.id) == asked.member || user.is_some_and(|user| user.id == it.user.id));
    let name = user
        .or(defender.map(|player| &player.user))
        .map_or_else(|| say!(words, "ladder-that-player"), |user| Text::quote(&user.name));
    let reach = ladder.check_reach(call.me.id, defender.map(|player| player.id).unwrap_or_default(), call.now);
    let defender = reach
        .and(defender.ok_or(OutOfReach::DefenderNotOnIt))
        .map_err(|why| ladder::refusal(words, kind, why, name))?;
    call.expect_allowed_channel()?;

    let mut terms = Terms::preferring_a_race(call, &command::Challenge { game: Some(kind), ..Default::default() })?;
    // The defender has agreed to no time, and may be asleep.
    if terms.limit == TimeLimit::NONE || !terms.limit.is_slow() {
        terms.limit = TimeLimit::USUAL;
    }
    let players = [call.me.clone(), defender.clone()].map(Occupant::Person);
    let mut contest = terms.for_event(call)?.between(players, &call.here, Some(Event::Ladder), call.now);
    if call.service.chance().random() {
        contest.swap_sides();
    }
    start::expect_room_for(call, &contest).await?;
    call.tx.add_contest(&mut contest).await?;
    let boards = start::begin(call.service, &mut call.tx, &mut contest, call.now).await?;
    Ok(start::with_word_of_threads(&contest, boards))
}
