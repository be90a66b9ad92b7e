//! A tournament's card, which invites players to join, the answers to its buttons, and lists of tournaments.

use super::words::{button, format_name, link, progress, sample_game, standings_button};
use crate::chat::{Message, MessageKind, Role};
use crate::command::{Command, TournamentJoin, TournamentLeave, TournamentList, TournamentStandings, TournamentStart};
use crate::domain::{Named, PlayerId, TournamentId};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::play::view::audience::{short_name, title};
use crate::play::view::page::Page;
use crate::play::view::{buttons, cards};
use crate::text::{Locale, Text, say};

/// The card names this many of the latest players to join, and counts the rest.
const MOST_NAMES: usize = 16;

fn start(locale: Locale, tournament: &Tournament) -> Text {
    match tournament.starts_at {
        Some(at) => say!(locale, "tournament-starts-at", at = Text::time(at), weekly = tournament.is_weekly),
        None => say!(locale, "tournament-starts-by-hand"),
    }
}

fn players(locale: Locale, tournament: &Tournament) -> Text {
    let count = tournament.players.len();
    let sizes = tournament.format().sizes();
    let earlier = count.saturating_sub(MOST_NAMES);
    let names = Text::join(tournament.players[earlier..].iter().map(|player| short_name(locale, player)), ", ");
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
    let Tournament { state, allows_takebacks, allows_vacations, .. } = *tournament;
    let format = tournament.format();
    let heading = say!(locale, "tournament-card", name = tournament.title(), id = tournament.id, state = state.name());
    let how = say!(locale, "tournament-how", format = format.name(), rounds = tournament.rounds_asked.unwrap_or(0));
    let what =
        say!(locale, "tournament-what", game = title(locale, &game), format = format_name(locale, format), how = how);
    let rules = say!(locale, "tournament-rules", takebacks = allows_takebacks, vacations = allows_vacations);
    let terms = Text::sentences([cards::terms(locale, &game, false), rules]);
    let (start, actions) = match state {
        TournamentPhase::Open => (
            start(locale, tournament),
            vec![
                button(tournament, Role::Main, say!(locale, "button-join"), TournamentJoin { id }),
                button(tournament, Role::Other, say!(locale, "button-leave"), TournamentLeave { id, confirm: None }),
                button(tournament, Role::Other, say!(locale, "button-start-now"), TournamentStart { id }),
                buttons::rules_of(locale, &game),
            ],
        ),
        TournamentPhase::Cancelled => return Message::public(heading),
        TournamentPhase::Running | TournamentPhase::Finished => {
            (Text::default(), vec![standings_button(locale, tournament)])
        }
    };
    let text = Text::lines([heading, what, cards::pitch(locale, &game), terms, start, players(locale, tournament)]);
    Message { kind: MessageKind::TournamentCard(tournament.id), ..Message::public(text).with_buttons(actions) }
}

/// `tournament` is as it was before the player joined.
pub fn joined(locale: Locale, tournament: &Tournament) -> Message {
    let welcome = say!(locale, "tournament-joined", name = tournament.title(), count = tournament.players.len() + 1);
    Message::private(Text::sentences([welcome, start(locale, tournament), say!(locale, "tournament-will-ping")]))
}

pub fn confirm_leave(locale: Locale, tournament: &Tournament) -> Message {
    let leave = TournamentLeave { id: Some(tournament.id), confirm: Some(true) };
    let confirm = button(tournament, Role::Irreversible, say!(locale, "button-confirm-leave"), leave);
    Message::private(say!(locale, "tournament-leave-question", name = tournament.title())).with_buttons([confirm])
}

/// Announces that a tournament had too few players at its start time, or had no start time and was never started.
pub fn called_off(tournament: &Tournament) -> Message {
    let locale = tournament.locale();
    let count = tournament.players.len();
    let least = *tournament.format().sizes().start();
    let reason = match tournament.starts_at {
        Some(_) => say!(locale, "tournament-called-off", name = tournament.title(), count = count, least = least),
        None => say!(locale, "tournament-lapsed", name = tournament.title()),
    };
    let series_ends = (tournament.is_weekly && count == 0).then(|| say!(locale, "tournament-series-ends"));
    Message::public(Text::sentences([reason, series_ends.unwrap_or_default()]))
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
            let label = say!(locale, "button-join-named", name = tournament.title());
            return button(tournament, Role::Main, label, TournamentJoin { id });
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
    Message::private(say!(locale, "which-tournament", id = example)).with_buttons(candidates.iter().map(action))
}
