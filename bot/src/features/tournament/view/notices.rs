//! What a tournament's channel is told before the first round: changes, reminders and next week's invitation.

use super::card;
use super::words::{join_button, ping};
use crate::chat::{Action, Message, Post, Role};
use crate::command;
use crate::domain::{Player, Switch, Timestamp, User};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::play::view::page::in_messages;
use crate::text::{Locale, Text, say};

/// Even with the longest names, a line of this many fits in a message.
const PINGS_IN_A_LINE: usize = 16;

fn pings<'a>(locale: Locale, players: impl IntoIterator<Item = &'a Player>) -> Vec<Text> {
    let pings: Vec<Text> = players.into_iter().map(|player| ping(locale, player)).collect();
    pings.chunks(PINGS_IN_A_LINE).map(|line| Text::join(line.to_vec(), ", ")).collect()
}

/// Calls on players, with buttons under the last message. With no players there is nothing to post.
fn call<'a>(
    tournament: &Tournament,
    heading: Text,
    players: impl IntoIterator<Item = &'a Player>,
    buttons: impl IntoIterator<Item = Action>,
) -> Vec<Post> {
    let pings = pings(tournament.locale(), players);
    if pings.is_empty() {
        return Vec::new();
    }
    let mut messages = in_messages([heading].into_iter().chain(pings));
    let last = messages.pop().map(|last| last.with_buttons(buttons));
    messages.into_iter().chain(last).map(|message| Post::new(tournament.place.clone(), message)).collect()
}

pub fn reminder(tournament: &Tournament, players: &[Player]) -> Vec<Post> {
    let locale = tournament.locale();
    let at = tournament.starts_at.map(Text::time).unwrap_or_default();
    let check_in = tournament.has_check_in();
    let heading = say!(locale, "tournament-reminder", name = tournament.title(), at = at, check_in = check_in);
    call(tournament, heading, players, check_in.then(|| join_button(tournament, say!(locale, "button-check-in"))))
}

pub fn not_checked_in(tournament: &Tournament, absentees: &[Player]) -> Vec<Post> {
    let locale = tournament.locale();
    let may_join = tournament.sheet.late_entries_close() > 1;
    let heading = say!(locale, "tournament-not-checked-in", name = tournament.title(), late = may_join);
    call(tournament, heading, absentees, may_join.then(|| join_button(tournament, say!(locale, "button-join-late"))))
}

/// Goes under next week's card. It is no part of the card, which is rewritten as players join.
pub fn invitation(next: &Tournament, last: &Tournament) -> Vec<Post> {
    let locale = next.locale();
    let is_willing = |player: &&Player| {
        last.is_entered(player.id) && player.settings.wants_pings() && player.settings.wants_weekly_invitations()
    };
    let stop = command::Settings { weekly: Some(Switch::Off), ..Default::default() };
    let buttons = [
        join_button(next, say!(locale, "button-join-next-week")),
        Action::new(Role::Other, say!(locale, "button-stop-weekly"), stop),
    ];
    call(
        next,
        say!(locale, "tournament-invitation", name = next.title()),
        last.players.iter().filter(is_willing),
        buttons,
    )
}

/// Says that a tournament had too few players at its start time, or had no start time and was never started.
pub fn called_off(tournament: &Tournament, now: Timestamp) -> Post {
    let locale = tournament.locale();
    let name = tournament.title();
    let count = tournament.turnout(now);
    let least = tournament.fewest_players();
    let absent = count < tournament.players.len();
    let reason = match tournament.starts_at {
        Some(_) => say!(locale, "tournament-called-off", name = name, count = count, least = least, absent = absent),
        None => say!(locale, "tournament-lapsed", name = name),
    };
    let series_ends =
        (tournament.is_weekly && tournament.players.is_empty()).then(|| say!(locale, "tournament-series-ends"));
    Post::new(tournament.place.clone(), Message::public(Text::sentences([reason, series_ends.unwrap_or_default()])))
}

/// The lines that tell of an edit, if it changed anything. A new start time pings the players.
pub fn changes(locale: Locale, editor: &User, before: &Tournament, after: &Tournament) -> Vec<Text> {
    let is_open = after.state == TournamentPhase::Open;
    let describe = |it: &Tournament| match is_open {
        true => {
            vec![card::what(locale, it), card::terms(locale, it), card::start(locale, it), card::check_in(locale, it)]
        }
        false => vec![say!(locale, "tournament-repeats", weekly = it.is_weekly)],
    };
    let old = describe(before);
    let changed: Vec<Text> = describe(after).into_iter().filter(|line| !old.contains(line)).collect();
    let is_renamed = before.name != after.name;
    if changed.is_empty() && !is_renamed {
        return Vec::new();
    }
    let is_moved = before.starts_at != after.starts_at;
    let heading = say!(
        locale,
        "tournament-changed",
        moved = is_moved,
        organiser = Text::name(editor),
        name = after.title(),
        old = before.title(),
        renamed = is_renamed
    );
    [vec![heading], changed, pings(locale, after.players.iter().filter(|_| is_moved))].concat()
}
