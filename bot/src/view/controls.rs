//! A position that can be played in: its picture, and the buttons and menus of its moves.

use saisho_rules::{Game, MoveError, Side};

use crate::chat::{Action, Control, Message, Picture, Role};
use crate::command::{self, Command, Subject};
use crate::domain::{Contest, Exercise, Player};
use crate::games::{self, Choice, Step};
use crate::text::{Text, Words, either, say};

/// What a move's button is for: a game or an exercise, as it stands now.
#[derive(Clone, Copy)]
pub struct Target {
    subject: Subject,
    revision: u32,
}

impl Target {
    pub fn game(contest: &Contest) -> Self {
        Self { subject: Subject::Game(contest.id), revision: contest.revision }
    }

    pub fn exercise(exercise: &Exercise) -> Self {
        Self { subject: Subject::Exercise(exercise.id), revision: exercise.revision }
    }

    /// A button that works only until the position changes.
    pub fn action(self, role: Role, label: Text, command: impl Into<Command>) -> Action {
        Action::new(role, label, command.into().about(self.subject)).at_revision(self.revision)
    }
}

/// The game from `seat`, with the pieces that `viewer` likes, and marks for the choices made in `path`.
pub fn picture(words: Words, game: &Game, seat: Side, viewer: Option<&Player>, path: &str) -> Picture {
    let international = viewer.is_some_and(|viewer| viewer.settings.wants_international_pieces());
    Picture::board(words, game, seat, international, path, Text::words(games::alt_text(words, game, seat)))
}

/// Controls for exactly the choices of a step: a row of buttons, or as many even menus as they fill.
pub fn for_step(words: Words, target: Target, step: Step) -> Vec<Control> {
    let action = |choice: Choice| Action {
        detail: choice.detail.map(|detail| detail.plain()),
        emoji: choice.emoji.map(str::to_owned),
        ..target.action(Role::Move, choice.label, choice.command)
    };
    let actions: Vec<Action> = step.choices.into_iter().map(action).collect();
    if !step.as_menu {
        return vec![Control::Buttons(actions)];
    }
    let menus = actions.len().div_ceil(Control::MENU_SIZE).max(1);
    let menu = |part: &[Action]| {
        let prompt = match part {
            [first, .., last] if menus > 1 => say!(
                words,
                "menu-part",
                question = step.question.clone(),
                first = first.label.clone(),
                last = last.label.clone()
            ),
            _ => step.question.clone(),
        };
        Control::Menu { prompt: prompt.plain(), actions: part.to_vec() }
    };
    actions.chunks(actions.len().div_ceil(menus).max(1)).map(menu).collect()
}

/// The controls that begin a move.
pub fn for_moves(words: Words, target: Target, game: &Game) -> Vec<Control> {
    games::narrator(words, game).step("").map(|step| for_step(words, target, step)).unwrap_or_default()
}

/// The next question on the way to a move, for the mover's eyes only. `None` if `path` leads to no move.
pub fn next_step(words: Words, target: Target, game: &Game, mover: &Player, path: &str) -> Option<Message> {
    let step = games::narrator(words, game).step(path)?;
    let shown = picture(words, game, game.turn(), Some(mover), path);
    let mut message = Message::private(step.question.clone()).with_picture(shown);
    message.controls = for_step(words, target, step);
    let start_again = || target.action(Role::Other, say!(words, "button-another-piece"), command::Pick::default());
    Some(message.with_buttons((!path.is_empty()).then(start_again)))
}

/// Why a move is refused. One that could be several moves gets a button for each.
pub fn refused_move(words: Words, target: Target, game: &Game, typed: &str, error: &MoveError) -> Message {
    let narrator = games::narrator(words, game);
    let mut message = Message::private(narrator.explain(typed, error));
    if let MoveError::Ambiguous(candidates) = error {
        let choices: Vec<Choice> = candidates.iter().map(|&candidate| narrator.choice(candidate)).collect();
        let listed = choices.iter().map(|choice| Text::command(choice.command.to_string()));
        message.text = Text::sentences([message.text, either(words, listed)]);
        let step = Step { question: say!(words, "which-move"), as_menu: choices.len() > 4, choices };
        message.controls = for_step(words, target, step);
    }
    message
}
