//! `/games`, and the paging that lists share.

use super::call::{Call, Result};
use crate::chat::{Action, Address, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, Phase, Post};
use crate::text::{Span, Text, Words, games, say};

/// With their links, more would pass Discord's 2000 characters.
const GAMES_ON_A_PAGE: usize = 5;

/// One page of a list.
pub struct Page {
    number: usize,
    pages: usize,
    size: usize,
}

impl Page {
    /// The page that the command asks for, or the last one if it asks for too much.
    pub fn of(command: &Invocation, items: usize, size: usize) -> Self {
        let pages = items.div_ceil(size).max(1);
        Self { number: command.number("page").unwrap_or(1).clamp(1, pages), pages, size }
    }

    pub fn slice<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        items.chunks(self.size).nth(self.number - 1).unwrap_or_default()
    }

    pub fn footer(&self, words: Words) -> Text {
        if self.pages == 1 { Text::default() } else { say!(words, "page-of", page = self.number, pages = self.pages) }
    }

    /// Buttons to the neighbouring pages of `command`.
    pub fn buttons(&self, words: Words, command: &str) -> Vec<Action> {
        [(self.number - 1, say!(words, "button-previous")), (self.number + 1, say!(words, "button-next"))]
            .into_iter()
            .filter(|(number, _)| (1..=self.pages).contains(number))
            .map(|(number, label)| Action::new(Role::Other, label, format!("{command} page:{number}")))
            .collect()
    }
}

fn line(call: &Call<'_>, contest: &Contest) -> Text {
    let state = match (contest.phase, contest.waits_for(call.me.id)) {
        _ if contest.asks(call.me.id) => "my-answer",
        (Phase::Challenge, _) => "their-answer",
        (_, true) => "my-move",
        (_, false) => "their-move",
    };
    let deadline = contest.alarms.deadline.filter(|_| state == "my-move").map(Text::time);
    let jump = contest.side_of(call.me.id).map(|side| contest.seat(side)).map(|seat| {
        let Address { community, channel, .. } = seat.place.address.clone();
        Span::Jump { community, channel, message: seat.board.clone() }
    });
    let line = say!(
        call.words,
        "games-line",
        id = contest.id,
        game = games::name(call.words, contest.game.kind()),
        opponent = call.opponent_in(contest),
        state = state,
        progress = games::narrator(call.words, &contest.game).progress(),
    );
    let mut line = Text::join(
        [line].into_iter().chain(deadline.map(|deadline| say!(call.words, "games-due", deadline = deadline))),
        " · ",
    );
    line.0.extend(jump);
    line
}

pub async fn my_games(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    let mut mine = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    if mine.is_empty() {
        let start = Action::new(Role::Main, say!(words, "button-challenge"), "challenge");
        return Ok(call.answer(Message::private(say!(words, "games-none")).with_buttons([start])));
    }
    let needs_me = |contest: &Contest| contest.waits_for(call.me.id) || contest.asks(call.me.id);
    mine.sort_by_key(|contest| (!needs_me(contest), contest.changed_at));
    let page = Page::of(command, mine.len(), GAMES_ON_A_PAGE);
    let shown = page.slice(&mine);
    let lines = shown.iter().map(|contest| line(call, contest));
    let boards = shown.iter().map(|contest| {
        let role = if needs_me(contest) { Role::Main } else { Role::Other };
        Action::new(role, say!(words, "button-game", id = contest.id), format!("board id:{}", contest.id))
    });
    let text = Text::lines([say!(words, "games-heading"), Text::lines(lines), page.footer(words)]);
    Ok(call.answer(Message::private(text).with_buttons(boards).with_buttons(page.buttons(words, "games"))))
}
