//! The message that invites players to a tournament, and the answers to its buttons.

use super::words::{button, format_name, sample_game, standings_button};
use crate::chat::{Message, MessageKind, Role};
use crate::command::{TournamentJoin, TournamentLeave, TournamentStart};
use crate::domain::Named;
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::play::view::audience::{short_name, title};
use crate::play::view::{buttons, cards};
use crate::text::{Locale, Text, say};

/// The latest to join. The rest are counted.
const MOST_NAMES: usize = 16;

fn start(locale: Locale, tournament: &Tournament) -> Text {
    match tournament.starts_at {
        Some(at) => say!(locale, "tournament-starts-at", at = Text::time(at), weekly = tournament.is_weekly),
        None => say!(locale, "tournament-starts-by-hand"),
    }
}

fn players(locale: Locale, tournament: &Tournament) -> Text {
    let (count, sizes) = (tournament.players.len(), tournament.format().sizes());
    let earlier = count.saturating_sub(MOST_NAMES);
    let names = Text::join(tournament.players[earlier..].iter().map(|player| short_name(locale, player)), ", ");
    let room = say!(locale, "tournament-room", least = *sizes.start(), most = *sizes.end());
    let room = if tournament.state == TournamentPhase::Open { room } else { Default::default() };
    Text::sentences([say!(locale, "tournament-players", count = count, names = names, more = earlier), room])
}

/// In the language of its community.
pub fn message(tournament: &Tournament) -> Message {
    in_words(Locale::new(tournament.place.language), tournament)
}

pub fn in_words(locale: Locale, tournament: &Tournament) -> Message {
    let (id, game, format) = (Some(tournament.id), sample_game(tournament), tournament.format());
    let (name, state) = (Text::quote(&tournament.name), tournament.state.name());
    let heading = say!(locale, "tournament-card", name = name, id = tournament.id, state = state);
    let how = say!(locale, "tournament-how", format = format.name(), rounds = tournament.rounds_asked.unwrap_or(0));
    let what =
        say!(locale, "tournament-what", game = title(locale, &game), format = format_name(locale, format), how = how);
    let terms = Text::sentences([
        cards::terms(locale, &game, false),
        say!(
            locale,
            "tournament-rules",
            takebacks = tournament.allows_takebacks,
            vacations = tournament.allows_vacations
        ),
    ]);
    let (start, actions) = match tournament.state {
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
    let welcome =
        say!(locale, "tournament-joined", name = Text::quote(&tournament.name), count = tournament.players.len() + 1);
    Message::private(Text::sentences([welcome, start(locale, tournament), say!(locale, "tournament-will-ping")]))
}

pub fn really_leave(locale: Locale, tournament: &Tournament) -> Message {
    let leave = TournamentLeave { id: Some(tournament.id), confirm: Some(true) };
    Message::private(say!(locale, "tournament-leave-question", name = Text::quote(&tournament.name)))
        .with_buttons([button(tournament, Role::Irreversible, say!(locale, "button-confirm-leave"), leave)])
}

/// Its time came with too few players, or it had no set time and nobody started it.
pub fn called_off(tournament: &Tournament) -> Message {
    let (locale, name) = (Locale::new(tournament.place.language), Text::quote(&tournament.name));
    let (count, least) = (tournament.players.len(), *tournament.format().sizes().start());
    Message::public(Text::sentences([
        match tournament.starts_at {
            Some(_) => say!(locale, "tournament-called-off", name = name, count = count, least = least),
            None => say!(locale, "tournament-lapsed", name = name),
        },
        if tournament.is_weekly && count == 0 { say!(locale, "tournament-series-ends") } else { Default::default() },
    ]))
}
