//! What the bot says. Messages wait in the outbox as JSON, so these types are a stored format:
//! a new field needs a default, and a name never changes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Action, Control, Document, File, Picture, Role};
use crate::command::Subject;
use crate::domain::{HostedGame, PlaceId, Question, StudyId, TournamentId};
use crate::sync::Owner;
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub kind: MessageKind,
    /// Exactly the users whom it mentions are pinged.
    pub text: Text,
    pub picture: Option<Picture>,
    /// Attached if there is no picture.
    pub document: Option<Document>,
    pub controls: Vec<Control>,
    /// A legal move to show how moves are typed, where they are too many to list.
    pub example_move: Option<String>,
    /// It is a board that somebody asked for, who may want the whole position in words.
    pub is_requested: bool,
    pub delivery: Delivery,
}

/// What a message is, for the code that treats some messages differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    #[default]
    Plain,
    /// The board of a running game that waits for a person, as its players see it.
    Turn,
    /// The board of a game that is over.
    FinalBoard,
    /// The card of a challenge or an offer. It is rewritten once that has been answered.
    Question(Question),
    /// A tournament's card. It is rewritten as players join.
    TournamentCard(TournamentId),
    /// It is about a study board, so a move in answer to it is meant for that board.
    Study(StudyId),
}

/// Who gets a message, and where it appears.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Delivery {
    pub visibility: Visibility,
    pub placement: Placement,
    pub anchor: Option<Anchor>,
    /// For a secret on its way to a direct chat, the place to tell if it cannot get there.
    pub asked_in: Option<PlaceId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Public,
    /// For the asker alone, where the network can do that.
    Private,
    /// Nobody but the asker may ever read it. Where a reply cannot be private, it goes to their direct chat.
    Secret,
}

/// Whether a message is new, or overwrites another. One that overwrites pings nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    #[default]
    New,
    /// It goes into a new thread with this title, where the network can open one.
    NewThread(String),
    /// It overwrites the message with this id. If that fails, it is posted as a new one.
    Replace(String),
    /// The same for whichever board of its game is the latest when it is sent.
    ReplaceLatestBoard,
    /// It overwrites the message with this id. If that fails, it is dropped.
    Edit(String),
}

impl Placement {
    pub fn replacing(message: Option<String>) -> Self {
        message.map_or(Self::New, Self::Replace)
    }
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
        Self::public(text).private_if(true)
    }

    pub fn private_if(mut self, is_private: bool) -> Self {
        self.delivery.visibility = if is_private { Visibility::Private } else { Visibility::Public };
        self
    }

    /// Only a command that writes can answer with a secret, since it may have to be queued.
    pub fn into_secret(mut self) -> Self {
        self.delivery.visibility = Visibility::Secret;
        self
    }

    pub fn is_private(&self) -> bool {
        self.delivery.visibility != Visibility::Public
    }

    pub fn answering(mut self, anchor: Option<Anchor>) -> Self {
        self.delivery.anchor = anchor;
        self
    }

    pub fn placed(mut self, placement: Placement) -> Self {
        self.delivery.placement = placement;
        self
    }

    /// The network's id of the message that it is to overwrite.
    pub fn replaces(&self) -> Option<&str> {
        if let Placement::Replace(id) | Placement::Edit(id) = &self.delivery.placement { Some(id) } else { None }
    }

    pub fn is_edit_only(&self) -> bool {
        matches!(self.delivery.placement, Placement::Edit(_))
    }

    /// The network's ids of the users whose names are in its words, its picture or its file.
    pub fn named_users(&self) -> BTreeSet<&str> {
        let in_picture = self.picture.iter().flat_map(Picture::names).flat_map(Text::named_users);
        let in_document = self.document.iter().flat_map(|document| &document.named_users).map(String::as_str);
        self.text.named_users().chain(in_picture).chain(in_document).collect()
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
