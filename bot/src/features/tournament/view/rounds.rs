//! What a tournament announces as it goes.

use saisho_render::chart::{Chart, Content, Step};

use super::words::{button, medal, name_of, ping, points, round_name, sample_game, standings_button, title_in_picture};
use crate::chat::{Action, Message, Picture, Role};
use crate::command::{self, TournamentExport};
use crate::domain::Format;
use crate::features::tournament::model::Tournament;
use crate::features::tournament::pairing::{Pairing, Placing};
use crate::play::view::audience::{in_picture, title};
use crate::play::view::page::in_messages;
use crate::text::{Locale, Text, say};

/// A player is pinged by their first board, which also brings them into its thread. Only those who get no board,
/// or who get many at once, are pinged here.
pub fn announcement(tournament: &Tournament, pairings: &[Pairing]) -> Vec<Message> {
    let (locale, name) = (Locale::new(tournament.place.language), Text::quote(&tournament.name));
    let line = |pairing: &Pairing| match pairing.white {
        Some(white) => {
            say!(
                locale,
                "round-pairing",
                black = name_of(locale, tournament, pairing.black),
                white = name_of(locale, tournament, white)
            )
        }
        None => {
            let is_knockout = tournament.format() == Format::Knockout;
            say!(locale, "round-bye", player = ping(locale, &tournament.players[pairing.black]), knockout = is_knockout)
        }
    };
    let mut messages = match tournament.format() {
        Format::RoundRobin => {
            let players = Text::join(tournament.players.iter().map(|player| ping(locale, player)), ", ");
            in_messages([say!(
                locale,
                "round-robin-begins",
                name = name,
                players = players,
                games = tournament.players.len() - 1
            )])
        }
        Format::Swiss | Format::Knockout => {
            let heading = say!(
                locale,
                "round-begins",
                name = name,
                round = round_name(locale, tournament, tournament.sheet.round())
            );
            in_messages([heading].into_iter().chain(pairings.iter().map(line)))
        }
    };
    let my_games = Action::new(Role::Main, say!(locale, "button-my-games"), command::Games::default());
    let last = messages.pop().map(|last| last.with_buttons([my_games, standings_button(locale, tournament)]));
    messages.into_iter().chain(last).collect()
}

pub fn replays(tournament: &Tournament, pairings: &[Pairing]) -> Vec<Message> {
    let locale = Locale::new(tournament.place.language);
    in_messages(pairings.iter().filter_map(|pairing| {
        let [black, white] = [pairing.black, pairing.white?].map(|seed| name_of(locale, tournament, seed));
        let is_last = tournament
            .sheet
            .pairings
            .iter()
            .filter(|it| (it.round, it.board) == (pairing.round, pairing.board))
            .count()
            > 2;
        let higher = name_of(locale, tournament, pairing.black.min(pairing.white?));
        Some(say!(
            locale,
            "round-replay",
            name = Text::quote(&tournament.name),
            black = black,
            white = white,
            last = is_last,
            higher = higher
        ))
    }))
}

pub fn podium(tournament: &Tournament) -> Message {
    /// On one step. More may share it only if nobody could be told apart.
    const MOST_NAMES: usize = 12;
    let (locale, podium, sheet) = (Locale::new(tournament.place.language), tournament.podium(), &tournament.sheet);
    let steps: Vec<&[Placing]> = podium.chunk_by(|one, other| one.place == other.place).collect();
    let score = |step: &[Placing]| match tournament.format() {
        Format::Knockout => say!(locale, "knockout-place", place = step[0].place),
        Format::RoundRobin | Format::Swiss => points(locale, step[0].points),
    };
    let line = |step: &&[Placing]| {
        let names = Text::join(step.iter().take(MOST_NAMES).map(|it| ping(locale, &tournament.players[it.seed])), ", ");
        Text::sentences([medal(step[0].place), Text::join([names, score(step)], " · ")])
    };
    let is_on_tie_break =
        steps.windows(2).any(|two| two[0][0].points == two[1][0].points) && tournament.format() != Format::Knockout;
    let is_early = sheet.round() < sheet.rounds;
    let notes =
        [is_on_tie_break.then(|| say!(locale, "podium-tie-break")), is_early.then(|| say!(locale, "podium-early"))];
    let heading = say!(locale, "podium-heading", name = Text::quote(&tournament.name), players = sheet.size());
    let text = Text::lines([heading].into_iter().chain(steps.iter().map(line)).chain(notes.into_iter().flatten()));

    let step = |step: &&[Placing]| Step {
        place: step[0].place,
        names: step.iter().map(|it| in_picture(locale, &tournament.players[it.seed], it.seed + 1)).collect(),
        caption: score(step).plain(),
    };
    let chart = Chart {
        title: title_in_picture(locale, tournament),
        corner: title(locale, &sample_game(tournament)).plain(),
        footnote: String::new(),
        content: Content::Podium(steps.iter().map(step).collect()),
    };
    let export = TournamentExport { id: Some(tournament.id), format: None };
    Message::public(text).with_picture(Picture::chart(locale, chart, say!(locale, "alt-podium"))).with_buttons([
        standings_button(locale, tournament),
        button(tournament, Role::Other, say!(locale, "button-results-file"), export),
    ])
}
