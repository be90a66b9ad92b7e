//! `/accept`, `/decline` and `/join`.

use super::start::start;
use super::{offers, turn};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{Contest, Fate, OfferKind, Phase};
use crate::service;
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::{fold, say};
use crate::view::audience::name_of;
use crate::view::cards;

/// The challenge, or the game with an offer, that is being answered. One put to the caller comes before any other.
async fn find(call: &mut Call<'_>, command: &Command, offer: Option<OfferKind>) -> Result<Contest> {
    let me = call.me.id;
    let contest = match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let mut found = call.my_contests_here().await?;
            if matches!(command, Command::Accept(_)) {
                let open = call.tx.live_contests_seating(None, call.here.id).await?;
                found.extend(open.into_iter().filter(|open| open.side_of(me).is_none() && open.code().is_none()));
            }
            found.retain(|contest| contest.asker().is_some());
            prefer(&mut found, |contest| contest.asks(me));
            prefer(&mut found, |contest| contest.side_of(me).is_none());
            call.the_only(command, found, say!(call.words, "no-challenge"))?
        }
    };
    // A challenge's old button must not answer an offer made later in its game.
    let means_offer = offer.is_some() || contest.offer().is_some() && !call.was_pressed();
    call.expect_phase(&contest, if means_offer { Phase::Running } else { Phase::Offered })?;
    let invited = contest.challenger.opponent();
    let is_reserved = contest.player(invited).is_some() || contest.code().is_some();
    if !means_offer && is_reserved && contest.side_of(me).is_none() {
        return Err(say!(call.words, "challenge-not-yours", opponent = name_of(call.words, &contest, invited)).into());
    }
    Ok(contest)
}

fn refuse_own(call: &Call<'_>, contest: &Contest) -> Result<()> {
    match contest.side_of(call.me.id) == Some(contest.challenger) {
        true => Err(say!(call.words, "accept-own", opponent = call.opponent_in(contest)).into()),
        false => Ok(()),
    }
}

/// `offer` is the kind of offer that a button was made for.
pub async fn accept(call: &mut Call<'_>, command: &Command, offer: Option<OfferKind>) -> Result<Vec<Post>> {
    let contest = find(call, command, offer).await?;
    if contest.is_running() {
        return offers::accept(call, contest, offer).await;
    }
    refuse_own(call, &contest)?;
    start(call, contest).await
}

pub async fn join(call: &mut Call<'_>, typed_code: &str) -> Result<Vec<Post>> {
    call.expect_allowed_channel()?;
    let code: String = fold(typed_code).to_uppercase().chars().filter(char::is_ascii_alphanumeric).collect();
    // Checked here too, since the invitation is cancelled only while its maker's network is up.
    let is_open = |contest: &Contest| contest.alarms().deadline.is_some_and(|expiry| call.now < expiry);
    let mut contest =
        call.tx.contest_by_code(&code).await?.filter(is_open).ok_or_else(|| say!(call.words, "no-such-code"))?;
    refuse_own(call, &contest)?;
    contest.invited_seat_mut().place = call.here.clone();
    start(call, contest).await
}

pub async fn decline(call: &mut Call<'_>, command: &Command, offer: Option<OfferKind>) -> Result<Vec<Post>> {
    let mut contest = find(call, command, offer).await?;
    if contest.is_running() {
        return offers::decline(call, contest, offer).await;
    }
    let Some(my_side) = contest.side_of(call.me.id) else {
        return Err(say!(call.words, "decline-open", challenger = call.opponent_in(&contest)).into());
    };
    let fate = if my_side == contest.challenger { Fate::Withdrawn } else { Fate::Declined };
    service::cards::close(&mut call.tx, &mut contest, fate).await?;
    turn::cancel(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| cards::challenge_declined(audience, my_side)))
}
