//! `/play`: the quickest way into a game.

use saisho_engine::Level;

use super::challenge;
use super::start::start;
use super::terms::Terms;
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::{Contest, Phase, USUAL_LEVEL};
use crate::service::call::{Call, Result};
use crate::text::say;
use crate::view::buttons;

/// Whether a challenge is open to anyone, and is the game that `terms` ask for.
fn fits(call: &Call<'_>, terms: &Terms, contest: &Contest) -> bool {
    let is_open = contest.phase() == Phase::Offered && contest.code().is_none();
    is_open && contest.alarms().deadline.is_some_and(|expiry| call.now < expiry) && terms.are_those_of(contest)
}

pub async fn play(call: &mut Call<'_>, options: &command::Play) -> Result<Vec<Post>> {
    let command::Play { opponent, game, side, cube, length, fog, sfen, handicap, time, byoyomi, rated, level, after } =
        options.clone();
    let asked = command::Challenge {
        opponent,
        game,
        side,
        cube,
        length,
        fog,
        sfen,
        handicap,
        time,
        byoyomi,
        rated,
        level,
        after,
    };
    let mut terms = Terms::preferring_a_race(call, &asked)?;
    if asked.opponent.is_some() || asked.after.is_some() || terms.level.is_some() {
        return challenge::offer(call, &asked, terms).await;
    }
    if call.request.is_direct {
        // A button that promises people does not quietly give the computer.
        terms.level = Level::new(USUAL_LEVEL).filter(|_| !call.was_pressed());
        return challenge::offer(call, &asked, terms).await;
    }
    call.expect_allowed_channel()?;
    let mut waiting = call.tx.live_contests_seating(None, call.here.id).await?;
    waiting.retain(|contest| fits(call, &terms, contest));
    let (mine, others): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|open| open.side_of(call.me.id).is_some());
    let leaves_my_side = |open: &Contest| open.random_sides || terms.side != Some(open.challenger);
    if let Some(mut open) = others.into_iter().find(leaves_my_side) {
        if terms.side == Some(open.challenger) {
            open.swap_sides();
        }
        return start(call, open).await;
    }
    if let Some(open) = mine.first() {
        let refusal = Message::private(say!(call.words, "play-already-waiting", id = open.id));
        return Err(refusal.with_buttons([buttons::play_computer_meanwhile(call.words, open.game.kind())]).into());
    }
    challenge::offer(call, &asked, terms).await
}
