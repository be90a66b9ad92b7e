//! What a command has to work with, and the ways in which it can fail.

use rand::prelude::*;
use saisho_rules::cube::Cube;
use saisho_rules::{GameKind, Setup};

use super::view::audience::{Audience, announce, opponent_name};
use super::{Effort, EngineMemos, EngineQuestion, Service};
use crate::chat::{Anchor, Capabilities, Gesture, Message, Post, Request};
use crate::command::{CubeText, PlayerName, unalias};
use crate::db::{StoreError, Tx};
use crate::domain::{
    CommunitySettings, CubeChoice, HostedGame, Member, Place, Player, RecordError, Timestamp, User, Viewer,
};
use crate::games;
use crate::text::{Locale, Text, fold, say};

pub enum Failure {
    /// The command is refused. The message names the cause, and what to do instead.
    Refused(Box<Message>),
    /// The command is to be run again once the engine has answered this.
    NeedsEngine(EngineQuestion),
    Store(StoreError),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<EngineQuestion> for Failure {
    fn from(question: EngineQuestion) -> Self {
        Self::NeedsEngine(question)
    }
}

impl From<RecordError> for Failure {
    fn from(error: RecordError) -> Self {
        Self::Store(error.into())
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Refused(Box::new(message))
    }
}

impl From<Text> for Failure {
    fn from(text: Text) -> Self {
        Message::private(text).into()
    }
}

/// One request, inside its transaction.
///
/// A command that only reads records neither its player nor its place. If they are new, `me` and `here` then
/// have the default ids, which match nothing in the database.
pub struct Context<'a> {
    pub tx: Tx,
    pub now: Timestamp,
    /// The language of private answers. Public ones use [`Self::public_locale`].
    pub locale: Locale,
    pub me: Player,
    pub here: Place,
    /// The settings of the community that `here` is in.
    pub community: CommunitySettings,
    pub gesture: Gesture,
    /// The message that its answers reply to, unless an answer sets its own.
    pub anchor: Option<Anchor>,
    pub request: &'a Request,
    pub service: &'a Service,
    pub engine: &'a EngineMemos,
}

impl<'a> Context<'a> {
    pub fn is_direct(&self) -> bool {
        self.request.origin.is_direct
    }

    pub fn capabilities(&self) -> Capabilities {
        self.request.origin.capabilities
    }

    pub fn answer(&self, message: Message) -> Vec<Post> {
        vec![Post::new(self.here.clone(), message)]
    }

    /// Posts a message wherever the game is played, and here.
    pub fn announce(&self, hosted: &HostedGame, compose: impl Fn(&Audience) -> Message) -> Vec<Post> {
        let mut posts = announce(hosted, &compose);
        if !hosted.is_played_in(self.here.id) {
            // A seat in the caller's direct messages would get the same message twice.
            posts.retain(|post| !self.is_direct() || post.place.address.user() != Some(&self.me.user.id));
            posts.push(self.audience_elsewhere(hosted).post(compose));
        }
        posts
    }

    /// The reader of a private answer: the caller.
    pub fn viewer(&self) -> Viewer {
        self.service.viewer_of(self.request, self.me.id, &self.here)
    }

    /// Whether a player is sure to be able to read a place's channel, or the network has no permissions to check. Their
    /// roles are known only if the command names them. A mention brings them into a private thread of that channel.
    pub fn can_be_read_by(&self, player: &Player, place: &Place) -> bool {
        let named = self.request.named.as_ref().filter(|named| named.user.id == player.user.id);
        let roles = named.map(|named| named.roles.clone()).unwrap_or_default();
        let member = Member { player: player.id, user: player.user.id.clone(), roles };
        let channel = Place { is_private: false, ..place.clone() };
        self.service.everybody_in(place).readers.is_none_or(|readers| readers.can_read(&member, &channel))
    }

    /// The readers of a public answer: everybody here.
    pub fn public_viewer(&self) -> Viewer {
        if self.is_direct() { self.viewer() } else { self.service.everybody_in(&self.here) }
    }

    /// Whether everybody who would read a public answer may see this game.
    pub fn is_visible_to_all(&self, hosted: &HostedGame) -> bool {
        self.public_viewer().may_see_game(hosted)
    }

    /// The audience outside the game's own channel. The answer is public only if the command was typed among
    /// others, and they may all see the game.
    pub fn audience_elsewhere<'c>(&'c self, hosted: &'c HostedGame) -> Audience<'c> {
        let is_own_press = self.was_pressed() && hosted.side_of(self.me.id).is_some();
        match self.is_direct() || is_own_press || !self.is_visible_to_all(hosted) {
            true => Audience::private(self.locale, hosted, &self.here, &self.me),
            false => Audience::new(hosted, &self.here),
        }
    }

    /// The language of public answers.
    pub fn public_locale(&self) -> Locale {
        Locale::new(self.here.language).for_player(Some(&self.me))
    }

    pub fn was_pressed(&self) -> bool {
        self.gesture != Gesture::Typed
    }

    /// Whether the command came from a button that was made for another revision of its game or exercise.
    pub fn is_stale(&self, current: u32) -> bool {
        matches!(self.gesture, Gesture::Pressed { revision: Some(revision) } if revision != current)
    }

    /// False if the command came from the button of an earlier game that had the same id, before a backup was restored.
    pub fn may_be_about(&self, hosted: &HostedGame) -> bool {
        !matches!(self.gesture, Gesture::Pressed { revision: Some(revision) } if !hosted.owns_revision(revision))
    }

    /// The game that a command names, or else the community's usual one.
    pub fn game_or_default(&self, named: Option<GameKind>) -> GameKind {
        named.or(self.community.game).unwrap_or(games::DEFAULT_GAME)
    }

    /// The user whom a command's player option names, if it was given.
    pub fn named_user(&self, option: Option<&PlayerName>) -> Result<Option<&'a User>> {
        let unknown = |typed: &PlayerName| say!(self.locale, "unknown-player", typed = Text::quote(&typed.0)).into();
        let found = self.request.named.as_ref().map(|named| &named.user);
        option.map(|typed| found.ok_or_else(|| unknown(typed))).transpose()
    }

    /// What a command's `cube` option asks for, if it was given.
    pub fn cube_choice(&self, option: Option<&CubeText>) -> Result<Option<CubeChoice>> {
        let read = |CubeText(typed): &CubeText| {
            CubeChoice::read(unalias(&fold(typed)))
                .map_err(|error| games::explain_code(self.locale, typed, &error).into())
        };
        option.map(read).transpose()
    }

    /// The name of whoever sits across from the caller.
    pub fn opponent_in(&self, hosted: &HostedGame) -> Text {
        opponent_name(self.locale, hosted, self.me.id)
    }

    /// Deals a shuffled cube on which this game is a draw under perfect play.
    pub fn deal_cube(&self, setup: &Setup) -> Result<Option<Cube>> {
        let mut rng = self.service.rng();
        let setup = setup.clone();
        Ok(self
            .engine
            .fair_cube
            .ask(setup.clone(), Effort::Slight, move || saisho_engine::fair_cube(&setup, || rng.random()))?)
    }
}
