//! Short news about a game's clock.

use std::time::Duration;

use saisho_rules::Side;

use super::audience::Audience;
use super::buttons;
use crate::chat::Message;
use crate::domain::Timestamp;
use crate::text::{self, Text, say};

pub fn challenge_expired(audience: &Audience) -> Message {
    let Audience { words, contest, .. } = *audience;
    Message::public(say!(words, "challenge-expired", id = contest.id, challenger = audience.name(contest.challenger)))
}

/// Pings the player to move. With a `deadline`, it warns them of that.
pub fn call_to_move(audience: &Audience, deadline: Option<Timestamp>) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, player) = (contest.id, audience.ping(contest.game.turn()));
    let text = match deadline.map(Text::time) {
        Some(at) => say!(words, "reminder", player = player, id = id, deadline = at, has_begun = contest.has_begun()),
        None => say!(words, "nudge", player = player, id = id),
    };
    Message::public(text).with_buttons([buttons::show_board(words, id)])
}

pub fn more_time(audience: &Audience, giver: Side, extra: Duration, deadline: Timestamp) -> Message {
    Message::public(say!(
        audience.words,
        "more-time",
        giver = audience.name(giver),
        player = audience.name(giver.opponent()),
        extra = text::duration(audience.words, extra),
        id = audience.contest.id,
        deadline = Text::time(deadline)
    ))
}
