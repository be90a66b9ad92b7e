//! Other people's games: to join, or to watch.

use crate::chat::{Action, Message, Role};
use crate::domain::{CommunityId, HostedGame, PlayerId};
use crate::play::view::audience::{name_of, names_in, title};
use crate::play::view::{buttons, links};
use crate::text::{self, Locale, Text, say};
use crate::{command, games};

pub const GAMES_ON_A_PAGE: usize = 5;

fn line(locale: Locale, hosted: &HostedGame, community: CommunityId) -> Text {
    let (id, game, [black, white]) = (hosted.id, title(locale, hosted), names_in(locale, hosted));
    let mut line = if hosted.is_running() {
        let progress = games::narrator(locale, &hosted.game).progress();
        say!(locale, "lobby-game", id = id, game = game, black = black, white = white, progress = progress)
    } else {
        let (player, time) = (name_of(locale, hosted, hosted.challenger), text::time_limit(locale, hosted.limit));
        say!(locale, "lobby-challenge", id = id, game = game, player = player, time = time, rated = hosted.is_rated())
    };
    let seat = hosted.seats.iter().find(|seat| seat.place.community == community);
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn button(locale: Locale, hosted: &HostedGame, reader: PlayerId) -> Action {
    let id = hosted.id;
    match (hosted.is_running(), hosted.side_of(reader)) {
        (false, None) => Action {
            revision: hosted.mark(),
            ..Action::new(
                Role::Main,
                say!(locale, "button-take", id = id),
                command::Accept { id: Some(id), offer: None },
            )
        },
        (true, None) => buttons::look_at(Role::Other, say!(locale, "button-watch", id = id), hosted),
        (_, Some(_)) => buttons::look_at(Role::Other, say!(locale, "button-game", id = id), hosted),
    }
}

pub fn message(
    locale: Locale,
    heading: Text,
    shown: &[HostedGame],
    (reader, community): (PlayerId, CommunityId),
    footer: Text,
) -> Message {
    let lines = Text::lines(shown.iter().map(|hosted| line(locale, hosted, community)));
    Message::private(Text::lines([heading, lines, footer]))
        .with_buttons(shown.iter().map(|hosted| button(locale, hosted, reader)))
}
