//! A page of a leaderboard.

use std::ops::{Range, RangeInclusive};

use saisho_rules::GameKind;

use super::scores::Standing;
use crate::chat::{Action, Message, Role};
use crate::command;
use crate::domain::{Named, Period, Ranking, Season, Timestamp, User};
use crate::games::{self, Descriptor};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::text::{self, Locale, Text, say};

pub struct Row {
    pub rank: usize,
    pub user: User,
    pub standing: Standing,
    /// How many different players its points were earned against.
    pub opponents: u32,
}

pub struct Leaderboard {
    pub kind: GameKind,
    pub by: Ranking,
    pub period: Period,
    /// Used only if `period` is a season.
    pub season: Season,
    /// From the season of the community's first game to the current season.
    pub seasons: RangeInclusive<Season>,
    pub page: Page,
    pub rows: Vec<Row>,
    /// The row of the player who asked, if it is on another page.
    pub own_row: Option<Row>,
}

fn tab_name(locale: Locale, by: Ranking) -> Text {
    say!(locale, "leaderboard-by", by = by.name())
}

fn period_name(locale: Locale, period: Period) -> Text {
    say!(locale, "leaderboard-period", period = period.name())
}

impl Leaderboard {
    fn past_season(&self) -> Option<Season> {
        Some(self.season).filter(|season| self.period == Period::Season && season < self.seasons.end())
    }

    /// The days that it covers, counted from 1970.
    pub fn days(&self, now: Timestamp) -> Range<i64> {
        self.past_season().map_or_else(|| self.period.days(now), Season::days)
    }

    fn points(&self, locale: Locale, standing: &Standing) -> Text {
        if self.by == Ranking::Rating {
            return text::rating(locale, &standing.rating);
        }
        let with_check_wins = self.by == Ranking::Wins && Descriptor::of(self.kind).has_races();
        let shown = [self.by].into_iter().chain(with_check_wins.then_some(Ranking::CheckWins));
        Text::join(shown.map(|by| say!(locale, "score", by = by.name(), count = standing.points(by))), ", ")
    }

    fn line(&self, locale: Locale, key: &str, row: &Row) -> Text {
        let is_champion =
            row.rank == 1 && self.past_season().is_some() && self.by == Descriptor::of(self.kind).main_ranking();
        let opponents = say!(locale, "leaderboard-opponents", count = row.opponents);
        let champion = is_champion.then(|| say!(locale, "leaderboard-champion"));
        let score = Text::join([self.points(locale, &row.standing), opponents].into_iter().chain(champion), " · ");
        say!(locale, key, rank = row.rank, player = Text::name(&row.user), score = score)
    }

    /// The command that shows another view of this game's leaderboard.
    fn command(
        &self,
        by: Ranking,
        period: Period,
        season: Option<Season>,
        page: Option<usize>,
    ) -> command::Leaderboard {
        let season = season.filter(|season| season < self.seasons.end());
        command::Leaderboard { game: Some(self.kind), by: Some(by), period: Some(period), page, season }
    }

    /// Buttons for all time or this season, and, when a season is shown, for the seasons before and after it.
    fn period_tabs(&self, locale: Locale) -> impl Iterator<Item = Action> {
        let tab = |label, period, season| Action::new(Role::Other, label, self.command(self.by, period, season, None));
        let neighbours = [-1, 1].map(|months| self.season.plus(months)).into_iter();
        let neighbours = neighbours.filter(|season| self.period == Period::Season && self.seasons.contains(season));
        let others = [Period::Season, Period::All].into_iter().filter(|period| *period != self.period);
        let seasons = neighbours.map(move |season| tab(text::season(locale, season), Period::Season, Some(season)));
        seasons.chain(others.map(move |period| tab(period_name(locale, period), period, None)))
    }

    pub fn message(&self, locale: Locale) -> Message {
        let Self { kind, by, period, .. } = *self;
        let when =
            if period == Period::Season { text::season(locale, self.season) } else { period_name(locale, period) };
        let game = games::name(locale, kind);
        let mut lines =
            vec![say!(locale, "leaderboard-heading", game = game, by = tab_name(locale, by), period = when)];
        lines.extend(self.rows.iter().map(|row| self.line(locale, "leaderboard-line", row)));
        lines.extend(self.own_row.iter().map(|row| self.line(locale, "leaderboard-own-place", row)));
        let can_still_be_won = self.past_season().is_none();
        if self.rows.is_empty() {
            let state = match Descriptor::of(kind).has_races() {
                _ if !can_still_be_won => "over",
                true => "race",
                false => "game",
            };
            lines.push(say!(locale, "leaderboard-empty", state = state, game = kind.name()));
        }
        if by == Ranking::Rating && self.rows.iter().any(|row| row.standing.rating.is_provisional()) {
            lines.push(say!(locale, "provisional-note"));
        }
        lines.push(self.page.footer(locale));

        let start = (self.rows.is_empty() && can_still_be_won).then(|| buttons::play_anyone(locale, kind));
        let show = |by, page| self.command(by, period, self.past_season(), page);
        let tabs = Descriptor::of(kind).rankings.iter().filter(|other| **other != by);
        Message::public(Text::lines(lines))
            .with_buttons(start.into_iter().chain(self.page.buttons(locale, |page| show(by, page))))
            .with_buttons(tabs.map(|&other| Action::new(Role::Other, tab_name(locale, other), show(other, None))))
            .with_buttons(self.period_tabs(locale))
    }
}
