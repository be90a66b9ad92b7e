//! `/accept`, `/decline` and `/join`.

use sqlx::query_scalar;

use super::lookup::prefer;
use super::start::start;
use super::view::audience::name_of;
use super::view::cards;
use super::{Context, Result, offers, posted_cards, turn};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{HostedGame, OfferKind, Phase, Resolution};
use crate::text::{fold, say};

/// Finds the challenge, or the game with an offer, that is being answered. One addressed to the caller is preferred.
async fn find(ctx: &mut Context<'_>, command: &Command, offer: Option<OfferKind>) -> Result<HostedGame> {
    let me = ctx.me.id;
    let hosted = match command.game_id() {
        Some(id) => ctx.game_by_id(id).await?,
        None => {
            let mut found = ctx.my_games_here().await?;
            if matches!(command, Command::Accept(_)) {
                let open = ctx.tx.live_games_seating(None, ctx.here.id).await?;
                found.extend(open.into_iter().filter(|open| open.side_of(me).is_none() && open.code().is_none()));
            }
            found.retain(|hosted| hosted.asker().is_some());
            prefer(&mut found, |hosted| hosted.asks(me));
            prefer(&mut found, |hosted| hosted.side_of(me).is_none());
            ctx.one_or_ask(command, found, say!(ctx.locale, "no-challenge"))?
        }
    };
    // A challenge's old button must not answer an offer made later in its game.
    let means_offer = offer.is_some() || hosted.offer().is_some() && !ctx.was_pressed();
    ctx.ensure_phase(&hosted, if means_offer { Phase::Running } else { Phase::Offered })?;
    let invited = hosted.challenger.opponent();
    let is_reserved = hosted.player(invited).is_some() || hosted.code().is_some();
    if !means_offer && is_reserved && hosted.side_of(me).is_none() {
        return Err(say!(ctx.locale, "challenge-not-yours", opponent = name_of(ctx.locale, &hosted, invited)).into());
    }
    Ok(hosted)
}

fn refuse_own(ctx: &Context<'_>, hosted: &HostedGame) -> Result<()> {
    match hosted.side_of(ctx.me.id) == Some(hosted.challenger) {
        true => Err(say!(ctx.locale, "accept-own", opponent = ctx.opponent_in(hosted)).into()),
        false => Ok(()),
    }
}

/// `offer` is the kind of offer that a button was made for.
pub async fn accept(ctx: &mut Context<'_>, command: &Command, offer: Option<OfferKind>) -> Result<Vec<Post>> {
    let hosted = find(ctx, command, offer).await?;
    if hosted.is_running() {
        return offers::accept(ctx, hosted, offer).await;
    }
    refuse_own(ctx, &hosted)?;
    start(ctx, hosted).await
}

pub async fn join(ctx: &mut Context<'_>, typed_code: &str) -> Result<Vec<Post>> {
    ctx.ensure_allowed_channel()?;
    let code: String = fold(typed_code).to_uppercase().chars().filter(char::is_ascii_alphanumeric).collect();
    // Checked here too, since the invitation is cancelled only while its maker's network is up.
    let is_open = |hosted: &HostedGame| hosted.alarms().deadline.is_some_and(|expiry| ctx.now < expiry);
    let ids = query_scalar!(r#"SELECT id AS "id!" FROM games WHERE code = ?"#, code).fetch_all(ctx.tx.conn()).await?;
    let mut hosted =
        ctx.tx.hosted_games(ids).await?.pop().filter(is_open).ok_or_else(|| say!(ctx.locale, "no-such-code"))?;
    refuse_own(ctx, &hosted)?;
    hosted.invited_seat_mut().place = ctx.here.clone();
    start(ctx, hosted).await
}

pub async fn decline(ctx: &mut Context<'_>, command: &Command, offer: Option<OfferKind>) -> Result<Vec<Post>> {
    let mut hosted = find(ctx, command, offer).await?;
    if hosted.is_running() {
        return offers::decline(ctx, hosted, offer).await;
    }
    let Some(my_side) = hosted.side_of(ctx.me.id) else {
        return Err(say!(ctx.locale, "decline-open", challenger = ctx.opponent_in(&hosted)).into());
    };
    let resolution = if my_side == hosted.challenger { Resolution::Withdrawn } else { Resolution::Declined };
    posted_cards::close(&mut ctx.tx, &mut hosted, resolution).await?;
    turn::cancel(&mut ctx.tx, &mut hosted, ctx.now).await?;
    Ok(ctx.announce(&hosted, |audience| cards::challenge_declined(audience, my_side)))
}
