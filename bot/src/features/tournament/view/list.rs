//! Several tournaments at once.

use super::words::{button, format_name, link, progress, sample_game};
use crate::chat::{Message, Role};
use crate::command::{Command, TournamentJoin, TournamentList, TournamentStandings};
use crate::domain::{PlayerId, TournamentId};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::play::view::audience::title;
use crate::play::view::page::Page;
use crate::text::{Locale, Text, say};

fn line(locale: Locale, tournament: &Tournament) -> Text {
    let summary = say!(
        locale,
        "tournament-line",
        name = Text::quote(&tournament.name),
        id = tournament.id,
        game = title(locale, &sample_game(tournament)),
        format = format_name(locale, tournament.format()),
        count = tournament.players.len()
    );
    let when = match tournament.starts_at.filter(|_| tournament.state == TournamentPhase::Open) {
        Some(at) => Text::time(at),
        None => progress(locale, tournament),
    };
    Text::join([Text::join([summary, when], " · "), link(tournament)], "")
}

pub fn message(locale: Locale, reader: PlayerId, shown: &[Tournament], page: &Page) -> Message {
    let lines = Text::lines(shown.iter().map(|tournament| line(locale, tournament)));
    let action = |tournament: &Tournament| {
        let (id, name) = (Some(tournament.id), Text::quote(&tournament.name));
        match tournament.state == TournamentPhase::Open && !tournament.has_in_play(reader) {
            true => {
                button(tournament, Role::Main, say!(locale, "button-join-named", name = name), TournamentJoin { id })
            }
            false => button(tournament, Role::Other, name, TournamentStandings { id, page: None }),
        }
    };
    let heading = say!(locale, "tournaments-heading", count = shown.len());
    Message::private(Text::lines([heading, lines, page.footer(locale), say!(locale, "tournaments-how")]))
        .with_buttons(shown.iter().map(action))
        .with_buttons(page.buttons(locale, |page| TournamentList { page }))
}

pub fn which(locale: Locale, candidates: &[Tournament], naming: impl Fn(Option<TournamentId>) -> Command) -> Message {
    let action = |it: &Tournament| {
        button(
            it,
            Role::Main,
            say!(locale, "button-tournament-named", id = it.id, name = Text::quote(&it.name)),
            naming(Some(it.id)),
        )
    };
    let example = candidates.first().map(|first| first.id).unwrap_or_default();
    Message::private(say!(locale, "which-tournament", id = example)).with_buttons(candidates.iter().map(action))
}
