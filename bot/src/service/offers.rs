//! Draws and takebacks, which need the opponent's consent and lapse on the next move.

use saisho_rules::{Game, Outcome, Reason, Side};

use super::board::{self, Occasion};
use super::call::{Call, Result};
use super::finish;
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, Offer, OfferKind, Post};
use crate::record;
use crate::text::say;

/// The game as it was before the last move of `side`, if that side has moved.
fn before_last_move_of(game: &Game, side: Side) -> Option<Game> {
    record::rewound(game, if game.turn() == side { 2 } else { 1 })
}

pub async fn propose(call: &mut Call<'_>, command: &Invocation, kind: OfferKind) -> Result<Vec<Post>> {
    let words = call.words;
    let (mut contest, side) = call.my_running_game_preferring(command, |_| true).await?;
    call.expect_current(&contest)?;
    let offer = Offer { kind, by: side };
    match (contest.level, kind) {
        (Some(_), OfferKind::Draw) => return Err(say!(words, "computer-plays-on").into()),
        (Some(_), OfferKind::Takeback) => return grant(call, contest, offer).await,
        (None, _) => {}
    }
    match contest.offer {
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
    if kind == OfferKind::Takeback && before_last_move_of(&contest.game, side).is_none() {
        return Err(say!(words, "nothing-to-take-back").into());
    }
    contest.offer = Some(offer);
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| {
        let (words, id) = (audience.words, contest.id);
        let answer = |role, label, command: &str| {
            Action::new(role, label, format!("{command} id:{id} offer:{}", kind.name())).at_revision(contest.revision)
        };
        let text = say!(
            words,
            "offer-made",
            kind = kind.name(),
            player = audience.name(side),
            opponent = audience.ping(side.opponent()),
            id = id
        );
        let message = Message::public(text);
        match audience.is_place_of(side.opponent()) {
            true => message.with_buttons([
                answer(Role::Main, say!(words, "button-accept"), "accept"),
                answer(Role::Other, say!(words, "button-decline"), "decline"),
            ]),
            false => message,
        }
    }))
}

/// The offer that `/accept` or `/decline` answers. A button answers only the offer that it was made for.
fn answered(call: &Call<'_>, command: &Invocation, contest: &Contest) -> Result<(Offer, Side)> {
    let side = call.my_side(contest)?;
    let is_meant = |offer: &Offer| {
        command.get("offer").is_none_or(|kind| kind == offer.kind.name()) && call.expect_current(contest).is_ok()
    };
    let offer = contest.offer.filter(is_meant).ok_or_else(|| say!(call.words, "offer-lapsed", id = contest.id))?;
    Ok((offer, side))
}

pub async fn accept(call: &mut Call<'_>, command: &Invocation, contest: Contest) -> Result<Vec<Post>> {
    match answered(call, command, &contest)? {
        (offer, side) if offer.by == side => {
            Err(say!(call.words, "offer-own", opponent = call.opponent_in(&contest)).into())
        }
        (offer, _) => grant(call, contest, offer).await,
    }
}

async fn grant(call: &mut Call<'_>, mut contest: Contest, offer: Offer) -> Result<Vec<Post>> {
    call.expect_in_time(&contest).await?;
    let occasion = match offer.kind {
        OfferKind::Draw => {
            contest.game.conclude(Outcome::Draw(Reason::Agreement));
            Occasion::Concluded { tell: offer.by }
        }
        OfferKind::Takeback => {
            contest.game =
                before_last_move_of(&contest.game, offer.by).ok_or_else(|| say!(call.words, "nothing-to-take-back"))?;
            contest.revision += 1;
            Occasion::TakenBack
        }
    };
    finish::save(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, occasion)))
}

pub async fn decline(call: &mut Call<'_>, command: &Invocation, mut contest: Contest) -> Result<Vec<Post>> {
    let (offer, side) = answered(call, command, &contest)?;
    contest.offer = None;
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| {
        let (words, kind, player) = (audience.words, offer.kind.name(), audience.name(side));
        Message::public(match offer.by == side {
            true => say!(words, "offer-withdrawn", kind = kind, player = player, id = contest.id),
            false => say!(
                words,
                "offer-declined",
                kind = kind,
                player = player,
                asker = audience.ping(offer.by),
                id = contest.id
            ),
        })
    }))
}
