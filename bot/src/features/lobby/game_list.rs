//! A player's challenges and running games.

use crate::chat::{Message, Role};
use crate::domain::{HostedGame, Phase, PlayerId, Timestamp};
use crate::play::view::audience::{opponent_name, title};
use crate::play::view::page::Page;
use crate::play::view::{buttons, links};
use crate::text::{Locale, Text, say};
use crate::{command, games};

/// With their links, more would pass Discord's 2000 characters.
const GAMES_ON_A_PAGE: usize = 5;

fn line(locale: Locale, reader: PlayerId, hosted: &HostedGame) -> Text {
    let state = match (hosted.phase(), hosted.waits_for(reader)) {
        _ if hosted.asks(reader) => "my-answer",
        (Phase::Offered, _) => "their-answer",
        (_, true) => "my-move",
        (_, false) => "their-move",
    };
    let summary = say!(
        locale,
        "games-line",
        id = hosted.id,
        game = title(locale, hosted),
        opponent = opponent_name(locale, hosted, reader),
        state = state,
        progress = games::narrator(locale, &hosted.game).progress(),
    );
    let deadline = hosted.alarms().deadline.filter(|_| state == "my-move");
    let due = deadline.map(|deadline| say!(locale, "games-due", deadline = Text::time(deadline)));
    let mut line = Text::join([summary].into_iter().chain(due), " · ");
    let seat = hosted.side_of(reader).map(|side| hosted.seat(side));
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn needs(reader: PlayerId, hosted: &HostedGame) -> bool {
    hosted.waits_for(reader) || hosted.asks(reader)
}

/// Those that need the reader come first. Among them, those with the least time left, and then the longest wait.
pub fn sort(games: &mut [HostedGame], reader: PlayerId) {
    games.sort_by_key(|hosted| {
        (!needs(reader, hosted), hosted.alarms().deadline.unwrap_or(Timestamp(i64::MAX)), hosted.changed_at)
    });
}

/// `games` are in order.
pub fn message(locale: Locale, heading: Text, reader: PlayerId, games: &[HostedGame], page: Option<usize>) -> Message {
    let page = Page::new(page, games.len(), GAMES_ON_A_PAGE);
    let shown = page.slice(games);
    let lines = shown.iter().map(|hosted| line(locale, reader, hosted));
    let boards = shown.iter().map(|hosted| {
        let role = if needs(reader, hosted) { Role::Main } else { Role::Other };
        buttons::look_at(role, say!(locale, "button-game", id = hosted.id), hosted)
    });
    Message::private(Text::lines([heading, Text::lines(lines), page.footer(locale)]))
        .with_buttons(boards)
        .with_buttons(page.buttons(locale, |page| command::Games { page, player: None }))
}
