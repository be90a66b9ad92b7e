//! Short news that nobody asked for.

use std::time::Duration;

use saisho_rules::Side;

use super::audience::{Audience, name_of, names_in, title};
use super::{board, buttons, clocks};
use crate::chat::{Message, Origin};
use crate::domain::{CommunitySettings, HostedGame, Timestamp};
use crate::text::{self, Locale, Text, say};

/// For a place that the bot has just joined, where these games are running.
pub fn greeting(locale: Locale, is_new: bool, games: &[HostedGame]) -> Message {
    let line = |hosted: &HostedGame| {
        let [black, white] = names_in(locale, hosted);
        let mover = name_of(locale, hosted, hosted.game.turn());
        say!(
            locale,
            "greeting-game",
            id = hosted.id,
            game = title(locale, hosted),
            black = black,
            white = white,
            mover = mover
        )
    };
    Message::public(match games.first() {
        _ if is_new => say!(locale, "matrix-greeting"),
        None => say!(locale, "greeting-again"),
        Some(latest) => {
            say!(locale, "greeting-games", games = Text::lines(games.iter().rev().map(line)), id = latest.id)
        }
    })
}

pub fn challenge_expired(audience: &Audience) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    Message::public(say!(locale, "challenge-expired", id = hosted.id, challenger = audience.name(hosted.challenger)))
}

/// Pings the player to move. With a `deadline`, it warns them of that.
pub fn turn_reminder(audience: &Audience, deadline: Option<Timestamp>) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let id = hosted.id;
    let player = audience.ping(hosted.game.turn());
    let text = match deadline.map(|at| clocks::due(locale, audience.place, at)) {
        Some(at) => say!(locale, "reminder", player = player, id = id, deadline = at, has_begun = hosted.is_binding()),
        None => say!(locale, "nudge", player = player, id = id),
    };
    Message::public(text).with_buttons([buttons::show_board(locale, id)])
}

/// The same ping as a direct message, with the board to move on.
pub fn direct_turn_reminder(audience: &Audience, deadline: Option<Timestamp>) -> Message {
    let mut board = board::in_private(audience);
    let warning = deadline.map(|_| turn_reminder(audience, deadline).text);
    board.text = Text::lines([warning.unwrap_or_default(), board.text]);
    // On Matrix only a mention makes a phone ring.
    board.text = Text::sentences(
        audience.reader.map(|reader| Text::mention(&reader.user.id, &reader.user.name)).into_iter().chain([board.text]),
    );
    board
}

/// The ping for the game's own place, after a direct message was refused.
pub fn reminder_after_refusal(audience: &Audience) -> Message {
    let mut call = turn_reminder(audience, None);
    call.text = Text::sentences([call.text, say!(audience.locale, "direct-refused")]);
    call
}

pub fn more_time(audience: &Audience, giver: Side, extra: Duration, deadline: Timestamp) -> Message {
    Message::public(say!(
        audience.locale,
        "more-time",
        giver = audience.name(giver),
        player = audience.name(giver.opponent()),
        extra = text::duration(audience.locale, extra),
        id = audience.hosted.id,
        deadline = Text::time(deadline)
    ))
}

pub fn allowed_channels(settings: &CommunitySettings) -> Text {
    Text::join(settings.channels.iter().map(|channel| Text::channel(channel)), ", ")
}

/// Says what the bot cannot do as a guest, and in a server how to add it.
pub fn guest(locale: Locale, key: &'static str, origin: &Origin) -> Text {
    let invitation = origin.invite_link.iter().map(|link| say!(locale, "guest-invite", link = Text::link(link)));
    Text::sentences(std::iter::once(say!(locale, key)).chain(invitation))
}
