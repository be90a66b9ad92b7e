//! Phrases and buttons that several of a tournament's messages share.

use saisho_render::chart::Name;

use crate::chat::{Action, Role};
use crate::command::{Command, TournamentEdit, TournamentExport, TournamentJoin, TournamentStandings};
use crate::domain::{Format, HostedGame, Named, Occupant, Player, Timestamp};
use crate::features::tournament::model::Tournament;
use crate::features::tournament::pairing::{Points, Seed};
use crate::play::view::audience::short_name;
use crate::text::{Locale, Span, Text, say};

pub fn medal(place: usize) -> Text {
    Text::words(["🥇", "🥈", "🥉"].get(place.wrapping_sub(1)).copied().unwrap_or_default())
}

pub fn name_of(locale: Locale, tournament: &Tournament, seed: Seed) -> Text {
    short_name(locale, &tournament.players[seed])
}

/// Mentions a player, or just names them if they have turned pings off or been forgotten.
pub fn ping(locale: Locale, player: &Player) -> Text {
    match player.settings.wants_pings() && !player.is_forgotten() {
        true => Text::mention(&player.user.id, &player.user.name),
        false => short_name(locale, player),
    }
}

pub fn title_in_picture(locale: Locale, tournament: &Tournament) -> Name {
    Name::new(&tournament.name, say!(locale, "button-tournament", id = tournament.id).plain())
}

pub fn format_name(locale: Locale, format: Format) -> Text {
    say!(locale, "tournament-format", format = format.name())
}

pub fn points(locale: Locale, points: Points) -> Text {
    say!(locale, "points", points = points.to_string(), one = points == Points::WIN)
}

/// "Round 2 of 4", or "Semi-finals".
pub fn round_name(locale: Locale, tournament: &Tournament, round: u32) -> Text {
    let rounds = tournament.sheet.rounds;
    match tournament.format() {
        Format::RoundRobin => format_name(locale, Format::RoundRobin),
        Format::Swiss => say!(locale, "swiss-round", round = round, rounds = rounds),
        Format::Knockout => say!(locale, "knockout-round", round = round, later = rounds.saturating_sub(round)),
    }
}

pub fn round_begins(locale: Locale, tournament: &Tournament, round: u32) -> Text {
    say!(locale, "round-begins", name = tournament.title(), round = round_name(locale, tournament, round))
}

/// The current round, or the tournament's state if no round is being played.
pub fn progress(locale: Locale, tournament: &Tournament) -> Text {
    match tournament.sheet.round() {
        round @ 1.. if tournament.is_live() => round_name(locale, tournament, round),
        _ => say!(locale, "tournament-state", state = tournament.state.name()),
    }
}

/// A game with the tournament's terms and no players, for describing those terms.
pub fn sample_game(tournament: &Tournament) -> HostedGame {
    tournament.terms.between([Occupant::Vacant, Occupant::Vacant], &tournament.place, None, Timestamp(0))
}

pub fn link(tournament: &Tournament) -> Text {
    Text(vec![Span::jump_to(&tournament.place.address, tournament.card.clone())])
}

pub fn button(tournament: &Tournament, role: Role, label: Text, command: impl Into<Command>) -> Action {
    Action::new(role, label, command).at_revision(tournament.mark)
}

pub fn join_button(tournament: &Tournament, label: Text) -> Action {
    button(tournament, Role::Main, label, TournamentJoin { id: Some(tournament.id) })
}

pub fn manage_button(locale: Locale, tournament: &Tournament) -> Action {
    let manage = TournamentEdit { id: Some(tournament.id), ..TournamentEdit::default() };
    button(tournament, Role::Other, say!(locale, "button-manage"), manage)
}

pub fn export_button(locale: Locale, tournament: &Tournament) -> Action {
    let export = TournamentExport { id: Some(tournament.id), format: None };
    button(tournament, Role::Other, say!(locale, "button-results-file"), export)
}

pub fn standings_button(locale: Locale, tournament: &Tournament) -> Action {
    let standings = TournamentStandings { id: Some(tournament.id), page: None };
    button(tournament, Role::Main, say!(locale, "button-standings"), standings)
}
