//! Short news that nobody asked for.

use std::time::Duration;

use saisho_rules::Side;

use super::audience::{Audience, name_of, names_in, title};
use super::{board, buttons};
use crate::chat::Message;
use crate::domain::{Contest, Timestamp};
use crate::text::{self, Text, Words, say};

/// For a place that the bot has just joined, where these games are running.
pub fn greeting(words: Words, is_new: bool, games: &[Contest]) -> Message {
    let line = |contest: &Contest| {
        let ([black, white], mover) = (names_in(words, contest), name_of(words, contest, contest.game.turn()));
        say!(
            words,
            "greeting-game",
            id = contest.id,
            game = title(words, contest),
            black = black,
            white = white,
            mover = mover
        )
    };
    Message::public(match games.first() {
        _ if is_new => say!(words, "matrix-greeting"),
        None => say!(words, "greeting-again"),
        Some(latest) => {
            say!(words, "greeting-games", games = Text::lines(games.iter().rev().map(line)), id = latest.id)
        }
    })
}

pub fn challenge_expired(audience: &Audience) -> Message {
    let Audience { words, contest, .. } = *audience;
    Message::public(say!(words, "challenge-expired", id = contest.id, challenger = audience.name(contest.challenger)))
}

/// Pings the player to move. With a `deadline`, it warns them of that.
pub fn call_to_move(audience: &Audience, deadline: Option<Timestamp>) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (id, player) = (contest.id, audience.ping(contest.game.turn()));
    let text = match deadline.map(Text::time) {
        Some(at) => say!(words, "reminder", player = player, id = id, deadline = at, has_begun = contest.is_binding()),
        None => say!(words, "nudge", player = player, id = id),
    };
    Message::public(text).with_buttons([buttons::show_board(words, id)])
}

/// The same as a direct message, with the board to move on.
pub fn call_in_private(audience: &Audience, deadline: Option<Timestamp>) -> Message {
    let mut board = board::in_private(audience);
    let warning = deadline.map(|_| call_to_move(audience, deadline).text);
    board.text = Text::lines([warning.unwrap_or_default(), board.text]);
    // On Matrix only a mention makes a phone ring.
    board.text = Text::sentences(
        audience.reader.map(|reader| Text::mention(&reader.user.id, &reader.user.name)).into_iter().chain([board.text]),
    );
    board
}

/// For the place of a game, when a direct message about it has been refused.
pub fn call_after_refusal(audience: &Audience) -> Message {
    let mut call = call_to_move(audience, None);
    call.text = Text::sentences([call.text, say!(audience.words, "direct-refused")]);
    call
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
