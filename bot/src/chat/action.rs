//! Buttons and menus. They are stored with their messages, so their serialised form must stay compatible.

use saisho_rules::race::{Card, Next};
use saisho_rules::shogi::Origin;
use serde::{Deserialize, Serialize};

use crate::command::{Command, CommandLine, Move, MoveText, Pick};
use crate::text::Text;

/// A group of actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Buttons(Vec<Action>),
    Menu {
        prompt: String,
        actions: Vec<Action>,
    },
    /// A list of the community's users, with the action's label as its prompt. Only for a network with forms.
    /// The user who is picked completes the command, by [`Command::with_answer`].
    UserPicker(Action),
}

impl Control {
    /// The most actions that a menu holds.
    pub const MENU_SIZE: usize = 25;
    /// The most buttons that fit in one row.
    pub const ROW_SIZE: usize = 5;
}

/// A box to type in, which a network with forms opens in place of showing a reply.
/// What is typed completes the command that opened it, by [`Command::with_answer`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextBox {
    pub title: Text,
    pub label: Text,
    /// Shown while the box is empty.
    pub example: Text,
    /// In characters.
    pub longest: usize,
    pub has_many_lines: bool,
}

/// An action's purpose, which decides how prominently it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A move in the game.
    Move,
    /// The likely next step.
    Main,
    #[default]
    Other,
    #[serde(rename = "grave")]
    Irreversible,
}

/// A command that the reader can give without typing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub label: String,
    /// The second line of a menu entry.
    pub detail: Option<String>,
    pub emoji: Option<String>,
    pub command: CommandLine,
    /// The revision of the game for which the action is valid.
    pub revision: Option<u32>,
    pub role: Role,
    /// Whether this move is flagged as losing at once. The label says so too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_trap: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<CardFacts>,
}

/// The preview of a Saisho move: the checks that each player gains, and who chooses next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardFacts {
    /// The checks gained by the player who chooses the move.
    pub you: u16,
    pub opponent: u16,
    pub next: NextToDecide,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NextToDecide {
    You,
    Opponent,
    /// Nobody, since the game is over.
    End,
}

impl From<&Card> for CardFacts {
    fn from(card: &Card) -> Self {
        let next = match card.next {
            Next::You => NextToDecide::You,
            Next::Opponent => NextToDecide::Opponent,
            Next::Win | Next::Loss | Next::Draw => NextToDecide::End,
        };
        Self { you: card.gained, opponent: card.conceded, next }
    }
}

impl Action {
    pub fn new(role: Role, label: Text, command: impl Into<Command>) -> Self {
        Self { label: label.plain(), command: command.into().into(), role, ..Self::default() }
    }

    /// Turns a shogi move into an action that only selects its piece. Other actions are unchanged.
    pub fn into_pick(self) -> Self {
        let Ok(Command::Move(Move { notation, id, exercise })) = self.command.command() else { return self };
        let Some(origin) = notation.0.get(..2).and_then(Origin::from_name) else { return self };
        Self { command: Command::from(Pick { path: Some(MoveText(origin.to_string())), id, exercise }).into(), ..self }
    }

    pub fn at_revision(mut self, revision: u32) -> Self {
        self.revision = Some(revision);
        self
    }
}
