//! A page of a leaderboard.

use std::ops::{Range, RangeInclusive};

use saisho_render::chart::{Chart, Content, Entry, Movement, Name};
use saisho_rules::GameKind;

use crate::chat::{Action, Message, MessageKind, Picture, Role};
use crate::command::{self, RankBy};
use crate::domain::{Named, Period, Player, Ranking, Season, ShownRating, Timestamp};
use crate::games::{self, Descriptor};
use crate::play::view::audience::{in_picture, player_name};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::text::{self, Locale, Text, say};

pub const ROWS_ON_A_PAGE: usize = 10;

/// How a player's place has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Moved {
    Not,
    Up(usize),
    Down(usize),
    In,
}

impl Moved {
    pub fn between(then: Option<usize>, now: usize) -> Self {
        match then {
            None => Self::In,
            Some(then) if then > now => Self::Up(then - now),
            Some(then) if then < now => Self::Down(now - then),
            Some(_) => Self::Not,
        }
    }

    fn in_words(self, locale: Locale) -> Text {
        match self {
            Self::Not => Text::default(),
            Self::Up(places) => Text::words(format!("▲{places}")),
            Self::Down(places) => Text::words(format!("▼{places}")),
            Self::In => say!(locale, "leaderboard-new"),
        }
    }

    fn in_picture(self, locale: Locale) -> Movement {
        match self {
            Self::Not => Movement::None,
            Self::Up(places) => Movement::Up(places),
            Self::Down(places) => Movement::Down(places),
            Self::In => Movement::New(self.in_words(locale).plain()),
        }
    }
}

pub struct Row {
    pub place: usize,
    pub moved: Moved,
    pub player: Player,
    pub is_own: bool,
    pub points: i64,
    /// Whether `points` is a provisional rating.
    pub is_provisional: bool,
    /// How many of the games that earned its points were check wins.
    pub check_wins: i64,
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
    /// The page's rows, and then that of the player who asked if it is on another page.
    pub rows: Vec<Row>,
}

pub fn tab_name(locale: Locale, by: RankBy) -> Text {
    say!(locale, "leaderboard-by", by = by.name())
}

/// A message with a ranking as a picture, if it has any rows, and the same facts in `text`.
pub fn with_chart(locale: Locale, text: Text, [title, corner, footnote]: [Text; 3], entries: Vec<Entry>) -> Message {
    let has_rows = !entries.is_empty();
    let content = Content::Ranking(entries);
    let chart =
        Chart { title: Name::new(title.plain(), ""), corner: corner.plain(), footnote: footnote.plain(), content };
    let picture = has_rows.then(|| Picture::chart(locale, chart, say!(locale, "alt-leaderboard")));
    Message { kind: MessageKind::Report, picture, ..Message::public(text) }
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

    /// Whether its rows tell how their places have changed. In a period that slides or is over, that would mean little.
    pub fn shows_movement(&self) -> bool {
        self.by != Ranking::Rating
            && matches!(self.period, Period::All | Period::Season)
            && self.past_season().is_none()
    }

    fn figure(&self, locale: Locale, row: &Row) -> Text {
        text::rating(locale, ShownRating { value: row.points, is_provisional: row.is_provisional })
    }

    /// A row's check wins, if it counts all the wins of a game that has both.
    fn check_wins(&self, locale: Locale, row: &Row) -> Text {
        let is_shown = self.by == Ranking::Wins && Descriptor::of(self.kind).has_races();
        if is_shown {
            say!(locale, "score", by = Ranking::CheckWins.name(), count = row.check_wins)
        } else {
            Text::default()
        }
    }

    fn line(&self, locale: Locale, row: &Row, is_apart: bool) -> Text {
        let points = match self.by {
            Ranking::Rating => self.figure(locale, row),
            by => Text::join(
                [say!(locale, "score", by = by.name(), count = row.points), self.check_wins(locale, row)],
                ", ",
            ),
        };
        let is_champion =
            row.place == 1 && self.past_season().is_some() && self.by == Descriptor::of(self.kind).main_ranking();
        let opponents = say!(locale, "leaderboard-opponents", count = row.opponents);
        let champion = if is_champion { say!(locale, "leaderboard-champion") } else { Text::default() };
        let score = Text::join([points, opponents, champion, row.moved.in_words(locale)], " · ");
        let key = if is_apart { "leaderboard-own-place" } else { "leaderboard-line" };
        say!(locale, key, rank = row.place, player = player_name(locale, &row.player), score = score)
    }

    fn entry(&self, locale: Locale, row: &Row, number: usize, is_apart: bool) -> Entry {
        let opponents = say!(locale, "leaderboard-opponents", count = row.opponents);
        Entry {
            place: row.place,
            name: in_picture(locale, &row.player, number),
            note: Text::join([self.check_wins(locale, row), opponents], " · ").plain(),
            squares: Vec::new(),
            movement: row.moved.in_picture(locale),
            score: self.figure(locale, row).plain(),
            is_own: row.is_own,
            is_apart,
        }
    }

    /// The command that shows another view of this game's leaderboard.
    fn command(&self, by: RankBy, period: Period, season: Option<Season>, page: Option<usize>) -> command::Leaderboard {
        let season = season.filter(|season| season < self.seasons.end());
        command::Leaderboard { game: Some(self.kind), by: Some(by), period: Some(period), page, season }
    }

    /// Buttons for all time or this season, and, when a season is shown, for the seasons before and after it.
    fn period_tabs(&self, locale: Locale) -> impl Iterator<Item = Action> {
        let tab = |label, period, season| {
            Action::new(Role::Other, label, self.command(RankBy::Games(self.by), period, season, None))
        };
        let neighbours = [-1, 1].map(|months| self.season.plus(months)).into_iter();
        let neighbours = neighbours.filter(|season| self.period == Period::Season && self.seasons.contains(season));
        let others = [Period::Season, Period::All].into_iter().filter(|period| *period != self.period);
        let seasons = neighbours.map(move |season| tab(text::season(locale, season), Period::Season, Some(season)));
        seasons.chain(others.map(move |period| tab(period_name(locale, period), period, None)))
    }

    /// The first `on_page` of its rows are the page's own.
    pub fn message(&self, locale: Locale, on_page: usize) -> Message {
        let Self { kind, period, .. } = *self;
        let by = RankBy::Games(self.by);
        let when =
            if period == Period::Season { text::season(locale, self.season) } else { period_name(locale, period) };
        let game = games::name(locale, kind);
        let title = tab_name(locale, by);
        let mut lines =
            vec![say!(locale, "leaderboard-heading", game = game.clone(), by = title.clone(), period = when.clone())];
        let rows = || self.rows.iter().enumerate();
        lines.extend(rows().map(|(at, row)| self.line(locale, row, at >= on_page)));
        let can_still_be_won = self.past_season().is_none();
        if self.rows.is_empty() {
            let state = match Descriptor::of(kind).has_races() {
                _ if !can_still_be_won => "over",
                true => "race",
                false => "game",
            };
            lines.push(say!(locale, "leaderboard-empty", state = state, game = kind.name()));
        }
        let footnote = if self.rows.iter().any(|row| row.is_provisional) {
            say!(locale, "provisional-note")
        } else if self.rows.iter().any(|row| row.moved != Moved::Not) {
            say!(locale, "leaderboard-movement")
        } else {
            Text::default()
        };
        lines.extend([footnote.clone(), self.page.footer(locale)]);

        let entries = rows().map(|(at, row)| self.entry(locale, row, self.page.skipped() + at + 1, at >= on_page));
        let start = (self.rows.is_empty() && can_still_be_won).then(|| buttons::play_anyone(locale, kind));
        let show = |by, page| self.command(by, period, self.past_season(), page);
        let daily = Descriptor::of(kind).has_races().then_some(RankBy::Daily);
        let tabs =
            Descriptor::of(kind).rankings.iter().copied().map(RankBy::Games).chain(daily).filter(|other| *other != by);
        with_chart(locale, Text::lines(lines), [title, Text::join([game, when], " · "), footnote], entries.collect())
            .with_buttons(start.into_iter().chain(self.page.buttons(locale, |page| show(by, page))))
            .with_buttons(tabs.map(|other| Action::new(Role::Other, tab_name(locale, other), show(other, None))))
            .with_buttons(self.period_tabs(locale))
    }
}
