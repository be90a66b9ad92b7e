//! Draws and takebacks, which need the opponent's consent and lapse on the next move.

use saisho_rules::{Outcome, Reason, Side};

use super::turn;
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{Contest, Fate, Offer, OfferKind, record};
use crate::service;
use crate::service::call::{Call, Result};
use crate::text::say;
use crate::view::board::Occasion;
use crate::view::{board, cards};

pub async fn propose(call: &mut Call<'_>, command: &Command, kind: OfferKind) -> Result<Vec<Post>> {
    let words = call.words;
    let (mut contest, side) = call.my_running_game(command).await?;
    call.expect_current(&contest)?;
    if kind == OfferKind::Takeback && !contest.allows_takebacks() {
        return Err(say!(words, "takeback-in-tournament", id = contest.id).into());
    }
    let offer = Offer { kind, by: side };
    if contest.is_against_computer() {
        return match kind {
            OfferKind::Draw => Err(say!(words, "computer-plays-on").into()),
            OfferKind::Takeback => grant(call, contest, offer).await,
        };
    }
    match contest.offer() {
        // Each has now asked for a draw.
        Some(theirs @ Offer { kind: OfferKind::Draw, by }) if kind == OfferKind::Draw && by != side => {
            return grant(call, contest, theirs).await;
        }
        Some(pending) if pending == offer => {
            return Err(say!(words, "offer-already-made", opponent = call.opponent_in(&contest)).into());
        }
        Some(pending) if pending.by != side => {
            return Err(say!(words, "offer-unanswered", opponent = call.opponent_in(&contest)).into());
        }
        _ => {}
    }
    if kind == OfferKind::Takeback && !contest.has_moved(side) {
        return Err(say!(words, "nothing-to-take-back").into());
    }
    service::cards::close(&mut call.tx, &mut contest, Fate::Withdrawn).await?;
    contest.set_offer(Some(offer));
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| cards::offer(audience, offer)))
}

/// The offer that is being answered, and the caller's side. A button answers only the offer that it was made for.
fn answered(call: &Call<'_>, contest: &Contest, kind: Option<OfferKind>) -> Result<(Offer, Side)> {
    let side = call.my_side(contest)?;
    let is_meant = |offer: &Offer| kind.is_none_or(|kind| kind == offer.kind) && !call.is_stale(contest.revision);
    let offer = contest.offer().filter(is_meant).ok_or_else(|| say!(call.words, "offer-lapsed", id = contest.id))?;
    Ok((offer, side))
}

pub async fn accept(call: &mut Call<'_>, contest: Contest, kind: Option<OfferKind>) -> Result<Vec<Post>> {
    match answered(call, &contest, kind)? {
        (offer, side) if offer.by == side => {
            Err(say!(call.words, "offer-own", opponent = call.opponent_in(&contest)).into())
        }
        (offer, _) => grant(call, contest, offer).await,
    }
}

async fn grant(call: &mut Call<'_>, mut contest: Contest, offer: Offer) -> Result<Vec<Post>> {
    call.expect_in_time(&contest).await?;
    service::cards::close(&mut call.tx, &mut contest, Fate::Accepted).await?;
    let occasion = match offer.kind {
        OfferKind::Draw => {
            contest.game.conclude(Outcome::Draw(Reason::Agreement));
            Occasion::Concluded { tell: offer.by }
        }
        OfferKind::Takeback => {
            call.charge_clock(&mut contest).await?;
            contest.credited_moves = contest.credited_moves.max(contest.game.moves().len());
            call.tx.clear_plans(contest.id).await?;
            let earlier = contest.moves_to_undo(offer.by).and_then(|moves| record::rewound(&contest.game, moves));
            contest.game = earlier.ok_or_else(|| say!(call.words, "nothing-to-take-back"))?;
            contest.revision += 1;
            Occasion::TakenBack
        }
    };
    turn::save(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, occasion)))
}

pub async fn decline(call: &mut Call<'_>, mut contest: Contest, kind: Option<OfferKind>) -> Result<Vec<Post>> {
    let (offer, side) = answered(call, &contest, kind)?;
    let fate = if side == offer.by { Fate::Withdrawn } else { Fate::Declined };
    service::cards::close(&mut call.tx, &mut contest, fate).await?;
    contest.set_offer(None);
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| cards::offer_declined(audience, offer, side)))
}
