//! A page of a tournament's standings: a picture, and the same facts in words.

use saisho_render::chart::{Bracket, Cell, Chart, Content, Crosstable, Mark, Name, Row, Slot, Tie};

use super::words::{export_button, name_of, points, progress, round_name, title_in_picture};
use crate::chat::{Message, Picture};
use crate::command::TournamentStandings;
use crate::domain::{Format, Named, PlayerId};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::features::tournament::pairing::{Pairing, Placing, Points, Seed, Verdict, knockout};
use crate::play::view::audience::in_picture;
use crate::play::view::page::Page;
use crate::text::{Locale, Text, say};

const PLAYERS_ON_A_PAGE: usize = 12;
/// A Swiss shows only its latest rounds. The exported file has them all.
const MOST_ROUNDS_SHOWN: u32 = 7;
/// Four rounds of a bracket hold 16 players.
const ROUNDS_ON_A_PAGE: u32 = 4;

/// One page: which it is, its text, and its picture.
type PageView = (Page, Text, Content);

/// Without a `page`, shows the page that the reader is on.
pub fn message(locale: Locale, tournament: &Tournament, reader: PlayerId, page: Option<usize>) -> Message {
    let reader = tournament.seed_of(reader);
    let format = tournament.format();
    let (page, lines, content) = match format {
        Format::Knockout => bracket(locale, tournament, reader, page),
        Format::RoundRobin | Format::Swiss => crosstable(locale, tournament, reader, page),
    };
    let key = |key| say!(locale, key, format = format.name());
    let progress = progress(locale, tournament);
    let title = title_in_picture(locale, tournament);
    let chart = Chart { title, corner: progress.plain(), footnote: key("standings-footnote").plain(), content };
    let heading = say!(locale, "standings-heading", name = tournament.title(), id = tournament.id, progress = progress);
    let id = Some(tournament.id);
    let pages = page.buttons(locale, |page| TournamentStandings { id, page });
    let pages = pages.into_iter().map(|page| page.at_revision(tournament.mark));
    Message::public(Text::lines([heading, lines, key("standings-legend"), page.footer(locale)]))
        .with_picture(Picture::chart(locale, chart, key("alt-standings")))
        .naming(&tournament.players)
        .with_buttons(pages.chain([export_button(locale, tournament)]))
}

/// The kind of a player's result in a pairing, by its name in the messages, and its colour.
fn outcome(pairing: &Pairing, player: Seed) -> (&'static str, Mark) {
    match pairing.verdict {
        None => ("playing", Mark::Playing),
        Some(Verdict::Draw) => ("drawn", Mark::Drawn),
        Some(Verdict::Void) => ("void", Mark::Plain),
        Some(_) if pairing.winner() == Some(player) => ("won", Mark::Won),
        Some(_) => ("lost", Mark::Lost),
    }
}

/// The standings of a round robin or a Swiss. A result names the opponent by their row's number.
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

    /// Round numbers in a Swiss, and opponents' row numbers in a round robin.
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

    /// "+3" is a win over number 3. `key` is the message that words it for a line or a cell.
    fn result(&self, key: &str, pairing: &Pairing, player: Seed) -> Text {
        match pairing.opponent_of(player) {
            Some(opponent) => {
                say!(self.locale, key, result = outcome(pairing, player).0, opponent = self.number_of(opponent))
            }
            None => say!(self.locale, "bye"),
        }
    }

    fn row(&self, placing: &Placing) -> Row {
        let seed = placing.seed;
        let number = self.number_of(seed);
        let cell = |column| {
            let pairing = self.pairing_in(seed, column)?;
            let key = if self.is_swiss() { "standings-result.cell" } else { "standings-result.sign" };
            Some(Cell { text: self.result(key, pairing, seed).plain(), mark: outcome(pairing, seed).1 })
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
        let Self { locale, tournament, .. } = *self;
        let seed = placing.seed;
        let pairings = self.columns().filter_map(|column| self.pairing_in(seed, column));
        let (over, running): (Vec<_>, Vec<_>) = pairings.partition(|pairing| pairing.verdict.is_some());
        let results = Vec::from_iter(over.iter().map(|pairing| self.result("standings-result", pairing, seed).plain()));
        let results = if !over.is_empty() { Text::words(results.join(" ")) } else { Text::default() };
        let opponents = running.iter().filter_map(|pairing| pairing.opponent_of(seed));
        let opponents = Vec::from_iter(opponents.map(|opponent| self.number_of(opponent).to_string())).join(", ");
        let playing = (!running.is_empty()).then(|| say!(locale, "standings-playing", opponents = opponents));
        let is_shared = self.standings.iter().filter(|other| other.place == placing.place).count() > 1;
        let is_final = tournament.state == TournamentPhase::Finished;
        let shared = (is_shared && is_final).then(|| say!(locale, "standings-shared", place = placing.place));
        let withdrawn = tournament.sheet.is_out[seed].then(|| say!(locale, "standings-withdrawn"));
        let line = say!(
            locale,
            "standings-line",
            number = self.number_of(seed),
            player = name_of(locale, tournament, seed),
            points = points(locale, placing.points),
            tie_break = self.tie_break(placing).to_string(),
        );
        Text::join([line, results].into_iter().chain(playing).chain(shared).chain(withdrawn), " · ")
    }
}

fn crosstable(locale: Locale, tournament: &Tournament, reader: Option<Seed>, asked: Option<usize>) -> PageView {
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

fn bracket_tie(locale: Locale, tournament: &Tournament, round: u32, board: usize) -> Tie {
    let sheet = &tournament.sheet;
    let winner = knockout::winner(sheet, round, board);
    let is_paired = !knockout::tie(sheet, round, board).is_empty();
    knockout::contenders(sheet, round, board).map(|player| match player {
        Some(seed) => Slot {
            name: in_picture(locale, &tournament.players[seed], seed + 1),
            has_won: winner == Some(seed),
            is_playing: is_paired && winner.is_none() && tournament.is_live(),
        },
        None if is_paired => {
            Slot { name: Name::new(format!("({})", say!(locale, "bye").plain()), ""), ..Slot::default() }
        }
        None => Slot::default(),
    })
}

fn bracket_line(locale: Locale, tournament: &Tournament, round: u32, board: usize) -> Option<Text> {
    let name = |seed| name_of(locale, tournament, seed);
    let last = *knockout::tie(&tournament.sheet, round, board).last()?;
    Some(match (knockout::winner(&tournament.sheet, round, board), last.white) {
        (_, None) => say!(locale, "bracket-bye", player = name(last.black)),
        (None, Some(white)) => say!(locale, "bracket-playing", black = name(last.black), white = name(white)),
        (Some(winner), Some(_)) => {
            let loser = name(last.opponent_of(winner)?);
            say!(locale, "bracket-won", winner = name(winner), loser = loser, by_seed = last.winner().is_none())
        }
    })
}

/// A large knockout has a page for each 16 players, and a last page for its last four rounds.
fn bracket(locale: Locale, tournament: &Tournament, reader: Option<Seed>, asked: Option<usize>) -> PageView {
    let sheet = &tournament.sheet;
    let shown_rounds = tournament.sheet.rounds.min(ROUNDS_ON_A_PAGE);
    let first_of_last_page = sheet.rounds - shown_rounds + 1;
    let sections = if first_of_last_page == 1 { 0 } else { knockout::boards_in(sheet, ROUNDS_ON_A_PAGE) };
    let own_section =
        reader.and_then(|reader| sheet.of(reader).next()).map_or(0, |first| first.board >> (ROUNDS_ON_A_PAGE - 1));
    let likely = if sheet.round() >= first_of_last_page { sections } else { own_section };
    let page = Page::new(asked.or(Some(likely + 1)), sections + 1, 1);
    let (first_round, section) =
        if page.number() > sections { (first_of_last_page, 0) } else { (1, page.number() - 1) };

    let mut picture = Bracket::default();
    let mut lines = Vec::new();
    for (round, later) in (first_round..).zip((0..shown_rounds).rev()) {
        let name = round_name(locale, tournament, round);
        let boards = section << later..(section + 1) << later;
        let slots = boards.clone().map(|board| bracket_tie(locale, tournament, round, board));
        picture.rounds.push((name.plain(), slots.collect()));
        let ties = Text::join(boards.filter_map(|board| bracket_line(locale, tournament, round, board)), " · ");
        lines.extend((!ties.0.is_empty()).then(|| say!(locale, "bracket-round", round = name, ties = ties)));
    }
    (page, Text::lines(lines), Content::Bracket(picture))
}
