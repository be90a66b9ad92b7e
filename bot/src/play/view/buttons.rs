//! The buttons that several messages share.

use saisho_engine::Level;
use saisho_rules::GameKind;

use super::audience::Audience;
use super::controls::Target;
use crate::chat::{Action, Capabilities, Message, Role};
use crate::command;
use crate::domain::{GameId, HostedGame, TimeLimit};
use crate::games::{self, Descriptor, Mode};
use crate::text::{Locale, Text, say};

pub fn rules(locale: Locale, kind: GameKind) -> Action {
    Action::new(Role::Other, say!(locale, "button-rules"), Mode::Classic.rules(kind))
}

/// The rules that this game is played by.
pub fn rules_of(locale: Locale, hosted: &HostedGame) -> Action {
    Action::new(Role::Other, say!(locale, "button-rules"), Mode::of(hosted).rules(hosted.game.kind()))
}

pub fn race_rules(label: Text) -> Action {
    Action::new(Role::Other, label, Mode::Race.rules(games::RACED_GAME))
}

pub fn learn(locale: Locale, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(locale, "button-learn"), command::Learn { game: Some(kind), classic: None })
}

pub fn daily(locale: Locale) -> Action {
    Action::new(Role::Main, say!(locale, "button-daily"), command::Daily::default())
}

/// Joins a game that waits here, or else posts an open challenge.
pub fn play_anyone(locale: Locale, kind: GameKind) -> Action {
    let label = say!(locale, "button-play-anyone", race = Descriptor::of(kind).has_races());
    Action::new(Role::Main, label, command::Play { game: Some(kind), ..Default::default() })
}

pub fn play_computer(locale: Locale, kind: GameKind, level: u8) -> Action {
    let play = command::Play { game: Some(kind), level: Level::new(level), ..Default::default() };
    Action::new(Role::Main, say!(locale, "button-play-computer"), play)
}

/// For a player whose open challenge is waiting.
pub fn meanwhile(locale: Locale, kind: GameKind) -> [Action; 2] {
    let computer =
        Action { label: say!(locale, "button-computer-meanwhile").plain(), ..play_computer(locale, kind, 1) };
    [computer, daily(locale)].map(|action| Action { role: Role::Other, ..action })
}

/// Offers a race to the opponent in a finished game.
pub fn check_race(locale: Locale, kind: GameKind, after: GameId) -> Action {
    let play = command::Play { game: Some(kind), after: Some(after), ..Default::default() };
    Action::new(Role::Main, say!(locale, "button-check-race"), play)
}

pub fn show_board(locale: Locale, id: GameId) -> Action {
    Action::new(Role::Main, say!(locale, "button-show-board"), command::Board { id: Some(id) })
}

pub fn settings(locale: Locale) -> Action {
    Action::new(Role::Other, say!(locale, "button-settings"), command::Settings::default())
}

pub fn next_game(locale: Locale) -> Action {
    Action::new(Role::Main, say!(locale, "button-next-game"), command::NextGame {})
}

pub fn study(locale: Locale, id: GameId) -> Action {
    Action::new(Role::Other, say!(locale, "button-study"), command::Analyse { id: Some(id), ..Default::default() })
}

/// Opens a game in private.
pub fn look_at(role: Role, label: Text, hosted: &HostedGame) -> Action {
    Action { revision: hosted.mark(), ..Action::new(role, label, command::MyView { id: Some(hosted.id) }) }
}

fn for_watcher(locale: Locale, hosted: &HostedGame) -> Vec<Action> {
    let last_position = command::Replay { id: Some(hosted.id), page: Some(hosted.game.moves().len() + 1) };
    let step = (!hosted.game.is_fogged())
        .then(|| Action::new(Role::Other, say!(locale, "button-step-through"), last_position));
    [look_at(Role::Main, say!(locale, "button-refresh"), hosted)]
        .into_iter()
        .chain(step)
        .chain([rules_of(locale, hosted)])
        .collect()
}

/// Adds what the board of a running game has apart from its moves: one menu for its players, or a watcher's buttons.
pub fn add_to_running_game(board: Message, audience: &Audience, is_first_board: bool) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let is_private = audience.reader.is_some();
    let is_waiting = !audience.is_place_of(hosted.game.turn());
    if is_private && audience.own_side().is_none() {
        return board.with_buttons(for_watcher(locale, hosted));
    }
    let kind = hosted.game.kind();
    let id = Some(hosted.id);
    let target = Target::game(hosted);
    let has_pieces = kind.variant().is_some();
    let against_computer = hosted.is_against_computer();
    let may_declare = games::narrator(locale, &hosted.game).may_declare() && !(is_private && is_waiting);
    let may_take_back = if against_computer {
        hosted.has_moved(hosted.challenger)
    } else {
        !hosted.has_no_moves() && hosted.allows_takebacks()
    };
    let takes_moves = !is_waiting || !is_private && hosted.places().count() == 1;
    // Without menus each entry is spelled out under every board, so the rarer ones are left to `/help`.
    let has_menus = Capabilities::at(audience.place).forms;
    let may_type = has_pieces && takes_moves && has_menus;
    let may_plan = if is_private { is_waiting } else { has_menus && !against_computer } && !hosted.game.is_fogged();
    let may_give_time =
        has_menus && !against_computer && hosted.limit != TimeLimit::NONE && hosted.tournament().is_none();
    let declare =
        may_declare.then(|| target.action(Role::Move, say!(locale, "button-declare"), command::Declare { id }));
    let more = [
        may_type.then(|| {
            target.action(Role::Other, say!(locale, "button-type-move"), command::TypeMove { id, ..Default::default() })
        }),
        (against_computer && !hosted.game.is_fogged())
            .then(|| Action::new(Role::Other, say!(locale, "button-hint"), command::Hint { id })),
        (has_pieces && !against_computer && !is_private)
            .then(|| Action::new(Role::Other, say!(locale, "button-my-view"), command::MyView { id })),
        may_plan
            .then(|| Action::new(Role::Other, say!(locale, "button-plan"), command::Plan { id, ..Default::default() })),
        (has_pieces && (is_first_board || is_private)).then(|| settings(locale)),
        Some(rules_of(locale, hosted)),
        may_take_back.then(|| target.action(Role::Other, say!(locale, "button-takeback"), command::Takeback { id })),
        may_give_time.then(|| Action::new(Role::Other, say!(locale, "button-more-time"), command::MoreTime { id })),
        (hosted.has_begun() && !against_computer)
            .then(|| Action::new(Role::Other, say!(locale, "button-draw"), command::Draw { id })),
        Some(Action::new(Role::Other, say!(locale, "button-resign"), command::Resign { id, confirm: None })),
    ];
    board.with_buttons(declare).with_menu(say!(locale, "menu-more"), more.into_iter().flatten())
}
