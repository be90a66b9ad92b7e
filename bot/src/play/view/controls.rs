//! The buttons and menus of the moves in a position.

use saisho_rules::{Game, MoveError};

use super::picture::Scene;
use crate::chat::{Action, Control, Message, Role};
use crate::command::{self, Command, Subject};
use crate::domain::HostedGame;
use crate::games::{self, Choice, Mode, Preview, Step};
use crate::text::{Locale, Text, either, say};

/// The game or exercise, at one revision, that a move's button belongs to.
#[derive(Clone, Copy)]
pub struct Target {
    pub subject: Subject,
    pub revision: u32,
    pub preview: Preview,
}

impl Target {
    pub fn game(hosted: &HostedGame) -> Self {
        Self { subject: Subject::Game(hosted.id), revision: hosted.revision, preview: Mode::of(hosted).preview() }
    }

    /// A button that works only until the position changes.
    pub fn action(self, role: Role, label: Text, command: impl Into<Command>) -> Action {
        Action::new(role, label, command.into().about(self.subject)).at_revision(self.revision)
    }
}

/// Controls for the choices of a step: a row of buttons, or as many menus of equal size as they need.
pub fn for_step(locale: Locale, target: Target, step: Step) -> Vec<Control> {
    with_actions(locale, step, |label, command| target.action(Role::Move, label, command))
}

/// Controls for a study or planning board. `tap` makes each action from a label and either a move or the path to one.
pub fn for_taps(
    locale: Locale,
    step: Step,
    tap: impl Fn(Text, Option<String>, Option<String>) -> Action,
) -> Vec<Control> {
    with_actions(locale, step, |label, command| match &command {
        Command::Pick(pick) => tap(label, None, Some(pick.path().to_owned())),
        _ => tap(label, command.move_input().map(|input| input.to_string()), None),
    })
}

fn with_actions(locale: Locale, step: Step, action: impl Fn(Text, Command) -> Action) -> Vec<Control> {
    let action = |choice: Choice| Action {
        detail: choice.detail.map(|detail| detail.plain()),
        emoji: choice.emoji.map(str::to_owned),
        is_trap: choice.is_trap,
        card: choice.card,
        ..action(choice.label, choice.command)
    };
    let actions: Vec<Action> = step.choices.into_iter().map(action).collect();
    if !step.as_menu {
        return vec![Control::Buttons(actions)];
    }
    let menus = actions.len().div_ceil(Control::MENU_SIZE).max(1);
    let menu = |part: &[Action]| {
        let prompt = match part {
            [first, .., last] if menus > 1 => say!(
                locale,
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
pub fn for_moves(locale: Locale, target: Target, game: &Game) -> Vec<Control> {
    games::previewing_narrator(locale, game, target.preview)
        .step("")
        .map(|step| for_step(locale, target, step))
        .unwrap_or_default()
}

/// The next question on the way to a move, for the mover's eyes only. `None` if `path` leads to no move.
pub fn next_step(locale: Locale, target: Target, scene: Scene, path: &str) -> Option<Message> {
    let step = games::previewing_narrator(locale, scene.game, target.preview).step(path)?;
    let shown = scene.with_path(path).picture(locale);
    let mut message = Message::private(step.question.clone()).with_picture(shown);
    message.controls = for_step(locale, target, step);
    let start_again = || target.action(Role::Other, say!(locale, "button-another-piece"), command::Pick::default());
    Some(message.with_buttons((!path.is_empty()).then(start_again)))
}

/// Why a move is refused. One that could be several moves gets a button for each.
pub fn refused_move(locale: Locale, target: Target, game: &Game, typed: &str, error: &MoveError) -> Message {
    let narrator = games::previewing_narrator(locale, game, target.preview);
    let mut message = Message::private(narrator.explain(typed, error));
    if let MoveError::Ambiguous(candidates) = error {
        let choices: Vec<Choice> = candidates.iter().map(|&candidate| narrator.choice(candidate)).collect();
        let listed = choices.iter().map(|choice| Text::command(choice.command.to_string()));
        message.text = Text::sentences([message.text, either(locale, listed)]);
        let step = Step { question: say!(locale, "which-move"), as_menu: choices.len() > 4, choices };
        message.controls = for_step(locale, target, step);
    }
    message
}
