//! What the bot says. Messages wait in the outbox as JSON, so these types are a stored format:
//! a new field needs a default, and a name never changes.

use serde::{Deserialize, Serialize};

use super::{Document, File, Picture};
use crate::command::{self, Invocation};
use crate::model::{ExerciseId, GameId};
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// Exactly the users whom it mentions are pinged.
    pub text: Text,
    pub picture: Option<Picture>,
    /// Attached if there is no picture.
    pub document: Option<Document>,
    pub controls: Vec<Control>,
    /// For the asker's eyes only, where the network can do that.
    pub private: bool,
    pub anchor: Option<Anchor>,
    /// The network's id of a board that this one is to overwrite, which pings nobody.
    pub replaces: Option<String>,
    /// The same, of whichever board of its game is the latest when this one is sent.
    pub replaces_latest: bool,
    /// The title of a thread to open for this board's game, where the network can.
    pub new_thread: Option<String>,
}

/// The message that another answers, in its network's own ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub message: String,
    pub thread: Option<String>,
    /// That message was itself a reply.
    pub is_reply: bool,
}

impl Message {
    pub fn public(text: Text) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn private(text: Text) -> Self {
        Self { text, private: true, ..Self::default() }
    }

    pub fn with_picture(mut self, picture: Picture) -> Self {
        self.picture = Some(picture);
        self
    }

    /// The picture, drawn, or the document.
    pub async fn file(&self) -> Option<File> {
        match &self.picture {
            Some(picture) => picture.file().await,
            None => self.document.as_ref().map(Document::file),
        }
    }

    /// Adds a row of buttons, unless there are none.
    pub fn with_buttons(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        let actions: Vec<Action> = actions.into_iter().collect();
        if !actions.is_empty() {
            self.controls.push(Control::Buttons(actions));
        }
        self
    }

    /// The game in which it offers moves, if it offers any.
    pub fn game(&self) -> Option<GameId> {
        self.first_move()?.game_id()
    }

    /// The exercise in which it offers moves, if it offers any.
    pub fn exercise(&self) -> Option<ExerciseId> {
        self.first_move()?.exercise_id()
    }

    fn first_move(&self) -> Option<Invocation> {
        command::parse(&self.actions().find(|action| action.role == Role::Move)?.command).ok()
    }

    /// The moves that it offers, if they are few enough to be answered by number.
    pub fn numbered_choices(&self) -> Vec<Action> {
        let moves: Vec<Action> = self.actions().filter(|action| action.role == Role::Move).cloned().collect();
        if moves.len() <= Control::MENU_SIZE { moves } else { Vec::new() }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.controls.iter().flat_map(|control| match control {
            Control::Buttons(actions) | Control::Menu { actions, .. } => actions,
        })
    }
}

/// A group of actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Buttons(Vec<Action>),
    Menu { prompt: String, actions: Vec<Action> },
}

impl Control {
    /// The most actions that a menu holds.
    pub const MENU_SIZE: usize = 25;
}

/// What an action is to the reader, which decides how much it stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A move in the game.
    Move,
    /// The likely next step.
    Main,
    #[default]
    Other,
    /// It cannot be undone.
    Grave,
}

/// A command that the reader can give without typing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub label: String,
    /// More words, for a menu's second line.
    pub detail: Option<String>,
    pub emoji: Option<String>,
    /// As it would be typed, without a prefix: `roll left id:1`.
    pub command: String,
    /// The revision of the game at which the action makes sense.
    pub revision: Option<u32>,
    pub role: Role,
}

impl Action {
    pub fn new(role: Role, label: Text, command: impl Into<String>) -> Self {
        Self { label: label.plain(), command: command.into(), role, ..Self::default() }
    }

    pub fn at_revision(mut self, revision: u32) -> Self {
        self.revision = Some(revision);
        self
    }
}
