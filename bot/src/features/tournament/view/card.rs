//! A tournament's card, which invites players to join, and lists of tournaments.

use super::words::{button, format_name, join_button, link, manage_button, progress, sample_game, standings_button};
use crate::chat::{Message, MessageKind, Role};
use crate::command::{Command, TournamentLeave, TournamentList, TournamentStandings, TournamentStart};
use crate::domain::{Named, PlayerId, TournamentId};
use crate::features::tournament::model::{REMINDER, Tournament, TournamentPhase};
use crate::play::view::audience::{short_name, title};
use crate::play::view::page::Page;
use crate::play::view::{buttons, cards};
use crate::text::{self, Locale, Text, say};

/// The card names this many of the latest players to join, and counts the rest.
const MOST_NAMES: usize = 16;

pub fn what(locale: Locale, tournament: &Tournament) -> Text {
    let format = tournament.format();
    let game = title(locale, &sample_game(tournament));
    let how = say!(locale, "tournament-how", format = format.name(), rounds = tournament.rounds_asked.unwrap_or(0));
    say!(locale, "tournament-what", game = game, format = format_name(locale, format), how = how)
}

pub fn terms(locale: Locale, tournament: &Tournament) -> Text {
    let Tournament { allows_takebacks, allows_vacations, .. } = *tournament;
    let rules = say!(locale, "tournament-rules", takebacks = allows_takebacks, vacations = allows_vacations);
    Text::sentences([cards::terms(locale, &sample_game(tournament), false), rules])
}

pub fn start(locale: Locale, tournament: &Tournament) -> Text {
    let Some(at) = tournament.starts_at else { return say!(locale, "tournament-starts-by-hand") };
    let zone = tournament.zone();
    let weekly = tournament.usual_start.filter(|_| tournament.is_weekly).map(|usual| {
        say!(locale, "tournament-weekly", when = text::weekday_and_time(locale, usual, zone), zone = zone.to_string())
    });
    Text::sentences([say!(locale, "tournament-starts-at", at = Text::time(at)), weekly.unwrap_or_default()])
}

pub fn check_in(locale: Locale, tournament: &Tournament) -> Text {
    let line = || say!(locale, "tournament-check-in", before = text::duration(locale, REMINDER));
    tournament.has_check_in().then(line).unwrap_or_default()
}

/// Who may still join a running tournament, if anybody may.
pub fn late_entries(locale: Locale, tournament: &Tournament) -> Text {
    let last = tournament.sheet.late_entries_close();
    let line = || say!(locale, "tournament-late-entries", new = tournament.takes_newcomers(), round = last);
    tournament.takes_returns().then(line).unwrap_or_default()
}

pub fn players(locale: Locale, tournament: &Tournament) -> Text {
    let mut players = tournament.players.clone();
    players.retain(|player| !tournament.is_live() || tournament.is_entered(player.id));
    let count = players.len();
    let sizes = tournament.format().sizes();
    let earlier = count.saturating_sub(MOST_NAMES);
    let names = Text::join(players[earlier..].iter().map(|player| short_name(locale, player)), ", ");
    let room = say!(locale, "tournament-room", least = *sizes.start(), most = *sizes.end());
    let room = if tournament.state == TournamentPhase::Open { room } else { Default::default() };
    Text::sentences([say!(locale, "tournament-players", count = count, names = names, more = earlier), room])
}

/// The card in the language of its community.
pub fn message(tournament: &Tournament) -> Message {
    in_locale(tournament.locale(), tournament)
}

pub fn in_locale(locale: Locale, tournament: &Tournament) -> Message {
    let id = Some(tournament.id);
    let game = sample_game(tournament);
    let state = tournament.state;
    let heading = say!(locale, "tournament-card", name = tournament.title(), id = tournament.id, state = state.name());
    let join = join_button(tournament, say!(locale, "button-join"));
    let (when, actions) = match state {
        TournamentPhase::Open => (
            Text::lines([start(locale, tournament), check_in(locale, tournament)]),
            [
                Some(join),
                Some(button(
                    tournament,
                    Role::Other,
                    say!(locale, "button-leave"),
                    TournamentLeave { id, confirm: None },
                )),
                tournament
                    .starts_at
                    .is_none()
                    .then(|| button(tournament, Role::Other, say!(locale, "button-start-now"), TournamentStart { id })),
                Some(manage_button(locale, tournament)),
                Some(buttons::rules_of(locale, &game)),
            ]
            .into_iter()
            .flatten()
            .collect(),
        ),
        TournamentPhase::Running => {
            let join = tournament.takes_returns().then_some(join);
            let actions = [Some(standings_button(locale, tournament)), join, Some(manage_button(locale, tournament))];
            (late_entries(locale, tournament), actions.into_iter().flatten().collect())
        }
        TournamentPhase::Finished => (Text::default(), vec![standings_button(locale, tournament)]),
        TournamentPhase::Cancelled => return Message::public(heading),
    };
    let about = [what(locale, tournament), cards::pitch(locale, &game), terms(locale, tournament)];
    let text = Text::lines([heading].into_iter().chain(about).chain([when, players(locale, tournament)]));
    Message { kind: MessageKind::TournamentCard(tournament.id), ..Message::public(text).with_buttons(actions) }
}

fn list_line(locale: Locale, tournament: &Tournament) -> Text {
    let Tournament { id, players, .. } = tournament;
    let name = tournament.title();
    let game = title(locale, &sample_game(tournament));
    let format = format_name(locale, tournament.format());
    let summary =
        say!(locale, "tournament-line", name = name, id = *id, game = game, format = format, count = players.len());
    let when = match tournament.starts_at.filter(|_| tournament.state == TournamentPhase::Open) {
        Some(at) => Text::time(at),
        None => progress(locale, tournament),
    };
    Text::join([Text::join([summary, when], " · "), link(tournament)], "")
}

pub fn list(locale: Locale, reader: PlayerId, shown: &[Tournament], page: &Page) -> Message {
    let lines = Text::lines(shown.iter().map(|tournament| list_line(locale, tournament)));
    let action = |tournament: &Tournament| {
        let id = Some(tournament.id);
        if tournament.state == TournamentPhase::Open && !tournament.is_entered(reader) {
            return join_button(tournament, say!(locale, "button-join-named", name = tournament.title()));
        }
        button(tournament, Role::Other, tournament.title(), TournamentStandings { id, page: None })
    };
    let heading = say!(locale, "tournaments-heading", count = shown.len());
    Message::private(Text::lines([heading, lines, page.footer(locale), say!(locale, "tournaments-how")]))
        .with_buttons(shown.iter().map(action))
        .with_buttons(page.buttons(locale, |page| TournamentList { page }))
}

/// Asks which of several tournaments a command means.
pub fn which(locale: Locale, candidates: &[Tournament], with_id: impl Fn(Option<TournamentId>) -> Command) -> Message {
    let action = |it: &Tournament| {
        let label = say!(locale, "button-tournament-named", id = it.id, name = it.title());
        button(it, Role::Main, label, with_id(Some(it.id)))
    };
    let example = candidates.first().map(|first| first.id).unwrap_or_default();
    // Two weeks of one tournament have the same name, so each line also says when it is.
    let lines = candidates.iter().map(|tournament| list_line(locale, tournament));
    Message::private(Text::lines([say!(locale, "which-tournament", id = example)].into_iter().chain(lines)))
        .with_buttons(candidates.iter().map(action))
}
