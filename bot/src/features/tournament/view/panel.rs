//! The panel behind a card's Manage button, and the questions that its buttons ask.

use std::time::Duration;

use super::card;
use super::words::{button, manage_button};
use crate::chat::{Action, Control, Message, Role, TextBox};
use crate::command::{
    StartText, TournamentAdd, TournamentCancel, TournamentEdit, TournamentField, TournamentRemove, TournamentStart,
};
use crate::domain::{DAY, Delay, HOUR, Player, TimeLimit};
use crate::features::tournament::model::{LONGEST_NAME, Tournament, TournamentPhase};
use crate::play::Context;
use crate::play::view::audience::player_name;
use crate::play::view::panel;
use crate::text::{self, Locale, Text, say};

const DELAYS: [Duration; 6] =
    [Duration::from_mins(5), Duration::from_mins(15), Duration::from_mins(30), HOUR, DAY, DAY.saturating_mul(7)];
const LONGEST_START: usize = 80;

fn edit(tournament: &Tournament, label: Text, change: impl FnOnce(&mut TournamentEdit)) -> Action {
    let mut edit = TournamentEdit { id: Some(tournament.id), ..TournamentEdit::default() };
    change(&mut edit);
    button(tournament, Role::Other, label, edit)
}

fn with_time_menus(locale: Locale, tournament: &Tournament, message: Message) -> Message {
    let is_set = tournament.starts_at.is_some();
    let delays = DELAYS.map(|delay| {
        let label = say!(locale, "manage-delay", set = is_set, delay = text::duration(locale, delay));
        edit(tournament, label, |edit| match is_set {
            true => edit.postpone = Some(Delay(delay)),
            false => edit.options.starts = Some(StartText(Delay(delay).to_string())),
        })
    });
    let clocks = panel::times(locale).filter(|(_, limit)| *limit != TimeLimit::NONE);
    let clocks =
        clocks.map(|(name, limit)| edit(tournament, name, |edit| edit.options.game_options.time = Some(limit)));
    message
        .with_menu(say!(locale, "manage-delays", set = is_set, weekly = tournament.is_weekly), delays)
        .with_menu(say!(locale, "panel-time", time = text::time_limit(locale, tournament.terms.limit)), clocks)
}

fn with_player_menus(locale: Locale, tournament: &Tournament, mut message: Message) -> Message {
    let id = Some(tournament.id);
    if tournament.takes_newcomers() || tournament.takes_returns() {
        let add =
            button(tournament, Role::Other, say!(locale, "manage-add"), TournamentAdd { id, ..Default::default() });
        message.controls.push(Control::UserPicker(add));
    }
    let remove =
        |label, member| button(tournament, Role::Other, label, TournamentRemove { id, member, ..Default::default() });
    let prompt = say!(locale, "manage-remove");
    let players: Vec<&Player> = tournament.players.iter().filter(|player| tournament.is_entered(player.id)).collect();
    if players.len() > Control::MENU_SIZE {
        message.controls.push(Control::UserPicker(remove(prompt, None)));
        return message;
    }
    let entries = players.iter().map(|player| remove(player_name(locale, player), Some(player.id)));
    message.with_menu(prompt, entries).naming(players)
}

fn buttons(locale: Locale, tournament: &Tournament) -> impl Iterator<Item = Action> {
    let id = Some(tournament.id);
    let is_open = tournament.state == TournamentPhase::Open;
    let ask = |label, field| edit(tournament, label, |edit| edit.ask = Some(field));
    let repeat = !tournament.is_weekly;
    let cancel = TournamentCancel { id, confirm: Some(false) };
    [
        Some(ask(say!(locale, "button-rename"), TournamentField::Name)),
        is_open.then(|| ask(say!(locale, "button-set-start"), TournamentField::Starts)),
        tournament.starts_at.map(|_| {
            edit(tournament, say!(locale, "button-repeat", on = repeat), |edit| edit.options.repeat = Some(repeat))
        }),
        is_open.then(|| button(tournament, Role::Other, say!(locale, "button-start-now"), TournamentStart { id })),
        Some(button(tournament, Role::Irreversible, say!(locale, "button-cancel-tournament"), cancel)),
    ]
    .into_iter()
    .flatten()
}

/// `done` says what has just been changed, if anything has.
pub fn message(ctx: &Context<'_>, tournament: &Tournament, done: Text) -> Message {
    let locale = ctx.locale;
    let is_open = tournament.state == TournamentPhase::Open;
    let heading = say!(locale, "manage-heading", name = tournament.title(), id = tournament.id);
    let when = if is_open { card::start(locale, tournament) } else { card::late_entries(locale, tournament) };
    let absent = tournament.absentees(ctx.now).len();
    let absent = if absent > 0 { say!(locale, "manage-absent", count = absent) } else { Text::default() };
    let summary =
        Text::lines([done, heading, card::what(locale, tournament), when, card::players(locale, tournament), absent]);
    if !ctx.capabilities().forms {
        return Message::private(Text::lines([summary, say!(locale, "manage-by-typing", open = is_open)]));
    }
    let message = match is_open {
        true => {
            with_time_menus(locale, tournament, Message::private(Text::lines([summary, say!(locale, "manage-more")])))
        }
        false => Message::private(summary),
    };
    with_player_menus(locale, tournament, message).with_buttons(buttons(locale, tournament))
}

pub fn ask(locale: Locale, tournament: &Tournament, field: TournamentField) -> Message {
    let (title, label, example, longest) = match field {
        TournamentField::Name => {
            (say!(locale, "button-rename"), say!(locale, "ask-name"), tournament.title(), LONGEST_NAME)
        }
        TournamentField::Starts => {
            let example = say!(locale, "ask-start-example", zone = tournament.place.zone.to_string());
            (
                say!(locale, "button-set-start"),
                say!(locale, "ask-start", weekly = tournament.is_weekly),
                example,
                LONGEST_START,
            )
        }
    };
    let how = say!(locale, "manage-by-typing", open = tournament.state == TournamentPhase::Open);
    Message {
        text_box: Some(TextBox { title, label, example, longest, has_many_lines: false }),
        ..Message::private(how)
    }
}

pub fn confirm_cancel(locale: Locale, tournament: &Tournament) -> Message {
    let cancel = TournamentCancel { id: Some(tournament.id), confirm: Some(true) };
    let ends_series = tournament.is_weekly && tournament.state == TournamentPhase::Open;
    let confirm = button(tournament, Role::Irreversible, say!(locale, "button-confirm-cancel"), cancel);
    Message::private(say!(locale, "tournament-cancel-question", name = tournament.title(), weekly = ends_series))
        .with_buttons([confirm, manage_button(locale, tournament)])
}

pub fn confirm_removal(locale: Locale, tournament: &Tournament, player: &Player) -> Message {
    let remove =
        TournamentRemove { id: Some(tournament.id), player: None, member: Some(player.id), confirm: Some(true) };
    let confirm = button(tournament, Role::Irreversible, say!(locale, "button-confirm-remove"), remove);
    let question =
        say!(locale, "tournament-remove-question", player = player_name(locale, player), name = tournament.title());
    Message::private(question).with_buttons([confirm, manage_button(locale, tournament)])
}
