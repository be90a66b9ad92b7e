//! `/tournament start` and `/tournament cancel`, which are for its maker and for admins.

use super::lifecycle;
use super::lookup::{find, wrong_state};
use crate::chat::{Message, Post};
use crate::command::{TournamentCancel, TournamentStart};
use crate::domain::{Tournament, TournamentId, TournamentPhase};
use crate::service::call::{Call, Result};
use crate::store::Listed;
use crate::text::{Text, Words, say};

async fn expect_organiser(call: &mut Call<'_>, tournament: &Tournament) -> Result<()> {
    let community = tournament.place.community;
    if call.request.is_admin && call.here.community == community {
        return Ok(());
    } else if call.tx.is_banned(community, &call.me.user.id).await? {
        return Err(say!(call.words, "player-is-banned", me = true, player = Text::default()).into());
    }
    match tournament.maker == call.me.id {
        true => Ok(()),
        false => Err(say!(call.words, "tournament-not-yours", name = Text::quote(&tournament.name)).into()),
    }
}

pub async fn start(call: &mut Call<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let (me, is_admin) = (call.me.id, call.request.is_admin);
    let is_open = |it: &Listed| it.state == TournamentPhase::Open;
    let may_start = |it: &Listed| is_open(it) && (is_admin || it.maker == me);
    let mut tournament = find(call, id, &[&may_start, &is_open], |id| TournamentStart { id }.into()).await?;
    let (words, name, count) = (call.words, Text::quote(&tournament.name), tournament.players.len());
    if tournament.state != TournamentPhase::Open {
        return Err(wrong_state(call, &tournament).into());
    }
    expect_organiser(call, &tournament).await?;
    if !tournament.has_enough_players() {
        let least = *tournament.format().sizes().start();
        return Err(say!(words, "tournament-too-few", name = name, count = count, least = least).into());
    }
    lifecycle::start(call.service, &mut call.tx, &mut tournament).await?;
    let mut posts = call.answer(Message::private(say!(words, "tournament-starting", name = name, count = count)));
    posts.extend(lifecycle::open_next(&mut call.tx, &tournament, call.now).await?);
    Ok(posts)
}

pub async fn cancel(call: &mut Call<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let (me, is_admin) = (call.me.id, call.request.is_admin);
    let is_live = |it: &Listed| matches!(it.state, TournamentPhase::Open | TournamentPhase::Running);
    let may_cancel = |it: &Listed| is_live(it) && (is_admin || it.maker == me);
    let mut tournament = find(call, id, &[&may_cancel, &is_live], |id| TournamentCancel { id }.into()).await?;
    if !tournament.is_live() {
        return Err(wrong_state(call, &tournament).into());
    }
    expect_organiser(call, &tournament).await?;
    let has_begun = tournament.state == TournamentPhase::Running;
    lifecycle::set_state(&mut call.tx, &mut tournament, TournamentPhase::Cancelled).await?;
    let (name, player) = (Text::quote(&tournament.name), Text::quote(&call.me.user.name));
    let news = |words: Words| {
        say!(words, "tournament-cancelled", name = name.clone(), player = player.clone(), begun = has_begun)
    };
    let mut posts =
        vec![Post::new(tournament.place.clone(), Message::public(news(Words::new(tournament.place.language))))];
    if tournament.place.id != call.here.id {
        posts.extend(call.answer(Message::private(news(call.words))));
    }
    Ok(posts)
}
