//! Other people's games: to join, or to watch.

use super::audience::{name_of, names_in, title};
use super::{buttons, links};
use crate::chat::{Action, Message, Role};
use crate::domain::{CommunityId, Contest, PlayerId};
use crate::text::{self, Text, Words, say};
use crate::{command, games};

pub const GAMES_ON_A_PAGE: usize = 5;

fn line(words: Words, contest: &Contest, community: CommunityId) -> Text {
    let (id, game, [black, white]) = (contest.id, title(words, contest), names_in(words, contest));
    let mut line = if contest.is_running() {
        let progress = games::narrator(words, &contest.game).progress();
        say!(words, "lobby-game", id = id, game = game, black = black, white = white, progress = progress)
    } else {
        let (player, time) = (name_of(words, contest, contest.challenger), text::time_limit(words, contest.limit));
        say!(words, "lobby-challenge", id = id, game = game, player = player, time = time, rated = contest.is_rated())
    };
    let seat = contest.seats.iter().find(|seat| seat.place.community == community);
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn button(words: Words, contest: &Contest, reader: PlayerId) -> Action {
    let id = contest.id;
    match (contest.is_running(), contest.side_of(reader)) {
        (false, None) => Action {
            revision: contest.mark(),
            ..Action::new(
                Role::Main,
                say!(words, "button-take", id = id),
                command::Accept { id: Some(id), offer: None },
            )
        },
        (true, None) => buttons::look_at(Role::Other, say!(words, "button-watch", id = id), contest),
        (_, Some(_)) => buttons::look_at(Role::Other, say!(words, "button-game", id = id), contest),
    }
}

pub fn message(
    words: Words,
    heading: Text,
    shown: &[Contest],
    (reader, community): (PlayerId, CommunityId),
    footer: Text,
) -> Message {
    let lines = Text::lines(shown.iter().map(|contest| line(words, contest, community)));
    Message::private(Text::lines([heading, lines, footer]))
        .with_buttons(shown.iter().map(|contest| button(words, contest, reader)))
}
