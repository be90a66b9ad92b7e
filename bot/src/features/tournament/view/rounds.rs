//! What a running tournament announces: each round, replays, and the podium.

use saisho_render::chart::{Chart, Content, Step};

use super::words::{
    export_button, join_button, medal, name_of, ping, points, round_begins, sample_game, standings_button,
    title_in_picture,
};
use crate::chat::{Action, Message, Picture, Role};
use crate::command;
use crate::domain::Format;
use crate::features::tournament::model::Tournament;
use crate::features::tournament::pairing::{Pairing, Placing, knockout};
use crate::play::view::audience::{in_picture, title};
use crate::play::view::page::in_messages;
use crate::text::{Text, say};

/// The most players named on one step of the podium.
const MOST_NAMES: usize = 12;

/// Announces a round. Each player's board pings them, which also adds them to its thread. So this pings only those
/// who get no board (a bye) or many at once (a round robin).
pub fn announcement(tournament: &Tournament, pairings: &[Pairing]) -> Vec<Message> {
    let locale = tournament.locale();
    let name = |seed| name_of(locale, tournament, seed);
    let line = |pairing: &Pairing| match pairing.white {
        Some(white) => say!(locale, "round-pairing", black = name(pairing.black), white = name(white)),
        None => {
            let is_knockout = tournament.format() == Format::Knockout;
            say!(locale, "round-bye", player = ping(locale, &tournament.players[pairing.black]), knockout = is_knockout)
        }
    };
    let mut messages = if tournament.format() == Format::RoundRobin {
        let players = Text::join(tournament.players.iter().map(|player| ping(locale, player)), ", ");
        let games = tournament.players.len() - 1;
        in_messages([say!(locale, "round-robin-begins", name = tournament.title(), players = players, games = games)])
    } else {
        let heading = round_begins(locale, tournament, tournament.sheet.round());
        in_messages([heading].into_iter().chain(pairings.iter().map(line)))
    };
    let my_games = Action::new(Role::Main, say!(locale, "button-my-games"), command::Games::default());
    let join = tournament.takes_newcomers().then(|| join_button(tournament, say!(locale, "button-join-late")));
    let buttons = [my_games, standings_button(locale, tournament)].into_iter().chain(join);
    let last = messages.pop().map(|last| last.with_buttons(buttons));
    messages.into_iter().chain(last).collect()
}

pub fn replays(tournament: &Tournament, pairings: &[Pairing]) -> Vec<Message> {
    let locale = tournament.locale();
    in_messages(pairings.iter().filter_map(|pairing| {
        let [black, white] = [pairing.black, pairing.white?].map(|seed| name_of(locale, tournament, seed));
        let is_last = knockout::tie(&tournament.sheet, pairing.round, pairing.board).len() > 2;
        let higher = name_of(locale, tournament, pairing.black.min(pairing.white?));
        let name = tournament.title();
        Some(say!(locale, "round-replay", name = name, black = black, white = white, last = is_last, higher = higher))
    }))
}

pub fn podium(tournament: &Tournament, heading: Text) -> Message {
    let locale = tournament.locale();
    let podium = tournament.podium();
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
    let is_early = tournament.sheet.round() < tournament.sheet.rounds;
    let notes =
        [is_on_tie_break.then(|| say!(locale, "podium-tie-break")), is_early.then(|| say!(locale, "podium-early"))];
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
    Message::public(text)
        .with_picture(Picture::chart(locale, chart, say!(locale, "alt-podium")))
        .naming(steps.concat().iter().map(|placing| &tournament.players[placing.seed]))
        .with_buttons([standings_button(locale, tournament), export_button(locale, tournament)])
}
