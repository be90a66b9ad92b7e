//! What the bot says. Messages wait in the outbox as JSON, so these types are a stored format:
//! a new field needs a default, and a name never changes.

use serde::{Deserialize, Serialize};

use super::{Action, Control, Document, File, Picture, Role};
use crate::command::Subject;
use crate::domain::{HostedGame, PlaceId, Question, StudyId, TournamentId};
use crate::sync::Owner;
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
    /// Nobody but the asker may ever read it. Where a reply cannot be private, it goes to their direct chat.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_secret: bool,
    /// It is a secret on its way to a direct chat, and this place is to be told if it cannot get there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked_in: Option<PlaceId>,
    pub anchor: Option<Anchor>,
    /// The network's id of a board that this one is to overwrite, which pings nobody.
    pub replaces: Option<String>,
    /// It is to overwrite whichever board of its game is the latest when it is sent.
    pub replaces_latest: bool,
    /// If it cannot overwrite the message that it `replaces`, it is dropped and not posted anew.
    pub is_only_an_edit: bool,
    /// It is the card of a challenge or an offer, to be rewritten once that has been answered.
    pub asks: Option<Question>,
    /// It is this tournament's card, to be rewritten as players join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card_of: Option<TournamentId>,
    /// It shows this study board, so a move in answer to it is meant for that board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<StudyId>,
    /// The title of a thread to open for this board's game, where the network can.
    pub new_thread: Option<String>,
    /// A legal move to show how moves are typed, where they are too many to list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example_move: Option<String>,
    /// It is a board that somebody asked for, who may want the whole position in words.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_requested: bool,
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

    /// Only a command that writes can answer with a secret, since it may have to be queued.
    pub fn into_secret(self) -> Self {
        Self { private: true, is_secret: true, ..self }
    }

    pub fn with_picture(mut self, picture: Picture) -> Self {
        self.picture = Some(picture);
        self
    }

    /// The same with its picture told in words, for a network that refuses the picture. `None` if it has none.
    pub fn in_words(&self) -> Option<Self> {
        let text = Text::lines([self.text.clone(), Text::words(self.picture.as_ref()?.alt_beside_message())]);
        Some(Self { text, picture: None, ..self.clone() })
    }

    pub fn has_file(&self) -> bool {
        self.picture.is_some() || self.document.is_some()
    }

    /// The picture, drawn, or the document.
    pub async fn file(&self, owner: &Owner) -> Option<File> {
        match &self.picture {
            Some(picture) => picture.file(owner).await,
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

    /// Gives the game's mark to each of its actions that names no revision.
    pub fn marked_for(mut self, hosted: &HostedGame) -> Self {
        for Control::Buttons(actions) | Control::Menu { actions, .. } in &mut self.controls {
            actions.iter_mut().for_each(|action| action.revision = action.revision.or(hosted.mark()));
        }
        self
    }

    /// The game or exercise in which it offers moves, if it offers any.
    pub fn subject(&self) -> Option<Subject> {
        self.actions().find(|action| action.role == Role::Move)?.command.command().ok()?.subject()
    }

    /// The revision of that game or exercise for which it offers them.
    pub fn revision(&self) -> Option<u32> {
        self.actions().find(|action| action.role == Role::Move)?.revision
    }

    /// The moves that it offers, if they are few enough to be answered by number.
    pub fn numbered_choices(&self) -> Vec<Action> {
        let moves = self.actions().filter(|action| action.role == Role::Move).cloned();
        // Beside an example the numbers are not shown, so none of them may play a move outright.
        let moves: Vec<Action> =
            moves.map(|action| if self.example_move.is_some() { action.only_picking() } else { action }).collect();
        if moves.len() <= Control::MENU_SIZE { moves } else { Vec::new() }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.controls.iter().flat_map(|control| match control {
            Control::Buttons(actions) | Control::Menu { actions, .. } => actions,
        })
    }
}
