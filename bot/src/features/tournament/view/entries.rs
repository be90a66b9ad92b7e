//! The answers to joining, checking in and leaving.

use super::card;
use super::words::{button, join_button};
use crate::chat::{Message, Role};
use crate::command::TournamentLeave;
use crate::domain::{Format, Player, Timestamp};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::play::view::audience::player_name;
use crate::text::{Locale, Text, say};

/// `tournament` is as it was before the player joined.
pub fn joined(locale: Locale, tournament: &Tournament, is_next_weeks: bool, now: Timestamp) -> Message {
    let count = tournament.players.len() + 1;
    let welcome =
        say!(locale, "tournament-joined", name = tournament.title(), count = count, next_week = is_next_weeks);
    let next_step = match tournament.has_check_in() && !tournament.is_in_time_to_check_in(now) {
        true => card::check_in(locale, tournament),
        false => say!(locale, "tournament-will-ping"),
    };
    Message::private(Text::sentences([welcome, card::start(locale, tournament), next_step]))
}

/// For a late entry or a return. `next` is next week's tournament, in case that was the one they meant.
pub fn joined_late(locale: Locale, tournament: &Tournament, next: Option<&Tournament>) -> Message {
    let round = tournament.sheet.round() + 1;
    let welcome =
        say!(locale, "tournament-joined-late", name = tournament.title(), weekly = tournament.is_weekly, round = round);
    Message::private(welcome).with_buttons(next.map(|next| join_button(next, say!(locale, "button-join-next-week"))))
}

pub fn checked_in(locale: Locale, tournament: &Tournament) -> Message {
    let at = tournament.starts_at.map(Text::time).unwrap_or_default();
    Message::private(say!(locale, "tournament-checked-in", name = tournament.title(), at = at))
}

/// `other` is the player, unless that is the reader.
pub fn already_in(locale: Locale, tournament: &Tournament, other: Option<&Player>) -> Text {
    let name = tournament.title();
    match other {
        Some(other) => say!(locale, "tournament-other-already-in", player = player_name(locale, other), name = name),
        None if tournament.state == TournamentPhase::Open => {
            Text::sentences([say!(locale, "tournament-already-in", name = name), card::check_in(locale, tournament)])
        }
        None => say!(locale, "tournament-already-in", name = name),
    }
}

pub fn too_late(locale: Locale, tournament: &Tournament, next: Option<&Tournament>) -> Message {
    let refusal =
        say!(locale, "tournament-too-late", name = tournament.title(), swiss = tournament.format() == Format::Swiss);
    Message::private(refusal).with_buttons(next.map(|next| join_button(next, say!(locale, "button-join-next-week"))))
}

pub fn confirm_leave(locale: Locale, tournament: &Tournament) -> Message {
    let leave = TournamentLeave { id: Some(tournament.id), confirm: Some(true) };
    let confirm = button(tournament, Role::Irreversible, say!(locale, "button-confirm-leave"), leave);
    let question =
        say!(locale, "tournament-leave-question", name = tournament.title(), returns = tournament.takes_returns());
    Message::private(question).with_buttons([confirm])
}
