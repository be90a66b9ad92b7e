//! The standings of a knockout. A large one has a page for each 16 players, and a last page for its last four rounds.

use saisho_render::chart::{Bracket, Content, Name, Slot, Tie};

use super::words::{name_of, round_name};
use crate::features::tournament::model::Tournament;
use crate::features::tournament::pairing::{Seed, knockout};
use crate::play::view::audience::in_picture;
use crate::play::view::page::Page;
use crate::text::{Locale, Text, say};

const ROUNDS_ON_A_PAGE: u32 = 4;

fn tie(locale: Locale, tournament: &Tournament, round: u32, board: usize) -> Tie {
    let sheet = &tournament.sheet;
    let (winner, is_paired) = (knockout::winner(sheet, round, board), !knockout::tie(sheet, round, board).is_empty());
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

fn line(locale: Locale, tournament: &Tournament, round: u32, board: usize) -> Option<Text> {
    let (games, name) = (knockout::tie(&tournament.sheet, round, board), |seed| name_of(locale, tournament, seed));
    let last = games.last()?;
    Some(match (knockout::winner(&tournament.sheet, round, board), last.white) {
        (_, None) => say!(locale, "bracket-bye", player = name(last.black)),
        (None, Some(white)) => say!(locale, "bracket-playing", black = name(last.black), white = name(white)),
        (Some(winner), Some(_)) => {
            let (loser, is_by_seed) = (name(last.opponent_of(winner)?), last.winner().is_none());
            say!(locale, "bracket-won", winner = name(winner), loser = loser, by_seed = is_by_seed)
        }
    })
}

pub fn page(
    locale: Locale,
    tournament: &Tournament,
    reader: Option<Seed>,
    asked: Option<usize>,
) -> (Page, Text, Content) {
    let (sheet, shown_rounds) = (&tournament.sheet, tournament.sheet.rounds.min(ROUNDS_ON_A_PAGE));
    let first_of_last_page = sheet.rounds - shown_rounds + 1;
    let sections = if first_of_last_page == 1 { 0 } else { knockout::boards_in(sheet, ROUNDS_ON_A_PAGE) };
    let own_section =
        reader.and_then(|reader| sheet.of(reader).next()).map_or(0, |first| first.board >> (ROUNDS_ON_A_PAGE - 1));
    let likely = if sheet.round() >= first_of_last_page { sections } else { own_section };
    let page = Page::new(asked.or(Some(likely + 1)), sections + 1, 1);
    let (first_round, section) =
        if page.number() > sections { (first_of_last_page, 0) } else { (1, page.number() - 1) };

    let (mut picture, mut lines) = (Bracket::default(), Vec::new());
    for (round, later) in (first_round..).zip((0..shown_rounds).rev()) {
        let (boards, name) = (section << later..(section + 1) << later, round_name(locale, tournament, round));
        picture
            .rounds
            .push((name.plain(), boards.clone().map(|board| tie(locale, tournament, round, board)).collect()));
        let ties = Text::join(boards.filter_map(|board| line(locale, tournament, round, board)), " · ");
        lines.extend((!ties.0.is_empty()).then(|| say!(locale, "bracket-round", round = name, ties = ties)));
    }
    (page, Text::lines(lines), Content::Bracket(picture))
}
