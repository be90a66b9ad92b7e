//! `/tournament add` and `/tournament remove`.

use sqlx::query;

use super::lookup::wrong_state;
use super::model::{Tournament, TournamentPhase};
use super::organise::{announce, find_own};
use super::queries::Listed;
use super::view::panel;
use super::view::words::ping;
use super::{entry, lifecycle};
use crate::chat::Post;
use crate::command::{PlayerName, TournamentAdd, TournamentRemove};
use crate::domain::{Player, PlayerId};
use crate::play::view::audience::player_name;
use crate::play::{Context, Failure, Result};
use crate::text::{Locale, Text, say};

/// The player whom a command names, or whose id a button carries.
async fn named(ctx: &mut Context<'_>, name: Option<&PlayerName>, member: Option<PlayerId>) -> Result<Player> {
    if let Some(user) = ctx.named_user(name)? {
        if user.is_bot || ctx.request.names_the_bot() {
            return Err(say!(ctx.locale, "tournament-no-bots").into());
        }
        return Ok(ctx.tx.find_or_add_player(&ctx.here, user).await?);
    }
    let id = member.ok_or_else(|| say!(ctx.locale, "tournament-whom"))?;
    // Anybody can type an id, so it must be that of a player of this community.
    let is_here = query!("SELECT name FROM members WHERE community_id = ? AND player_id = ?", ctx.here.community, id);
    is_here.fetch_optional(ctx.tx.conn()).await?.ok_or_else(|| say!(ctx.locale, "tournament-whom"))?;
    Ok(ctx.tx.member(ctx.here.community, id).await?)
}

pub async fn add(ctx: &mut Context<'_>, asked: &TournamentAdd) -> Result<Vec<Post>> {
    let player = named(ctx, asked.player.as_ref(), asked.member).await?;
    let live = entry::live(ctx).await?;
    let joinable = entry::joinable(ctx, &live, player.id).await?;
    let fits = |it: &Listed| joinable.contains(&it.id) || joinable.is_empty() && it.is_live();
    let with_id = |id| TournamentAdd { id, player: None, member: Some(player.id) }.into();
    let mut tournament = match find_own(ctx, asked.id, &fits, with_id).await {
        // Its buttons carry the id of a player who may be new, and a refusal would undo their record.
        Err(Failure::Refused(which)) if !which.controls.is_empty() => return Ok(ctx.answer(*which)),
        found => found?,
    };
    if !player.settings.takes_challenges() && player.id != ctx.me.id {
        return Err(say!(ctx.locale, "tournament-add-unwanted", player = player_name(ctx.locale, &player)).into());
    }
    if player.id != ctx.me.id && !ctx.can_be_read_by(&player, &tournament.place) {
        let player = player_name(ctx.locale, &player);
        let known = ctx.request.named.is_some();
        return Err(
            say!(ctx.locale, "tournament-add-cannot-read", player = player, id = tournament.id, known = known).into()
        );
    }
    entry::admit(ctx, &tournament, &player).await?;
    let round = tournament.sheet.round();
    tournament.players.push(player.clone());
    let organiser = Text::name(&ctx.me.user);
    let line = |locale: Locale| {
        let added = say!(
            locale,
            "tournament-added",
            organiser = organiser.clone(),
            player = ping(locale, &player),
            name = tournament.title(),
            id = tournament.id,
            next = if round > 0 { round + 1 } else { 0 }
        );
        vec![added]
    };
    announce(ctx, &tournament, line).await
}

fn ensure_in(ctx: &Context<'_>, tournament: &Tournament, player: &Player) -> Result<()> {
    // A no-show is out already, but can still be kept from coming back.
    match tournament.seed_of(player.id) {
        _ if !tournament.is_live() => Err(wrong_state(ctx, tournament).into()),
        Some(_) => Ok(()),
        None => {
            let player = player_name(ctx.locale, player);
            Err(say!(ctx.locale, "tournament-other-not-in", player = player, name = tournament.title()).into())
        }
    }
}

pub async fn remove(ctx: &mut Context<'_>, asked: &TournamentRemove) -> Result<Vec<Post>> {
    let player = named(ctx, asked.player.as_ref(), asked.member).await?;
    let mut theirs = entry::live(ctx).await?;
    theirs.retain(|tournament| tournament.seed_of(player.id).is_some());
    let fits = |it: &Listed| theirs.iter().any(|theirs| theirs.id == it.id) || theirs.is_empty() && it.is_live();
    let with_id = |id| TournamentRemove { id, member: Some(player.id), ..TournamentRemove::default() }.into();
    let tournament = find_own(ctx, asked.id, &fits, with_id).await?;
    ensure_in(ctx, &tournament, &player)?;
    let has_begun = tournament.state == TournamentPhase::Running;
    if has_begun && !asked.confirm.unwrap_or(!ctx.was_pressed()) {
        return Ok(ctx.answer(panel::confirm_removal(ctx.locale, &tournament, &player)));
    }
    lifecycle::withdraw(&mut ctx.tx, &tournament, player.id).await?;
    ctx.tx.execute(query!("REPLACE INTO removals VALUES (?, ?)", tournament.id, player.id)).await?;
    let organiser = Text::name(&ctx.me.user);
    let line = |locale: Locale| {
        vec![say!(
            locale,
            "tournament-removed",
            organiser = organiser.clone(),
            player = ping(locale, &player),
            name = tournament.title()
        )]
    };
    announce(ctx, &tournament, line).await
}
