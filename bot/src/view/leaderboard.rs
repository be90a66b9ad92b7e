//! A page of a leaderboard.

use saisho_rules::GameKind;

use super::buttons;
use super::page::Page;
use crate::chat::{Action, Message, Role};
use crate::command;
use crate::domain::{Named, Period, Ranking, Standing};
use crate::games::{self, Descriptor};
use crate::text::{self, Text, Words, say};

pub struct Row {
    pub rank: usize,
    pub name: String,
    pub standing: Standing,
}

pub struct Leaderboard {
    pub kind: GameKind,
    pub by: Ranking,
    pub period: Period,
    pub page: Page,
    pub rows: Vec<Row>,
    /// The row of the player who asked, if it is on another page.
    pub own_row: Option<Row>,
}

fn tab_name(words: Words, by: Ranking) -> Text {
    say!(words, "leaderboard-by", by = by.name())
}

impl Leaderboard {
    fn points(&self, words: Words, standing: &Standing) -> Text {
        if self.by == Ranking::Rating {
            return text::rating(words, &standing.rating);
        }
        let with_check_wins = self.by == Ranking::Wins && Descriptor::of(self.kind).has_check_wins();
        let shown = [self.by].into_iter().chain(with_check_wins.then_some(Ranking::CheckWins));
        Text::join(shown.map(|by| say!(words, "score", by = by.name(), count = standing.points(by))), ", ")
    }

    /// What an empty one says, and the button that leads to a place on it.
    fn way_on(&self, words: Words) -> (Text, Action) {
        match self.by {
            Ranking::CheckWins => {
                (say!(words, "leaderboard-no-check-wins"), buttons::check_race(words, self.kind, None))
            }
            Ranking::Rating => (say!(words, "leaderboard-no-ratings"), buttons::start_game(words, Some(self.kind))),
            _ => (say!(words, "leaderboard-empty"), buttons::start_game(words, Some(self.kind))),
        }
    }

    pub fn message(&self, words: Words) -> Message {
        let Self { kind, by, period, .. } = *self;
        let (game, period_name) = (games::name(words, kind), say!(words, "leaderboard-period", period = period.name()));
        let mut lines =
            vec![say!(words, "leaderboard-heading", game = game, by = tab_name(words, by), period = period_name)];
        let line = |key, row: &Row| {
            say!(
                words,
                key,
                rank = row.rank,
                player = Text::quote(&row.name),
                score = self.points(words, &row.standing)
            )
        };
        lines.extend(self.rows.iter().map(|row| line("leaderboard-line", row)));
        lines.extend(self.own_row.iter().map(|row| line("leaderboard-own-place", row)));
        let (emptiness, start) = self.rows.is_empty().then(|| self.way_on(words)).unzip();
        lines.extend(emptiness);
        if by == Ranking::Rating && self.rows.iter().any(|row| row.standing.rating.is_provisional()) {
            lines.push(say!(words, "provisional-note"));
        }
        lines.push(self.page.footer(words));

        let show = |by, page| command::Leaderboard { game: Some(kind), by: Some(by), period: Some(period), page };
        let tabs = Descriptor::of(kind).rankings.iter().filter(|other| **other != by);
        Message::public(Text::lines(lines))
            .with_buttons(start.into_iter().chain(self.page.buttons(words, |page| show(by, page))))
            .with_buttons(tabs.map(|&other| Action::new(Role::Other, tab_name(words, other), show(other, None))))
    }
}
