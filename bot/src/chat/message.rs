//! The bot's outgoing messages. They wait in the outbox as JSON, so these types are a stored format:
//! a new field needs a default, and a name never changes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Action, Control, Document, File, Picture, Role, TextBox};
use crate::command::Subject;
use crate::domain::{HostedGame, PlaceId, Player, Question, StudyId, TournamentId};
use crate::sync::Owner;
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub kind: MessageKind,
    /// The users mentioned in the text are pinged, and nobody else.
    pub text: Text,
    pub picture: Option<Picture>,
    /// Attached if there is no picture.
    pub document: Option<Document>,
    pub controls: Vec<Control>,
    /// A legal move that shows how to type moves, when there are too many to list.
    pub example_move: Option<String>,
    /// Whether a user asked for this board, and so may want the whole position described.
    pub is_requested: bool,
    pub delivery: Delivery,
    /// The users whose names are in its chart, file or buttons, where no [`Text`] carries their ids.
    #[serde(skip)]
    pub also_names: Vec<String>,
    #[serde(skip)]
    pub text_box: Option<TextBox>,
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
    /// A leaderboard or a profile, whose words and picture give the same facts. It pings nobody.
    Report,
    /// A challenge or an offer. The message is edited once it is answered.
    Question(Question),
    /// A tournament's announcement. The message is edited as players join.
    TournamentCard(TournamentId),
    /// A step of a lesson.
    Lesson,
    /// A study board. A move sent in reply is played on that board.
    Study(StudyId),
}

/// Who gets a message, and where it appears.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Delivery {
    pub visibility: Visibility,
    pub placement: Placement,
    pub anchor: Option<Anchor>,
    /// For a secret sent to a direct chat, where to report that it could not be delivered.
    pub asked_in: Option<PlaceId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Public,
    /// Shown only to the command's author, if the network supports that.
    Private,
    /// Never shown to anyone but the command's author. Without private replies, it goes to their direct chat.
    Secret,
}

/// Whether a message is new or overwrites another. Overwriting pings nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    #[default]
    New,
    /// Post in a new thread with this title, if the network can open one.
    NewThread(String),
    /// Overwrite the message with this id. If that fails, post a new one.
    Replace(String),
    /// Like `Replace`, for whichever of the game's boards is the latest at the time of sending.
    ReplaceLatestBoard,
    /// Overwrite the message with this id. If that fails, drop the new content.
    Edit(String),
}

impl Placement {
    pub fn replacing(message: Option<String>) -> Self {
        message.map_or(Self::New, Self::Replace)
    }
}

/// The message being replied to, by its network's own ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub message: String,
    pub thread: Option<String>,
    /// Whether that message was itself a reply.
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

    /// Only for commands that write to the database, since a secret may have to be queued in the outbox.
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

    /// The network's id of the message that this one overwrites.
    pub fn replaces(&self) -> Option<&str> {
        if let Placement::Replace(id) | Placement::Edit(id) = &self.delivery.placement { Some(id) } else { None }
    }

    pub fn is_edit_only(&self) -> bool {
        matches!(self.delivery.placement, Placement::Edit(_))
    }

    /// The network's ids of the users named in the text, the picture or the document.
    pub fn named_users(&self) -> BTreeSet<&str> {
        let in_picture = self.picture.iter().flat_map(Picture::names).flat_map(Text::named_users);
        self.text.named_users().chain(in_picture).chain(self.also_names.iter().map(String::as_str)).collect()
    }

    /// Notes players whose names are in its chart, file or buttons, so that `/forget-me` can find it.
    pub fn naming<'a>(mut self, players: impl IntoIterator<Item = &'a Player>) -> Self {
        self.also_names.extend(players.into_iter().map(|player| player.user.id.clone()));
        self
    }

    pub fn with_picture(mut self, picture: Picture) -> Self {
        self.picture = Some(picture);
        self
    }

    /// A copy with the picture replaced by its alt text, for when a network rejects it. `None` if there is no picture.
    pub fn in_words(&self) -> Option<Self> {
        let text = Text::lines([self.text.clone(), Text::words(self.picture.as_ref()?.alt_beside_message())]);
        Some(Self { text, picture: None, ..self.clone() })
    }

    pub fn has_file(&self) -> bool {
        self.picture.is_some() || self.document.is_some()
    }

    /// The file to attach: the rendered picture, or else the document.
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

    /// Adds a menu, unless it would be empty.
    pub fn with_menu(mut self, prompt: Text, actions: impl IntoIterator<Item = Action>) -> Self {
        let actions: Vec<Action> = actions.into_iter().collect();
        if !actions.is_empty() {
            self.controls.push(Control::Menu { prompt: prompt.plain(), actions });
        }
        self
    }

    /// Adds an action to the one row that a board has beside its moves. In a full row it takes the last button's place.
    pub fn with_extra(mut self, extra: Action) -> Self {
        let has_no_moves = |actions: &[Action]| actions.iter().all(|action| action.role != Role::Move);
        match self.controls.last_mut() {
            Some(Control::Menu { actions, .. }) if has_no_moves(actions) => actions.insert(0, extra),
            Some(Control::Buttons(actions)) if has_no_moves(actions) => {
                actions.truncate(Control::ROW_SIZE - 1);
                actions.push(extra);
            }
            _ => return self.with_buttons([extra]),
        }
        self
    }

    /// Ties each action that has no revision to this game. See [`HostedGame::mark`].
    pub fn marked_for(mut self, hosted: &HostedGame) -> Self {
        self.actions_mut().for_each(|action| action.revision = action.revision.or(hosted.mark()));
        self
    }

    /// The game or exercise for which the message offers moves, if it offers any.
    pub fn subject(&self) -> Option<Subject> {
        self.actions().find(|action| action.role == Role::Move)?.command.command().ok()?.subject()
    }

    /// The revision for which the offered moves are valid.
    pub fn revision(&self) -> Option<u32> {
        self.actions().find(|action| action.role == Role::Move)?.revision
    }

    /// The offered moves, if there are few enough to choose by number.
    pub fn numbered_choices(&self) -> Vec<Action> {
        let moves = self.actions().filter(|action| action.role == Role::Move).cloned();
        // A message with an example move hides the numbers, so a number may only select a piece, never play a move.
        let moves: Vec<Action> =
            moves.map(|action| if self.example_move.is_some() { action.into_pick() } else { action }).collect();
        if moves.len() <= Control::MENU_SIZE { moves } else { Vec::new() }
    }

    pub fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.controls.iter_mut().flat_map(|control| match control {
            Control::Buttons(actions) | Control::Menu { actions, .. } => actions.as_mut_slice(),
            Control::UserPicker(action) => std::slice::from_mut(action),
        })
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.controls.iter().flat_map(|control| match control {
            Control::Buttons(actions) | Control::Menu { actions, .. } => actions.as_slice(),
            Control::UserPicker(action) => std::slice::from_ref(action),
        })
    }
}
