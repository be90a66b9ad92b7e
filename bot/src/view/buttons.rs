//! The buttons that several messages share.

use saisho_engine::Level;
use saisho_rules::GameKind;

use super::audience::Audience;
use super::controls::Target;
use crate::chat::{Action, Capabilities, Role};
use crate::command;
use crate::domain::{Contest, GameId};
use crate::games::{self, Descriptor};
use crate::text::{Text, Words, say};

pub fn rules(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Other, say!(words, "button-rules"), command::Rules { game: Some(kind), page: None, race: None })
}

/// The rules that this contest is played by.
pub fn rules_of(words: Words, contest: &Contest) -> Action {
    match contest.is_race() {
        true => race_rules(say!(words, "button-rules")),
        false => rules(words, contest.game.kind()),
    }
}

pub fn race_rules(label: Text) -> Action {
    Action::new(Role::Other, label, command::Rules { game: None, page: None, race: Some(true) })
}

pub fn learn(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-learn"), command::Learn { game: Some(kind), classic: None })
}

/// Takes a game that waits here, or else posts one. Its label says that everybody will see that.
pub fn play_anyone(words: Words, kind: GameKind) -> Action {
    let label = say!(words, "button-play-anyone", race = Descriptor::of(kind).has_races);
    Action::new(Role::Main, label, command::Play { game: Some(kind), ..Default::default() })
}

pub fn play_computer(words: Words, kind: GameKind, level: u8) -> Action {
    let play = command::Play { game: Some(kind), level: Level::new(level), ..Default::default() };
    Action::new(Role::Main, say!(words, "button-play-computer"), play)
}

/// For a player whose open challenge is waiting.
pub fn play_computer_meanwhile(words: Words, kind: GameKind) -> Action {
    Action {
        label: say!(words, "button-computer-meanwhile").plain(),
        role: Role::Other,
        ..play_computer(words, kind, 1)
    }
}

/// Offers a race to the opponent in a finished game.
pub fn check_race(words: Words, kind: GameKind, after: GameId) -> Action {
    let play = command::Play { game: Some(kind), after: Some(after), ..Default::default() };
    Action::new(Role::Main, say!(words, "button-check-race"), play)
}

pub fn show_board(words: Words, id: GameId) -> Action {
    Action::new(Role::Main, say!(words, "button-show-board"), command::Board { id: Some(id) })
}

pub fn settings(words: Words) -> Action {
    Action::new(Role::Other, say!(words, "button-settings"), command::Settings::default())
}

pub fn next_game(words: Words) -> Action {
    Action::new(Role::Main, say!(words, "button-next-game"), command::NextGame {})
}

pub fn study(words: Words, id: GameId) -> Action {
    Action::new(Role::Other, say!(words, "button-study"), command::Analyse { id: Some(id), ..Default::default() })
}

/// Opens a game in private.
pub fn look_at(role: Role, label: Text, contest: &Contest) -> Action {
    Action { revision: contest.mark(), ..Action::new(role, label, command::MyView { id: Some(contest.id) }) }
}

fn for_watcher(words: Words, contest: &Contest) -> Vec<Action> {
    let last_position = command::Replay { id: Some(contest.id), page: Some(contest.game.moves().len() + 1) };
    let step = (!contest.game.is_fogged())
        .then(|| Action::new(Role::Other, say!(words, "button-step-through"), last_position));
    [look_at(Role::Main, say!(words, "button-refresh"), contest)]
        .into_iter()
        .chain(step)
        .chain([rules_of(words, contest)])
        .collect()
}

/// Under the board of a running game, apart from its moves.
pub fn in_play(audience: &Audience, is_first_board: bool) -> Vec<Action> {
    let Audience { words, contest, .. } = *audience;
    let (is_private, is_waiting) = (audience.reader.is_some(), !audience.is_place_of(contest.game.turn()));
    if is_private && audience.own_side().is_none() {
        return for_watcher(words, contest);
    }
    let (kind, id, target) = (contest.game.kind(), Some(contest.id), Target::game(contest));
    let (has_pieces, against_computer) = (Descriptor::of(kind).pieces.is_some(), contest.is_against_computer());
    let may_declare = games::narrator(words, &contest.game).may_declare() && !(is_private && is_waiting);
    let may_take_back = if against_computer {
        contest.has_moved(contest.challenger)
    } else {
        !contest.is_untouched() && contest.allows_takebacks()
    };
    let takes_moves = !is_waiting || !is_private && contest.places().count() == 1;
    let may_type = has_pieces && takes_moves && Capabilities::at(audience.place).forms;
    let may_plan = is_private && is_waiting && !contest.game.is_fogged();
    [
        may_declare.then(|| target.action(Role::Move, say!(words, "button-declare"), command::Declare { id })),
        may_type.then(|| {
            target.action(Role::Other, say!(words, "button-type-move"), command::TypeMove { id, ..Default::default() })
        }),
        (against_computer && !contest.game.is_fogged())
            .then(|| Action::new(Role::Other, say!(words, "button-hint"), command::Hint { id })),
        (has_pieces && !against_computer && !is_private)
            .then(|| Action::new(Role::Other, say!(words, "button-my-view"), command::MyView { id })),
        may_plan
            .then(|| Action::new(Role::Other, say!(words, "button-plan"), command::Plan { id, ..Default::default() })),
        (has_pieces && (is_first_board || is_private)).then(|| settings(words)),
        Some(rules_of(words, contest)),
        may_take_back.then(|| target.action(Role::Other, say!(words, "button-takeback"), command::Takeback { id })),
        (contest.has_begun() && !against_computer)
            .then(|| Action::new(Role::Other, say!(words, "button-draw"), command::Draw { id })),
        Some(Action::new(Role::Other, say!(words, "button-resign"), command::Resign { id, confirm: None })),
    ]
    .into_iter()
    .flatten()
    .collect()
}
