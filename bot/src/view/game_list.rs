//! A player's challenges and running games.

use super::audience::{opponent_name, title};
use super::page::Page;
use super::{buttons, links};
use crate::chat::{Message, Role};
use crate::domain::{Contest, Phase, PlayerId, Timestamp};
use crate::text::{Text, Words, say};
use crate::{command, games};

/// With their links, more would pass Discord's 2000 characters.
const GAMES_ON_A_PAGE: usize = 5;

fn line(words: Words, reader: PlayerId, contest: &Contest) -> Text {
    let state = match (contest.phase(), contest.waits_for(reader)) {
        _ if contest.asks(reader) => "my-answer",
        (Phase::Offered, _) => "their-answer",
        (_, true) => "my-move",
        (_, false) => "their-move",
    };
    let summary = say!(
        words,
        "games-line",
        id = contest.id,
        game = title(words, contest),
        opponent = opponent_name(words, contest, reader),
        state = state,
        progress = games::narrator(words, &contest.game).progress(),
    );
    let deadline = contest.alarms().deadline.filter(|_| state == "my-move");
    let due = deadline.map(|deadline| say!(words, "games-due", deadline = Text::time(deadline)));
    let mut line = Text::join([summary].into_iter().chain(due), " · ");
    let seat = contest.side_of(reader).map(|side| contest.seat(side));
    line.0.extend(seat.and_then(links::to_seat));
    line
}

fn needs(reader: PlayerId, contest: &Contest) -> bool {
    contest.waits_for(reader) || contest.asks(reader)
}

/// Those that need the reader come first. Among them, those with the least time left, and then the longest wait.
pub fn sort(games: &mut [Contest], reader: PlayerId) {
    games.sort_by_key(|contest| {
        (!needs(reader, contest), contest.alarms().deadline.unwrap_or(Timestamp(i64::MAX)), contest.changed_at)
    });
}

/// `games` are in order.
pub fn message(words: Words, heading: Text, reader: PlayerId, games: &[Contest], page: Option<usize>) -> Message {
    let page = Page::new(page, games.len(), GAMES_ON_A_PAGE);
    let shown = page.slice(games);
    let lines = shown.iter().map(|contest| line(words, reader, contest));
    let boards = shown.iter().map(|contest| {
        let role = if needs(reader, contest) { Role::Main } else { Role::Other };
        buttons::look_at(role, say!(words, "button-game", id = contest.id), contest)
    });
    Message::private(Text::lines([heading, Text::lines(lines), page.footer(words)]))
        .with_buttons(boards)
        .with_buttons(page.buttons(words, |page| command::Games { page, player: None }))
}
