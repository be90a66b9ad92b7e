//! `/games`, and the paging that lists share.

use super::call::{Call, Result};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, Phase, Post};
use crate::text::{Text, Words, games, say};

/// Lines on a page: a phone's screenful, and well inside Discord's 2000 characters.
const PAGE_SIZE: usize = 10;

/// One page of a list.
pub struct Page {
    number: usize,
    pages: usize,
}

impl Page {
    /// The page that the command asks for, or the last one if it asks for too much.
    pub fn of(command: &Invocation, items: usize) -> Self {
        let pages = items.div_ceil(PAGE_SIZE).max(1);
        Self { number: command.number("page").unwrap_or(1).clamp(1, pages), pages }
    }

    pub fn slice<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        items.chunks(PAGE_SIZE).nth(self.number - 1).unwrap_or_default()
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
        (Phase::Challenge, true) => "my-answer",
        (Phase::Challenge, false) => "their-answer",
        (_, true) => "my-move",
        (_, false) => "their-move",
    };
    say!(
        call.words,
        "games-line",
        id = contest.id,
        game = games::name(call.words, contest.game.kind()),
        opponent = call.opponent_in(contest),
        state = state,
        progress = games::narrator(call.words, &contest.game).progress(),
    )
}

pub async fn my_games(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    let mut mine = call.tx.live_contests_of(call.me.id, call.here.community).await?;
    if mine.is_empty() {
        let start = Action::new(Role::Main, say!(words, "button-challenge"), "challenge");
        return Ok(call.answer(Message::private(say!(words, "games-none")).with_buttons([start])));
    }
    mine.sort_by_key(|contest| (!contest.waits_for(call.me.id), contest.changed_at));
    let page = Page::of(command, mine.len());
    let shown = page.slice(&mine);
    let lines = shown.iter().map(|contest| line(call, contest));
    let boards = shown.iter().map(|contest| {
        let role = if contest.waits_for(call.me.id) { Role::Main } else { Role::Other };
        Action::new(role, say!(words, "button-game", id = contest.id), format!("board id:{}", contest.id))
    });
    let text = Text::lines([say!(words, "games-heading"), Text::lines(lines), page.footer(words)]);
    Ok(call.answer(Message::private(text).with_buttons(boards).with_buttons(page.buttons(words, "games"))))
}
