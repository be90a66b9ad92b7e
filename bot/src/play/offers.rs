//! Draws and takebacks, which need the opponent's consent and lapse on the next move.

use saisho_rules::{Outcome, Reason, Side};

use super::view::board::{self, Occasion};
use super::view::cards;
use super::{Context, Result, plan, posted_cards, turn};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{HostedGame, Offer, OfferKind, Resolution, record};
use crate::text::say;

pub async fn propose(ctx: &mut Context<'_>, command: &Command, kind: OfferKind) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let (mut hosted, side) = ctx.my_running_game(command).await?;
    ctx.ensure_current(&hosted)?;
    if kind == OfferKind::Takeback && !hosted.allows_takebacks() {
        return Err(say!(locale, "takeback-in-tournament", id = hosted.id).into());
    }
    let offer = Offer { kind, by: side };
    if hosted.is_against_computer() {
        return match kind {
            OfferKind::Draw => Err(say!(locale, "computer-plays-on").into()),
            OfferKind::Takeback => grant(ctx, hosted, offer).await,
        };
    }
    match hosted.offer() {
        // Both players have now asked for a draw.
        Some(theirs @ Offer { kind: OfferKind::Draw, by }) if kind == OfferKind::Draw && by != side => {
            return grant(ctx, hosted, theirs).await;
        }
        Some(pending) if pending == offer => {
            return Err(say!(locale, "offer-already-made", opponent = ctx.opponent_in(&hosted)).into());
        }
        Some(pending) if pending.by != side => {
            return Err(say!(locale, "offer-unanswered", opponent = ctx.opponent_in(&hosted)).into());
        }
        _ => {}
    }
    if kind == OfferKind::Takeback && !hosted.has_moved(side) {
        return Err(say!(locale, "nothing-to-take-back").into());
    }
    posted_cards::close(&mut ctx.tx, &mut hosted, Resolution::Withdrawn).await?;
    hosted.set_offer(Some(offer));
    ctx.tx.save_progress(&hosted).await?;
    Ok(ctx.announce(&hosted, |audience| cards::offer(audience, offer)))
}

/// The offer that is being answered, and the caller's side. A button answers only the offer that it was made for.
fn answered(ctx: &Context<'_>, hosted: &HostedGame, kind: Option<OfferKind>) -> Result<(Offer, Side)> {
    let side = ctx.my_side(hosted)?;
    let is_meant = |offer: &Offer| kind.is_none_or(|kind| kind == offer.kind) && !ctx.is_stale(hosted.revision);
    let offer = hosted.offer().filter(is_meant).ok_or_else(|| say!(ctx.locale, "offer-lapsed", id = hosted.id))?;
    Ok((offer, side))
}

pub async fn accept(ctx: &mut Context<'_>, hosted: HostedGame, kind: Option<OfferKind>) -> Result<Vec<Post>> {
    match answered(ctx, &hosted, kind)? {
        (offer, side) if offer.by == side => {
            Err(say!(ctx.locale, "offer-own", opponent = ctx.opponent_in(&hosted)).into())
        }
        (offer, _) => grant(ctx, hosted, offer).await,
    }
}

async fn grant(ctx: &mut Context<'_>, mut hosted: HostedGame, offer: Offer) -> Result<Vec<Post>> {
    ctx.ensure_in_time(&hosted).await?;
    posted_cards::close(&mut ctx.tx, &mut hosted, Resolution::Accepted).await?;
    let occasion = match offer.kind {
        OfferKind::Draw => {
            hosted.game.conclude(Outcome::Draw(Reason::Agreement));
            Occasion::Concluded { tell: offer.by }
        }
        OfferKind::Takeback => {
            ctx.charge_clock(&mut hosted).await?;
            hosted.credited_moves = hosted.credited_moves.max(hosted.game.moves().len());
            plan::clear(&mut ctx.tx, hosted.id).await?;
            let earlier = hosted.moves_to_undo(offer.by).and_then(|moves| record::rewound(&hosted.game, moves));
            hosted.game = earlier.ok_or_else(|| say!(ctx.locale, "nothing-to-take-back"))?;
            hosted.revision += 1;
            Occasion::TakenBack
        }
    };
    turn::save(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    Ok(ctx.announce(&hosted, |audience| board::message(audience, occasion)))
}

pub async fn decline(ctx: &mut Context<'_>, mut hosted: HostedGame, kind: Option<OfferKind>) -> Result<Vec<Post>> {
    let (offer, side) = answered(ctx, &hosted, kind)?;
    let resolution = if side == offer.by { Resolution::Withdrawn } else { Resolution::Declined };
    posted_cards::close(&mut ctx.tx, &mut hosted, resolution).await?;
    hosted.set_offer(None);
    ctx.tx.save_progress(&hosted).await?;
    Ok(ctx.announce(&hosted, |audience| cards::offer_declined(audience, offer, side)))
}
