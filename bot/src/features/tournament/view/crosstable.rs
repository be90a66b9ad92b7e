//! The standings of a round robin or a Swiss. Results name an opponent by their row's number.

use saisho_render::chart::{Cell, Content, Crosstable, Mark, Row};

use super::words::{name_of, points};
use crate::domain::Format;
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::features::tournament::pairing::{Pairing, Placing, Points, Seed, Verdict};
use crate::play::view::audience::in_picture;
use crate::play::view::page::Page;
use crate::text::{Locale, Text, say};

const PLAYERS_ON_A_PAGE: usize = 12;
/// The latest of a Swiss. The exported file has them all.
const MOST_ROUNDS_SHOWN: u32 = 7;

/// The sign of how a pairing went for a player, and its colour.
fn outcome(pairing: &Pairing, player: Seed) -> (&'static str, Mark) {
    match pairing.verdict {
        None => ("?", Mark::Playing),
        Some(Verdict::Draw) => ("=", Mark::Drawn),
        Some(Verdict::Void) => ("×", Mark::Plain),
        Some(_) if pairing.winner() == Some(player) => ("+", Mark::Won),
        Some(_) => ("–", Mark::Lost),
    }
}

struct Table<'a> {
    locale: Locale,
    tournament: &'a Tournament,
    standings: Vec<Placing>,
}

impl Table<'_> {
    fn number_of(&self, player: Seed) -> usize {
        self.standings.iter().position(|placing| placing.seed == player).map_or(0, |at| at + 1)
    }

    fn is_swiss(&self) -> bool {
        self.tournament.format() == Format::Swiss
    }

    /// Rounds, or else opponents' numbers.
    fn columns(&self) -> std::ops::RangeInclusive<u32> {
        let latest = self.tournament.sheet.round();
        match self.is_swiss() {
            true => latest.saturating_sub(MOST_ROUNDS_SHOWN) + 1..=latest,
            false => 1..=self.standings.len() as u32,
        }
    }

    fn pairing_in(&self, player: Seed, column: u32) -> Option<&Pairing> {
        self.tournament.sheet.of(player).find(|pairing| match self.is_swiss() {
            true => pairing.round == column,
            false => pairing.opponent_of(player).is_some_and(|opponent| self.number_of(opponent) == column as usize),
        })
    }

    /// "+3" is a win over number 3.
    fn result(&self, pairing: &Pairing, player: Seed) -> String {
        match pairing.opponent_of(player) {
            Some(opponent) => format!("{}{}", outcome(pairing, player).0, self.number_of(opponent)),
            None => say!(self.locale, "bye").plain(),
        }
    }

    fn row(&self, placing: &Placing) -> Row {
        let (seed, number) = (placing.seed, self.number_of(placing.seed));
        let cell = |column| {
            let pairing = self.pairing_in(seed, column)?;
            let (sign, mark) = outcome(pairing, seed);
            Some(Cell { text: if self.is_swiss() { self.result(pairing, seed) } else { sign.to_owned() }, mark })
        };
        Row {
            number,
            name: in_picture(self.locale, &self.tournament.players[seed], number),
            cells: self.columns().map(|column| cell(column).unwrap_or_default()).collect(),
            totals: [placing.points, self.tie_break(placing)].map(|points| points.to_string()).into(),
            is_out: self.tournament.sheet.is_out[seed],
        }
    }

    fn tie_break(&self, placing: &Placing) -> Points {
        if self.is_swiss() { placing.buchholz } else { placing.sonneborn_berger }
    }

    fn line(&self, placing: &Placing) -> Text {
        let (locale, seed) = (self.locale, placing.seed);
        let results =
            self.columns().filter_map(|column| Some(Text::words(self.result(self.pairing_in(seed, column)?, seed))));
        let is_shared = self.standings.iter().filter(|other| other.place == placing.place).count() > 1;
        let notes = [
            (is_shared && self.tournament.state == TournamentPhase::Finished)
                .then(|| say!(locale, "standings-shared", place = placing.place)),
            self.tournament.sheet.is_out[seed].then(|| say!(locale, "standings-withdrawn")),
        ];
        let line = say!(
            locale,
            "standings-line",
            number = self.number_of(seed),
            player = name_of(locale, self.tournament, seed),
            points = points(locale, placing.points),
            tie_break = self.tie_break(placing).to_string(),
            results = Text::sentences(results)
        );
        Text::join([line].into_iter().chain(notes.into_iter().flatten()), " · ")
    }
}

pub fn page(
    locale: Locale,
    tournament: &Tournament,
    reader: Option<Seed>,
    asked: Option<usize>,
) -> (Page, Text, Content) {
    let table = Table { locale, tournament, standings: tournament.standings() };
    let own_page = reader.map(|reader| table.number_of(reader).div_ceil(PLAYERS_ON_A_PAGE));
    let page = Page::new(asked.or(own_page), table.standings.len(), PLAYERS_ON_A_PAGE);
    let shown = page.slice(&table.standings);
    let heading = |column: u32| {
        if table.is_swiss() { say!(locale, "standings-round", round = column).plain() } else { column.to_string() }
    };
    let picture = Crosstable {
        headings: table.columns().map(heading).collect(),
        total_headings: vec![say!(locale, "standings-points").plain(), say!(locale, "standings-tie-break").plain()],
        rows: shown.iter().map(|placing| table.row(placing)).collect(),
    };
    (page, Text::lines(shown.iter().map(|placing| table.line(placing))), Content::Crosstable(picture))
}
