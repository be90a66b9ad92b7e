//! What a command has to work with, and the ways in which it can fail.

use rand::prelude::*;
use saisho_rules::{GameKind, Side};

use super::thinking::{Question, Thought};
use super::{Service, lock};
use crate::chat::{Gesture, Message, Request, User};
use crate::clock::Timestamp;
use crate::command::Invocation;
use crate::model::{Contest, Place, Player, Post};
use crate::preferences::Preferences;
use crate::store::{StoreError, Tx};
use crate::text::{Text, Words, say};
use crate::timing::{TimeLimit, USUAL_LIMIT};

pub enum Failure {
    /// The player's mistake: the message names the cause and the way on.
    Refused(Box<Message>),
    /// The engine must think first: see [`Call::think`].
    Unanswered(Question),
    Store(StoreError),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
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
pub struct Call<'a> {
    pub tx: Tx,
    pub now: Timestamp,
    /// For what only the caller reads.
    pub words: Words,
    pub me: Player,
    pub here: Place,
    /// The settings of the community that `here` is in.
    pub community: Preferences,
    pub gesture: Gesture,
    pub request: &'a Request,
    pub service: &'a Service,
    pub thought: Option<Thought>,
}

impl<'a> Call<'a> {
    pub fn answer(&self, message: Message) -> Vec<Post> {
        vec![Post { place: self.here.clone(), about: None, message }]
    }

    /// Posts a message wherever the contest is played, and here.
    pub fn announce(&self, contest: &Contest, compose: impl Fn(&Audience) -> Message) -> Vec<Post> {
        let mut posts = announce(contest, &compose);
        if !posts.iter().any(|post| post.place.id == self.here.id) {
            posts.push(Audience::new(contest, &self.here).post(compose));
        }
        posts
    }

    /// For what everyone here reads.
    pub fn public_words(&self) -> Words {
        Words::new(self.here.language).for_player(Some(&self.me))
    }

    pub fn was_pressed(&self) -> bool {
        self.gesture != Gesture::Typed
    }

    /// Chance for this command alone, drawn from the service's.
    pub fn chance(&self) -> StdRng {
        StdRng::from_rng(&mut *lock(&self.service.chance))
    }

    pub fn usual_game(&self) -> GameKind {
        self.community.get("game").and_then(GameKind::from_name).unwrap_or(GameKind::Saisho)
    }

    pub fn usual_limit(&self) -> TimeLimit {
        self.community.get("time").and_then(TimeLimit::read).unwrap_or(TimeLimit(Some(USUAL_LIMIT)))
    }

    pub fn game_kind(&self, command: &Invocation) -> GameKind {
        let usual = self.usual_game();
        // An option that the usual game lacks shows that another is meant.
        let implied = match usual {
            _ if command.get("length").is_some() => GameKind::Saisho,
            _ if usual.has_cubes() && command.get("sfen").is_some() => GameKind::Shogi,
            _ if !usual.has_cubes() && (command.get("cube").is_some() || command.flag("fog") == Some(true)) => {
                GameKind::Saisho
            }
            _ => usual,
        };
        command.get("game").and_then(GameKind::from_name).unwrap_or(implied)
    }

    /// The user whom the command's player option names, if it has one.
    pub fn named_user(&self, command: &Invocation) -> Result<Option<&'a User>> {
        let found = |typed| {
            self.request
                .named
                .as_ref()
                .ok_or_else(|| say!(self.words, "unknown-player", typed = Text::quote(typed)).into())
        };
        command.player().map(found).transpose()
    }

    /// The name of whoever sits across from the caller.
    pub fn opponent_in(&self, contest: &Contest) -> Text {
        let side = contest.side_of(self.me.id).map_or(contest.challenger, Side::opponent);
        name_of(self.words, contest, side)
    }
}

pub fn name_of(words: Words, contest: &Contest, side: Side) -> Text {
    if let Some(level) = contest.level.filter(|_| contest.is_computer(side)) {
        return say!(words, "computer", level = level.number());
    }
    match (contest.player(side), &contest.code) {
        (Some(player), _) => player_name(words, player),
        (None, Some(_)) => say!(words, "code-holder"),
        (None, None) => say!(words, "anyone"),
    }
}

pub fn player_name(words: Words, player: &Player) -> Text {
    if player.is_forgotten() { say!(words, "former-player") } else { Text::quote(&player.user.name) }
}

/// Posts a message wherever the contest is played.
pub fn announce(contest: &Contest, compose: impl Fn(&Audience) -> Message) -> Vec<Post> {
    contest.places().map(|place| Audience::new(contest, place).post(&compose)).collect()
}

/// The readers, in one place, of a message about a contest.
pub struct Audience<'a> {
    pub words: Words,
    pub contest: &'a Contest,
    pub place: &'a Place,
}

impl<'a> Audience<'a> {
    pub fn new(contest: &'a Contest, place: &'a Place) -> Self {
        // The message is first of all for the player who must act on it.
        Self { words: Words::new(place.language).for_player(contest.player(contest.viewer())), contest, place }
    }

    pub fn post(&self, compose: impl Fn(&Self) -> Message) -> Post {
        Post { place: self.place.clone(), about: Some(self.contest.id), message: compose(self) }
    }

    pub fn name(&self, side: Side) -> Text {
        name_of(self.words, self.contest, side)
    }

    pub fn is_place_of(&self, side: Side) -> bool {
        self.contest.seat(side).place.id == self.place.id
    }

    /// Pings the player if this is their place and they want pings, and otherwise only names them.
    pub fn ping(&self, side: Side) -> Text {
        match self.contest.player(side) {
            Some(player) if self.is_place_of(side) && player.preferences.wants_pings() && !player.is_forgotten() => {
                Text::mention(&player.user.id, &player.user.name)
            }
            _ => self.name(side),
        }
    }
}
