//! What the service works on and the store keeps.

use saisho_engine::Level;
use saisho_rules::{Game, GameKind, Outcome, Side};

use crate::chat::{Address, Message, User};
use crate::clock::Timestamp;
use crate::preferences::Preferences;
use crate::rating::Rating;
use crate::text::Language;
use crate::timing::{Alarms, TimeLimit};

macro_rules! id_types {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

id_types!(CommunityId, ExerciseId, GameId, JobId, NoticeId, PlaceId, PlayerId);

/// A channel, thread or room that the bot has met.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub community: CommunityId,
    pub address: Address,
    /// That of its community, in which public messages are written.
    pub language: Language,
}

/// A user whom the bot has met, under their name in one community.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub user: User,
    pub preferences: Preferences,
}

impl Player {
    pub fn is_forgotten(&self) -> bool {
        self.user.id.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Seat {
    /// `None` while anyone may take the seat, and for the computer.
    pub player: Option<Player>,
    /// Where this player's boards are posted.
    pub place: Place,
    /// The network's id of the latest board that was shown there.
    pub board: Option<String>,
    /// The rating before and after, known only to the transaction that ends the game.
    pub rating_change: Option<[Rating; 2]>,
}

impl Seat {
    pub fn new(player: Option<Player>, place: Place) -> Self {
        Self { player, place, board: None, rating_change: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferKind {
    Draw,
    Takeback,
}

impl OfferKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Takeback => "takeback",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Challenge,
    /// A challenge that never became a game.
    Cancelled,
    Running,
    Finished,
}

impl Phase {
    pub fn is_live(self) -> bool {
        matches!(self, Self::Challenge | Self::Running)
    }
}

/// A game together with who plays it and where, from the challenge on.
#[derive(Clone, Debug)]
pub struct Contest {
    pub id: GameId,
    pub community: CommunityId,
    pub game: Game,
    /// The cube was dealt by the bot, so nobody could have studied it.
    pub shuffled: bool,
    pub limit: TimeLimit,
    pub wants_rating: bool,
    pub challenger: Side,
    pub random_sides: bool,
    /// Set if the challenger plays the computer.
    pub level: Option<Level>,
    /// The finished game from which this one was offered.
    pub follows: Option<GameId>,
    /// The code of an invitation that is still open.
    pub code: Option<String>,
    pub phase: Phase,
    /// Rises with every change to the moves. A button plays only at the revision that it names.
    pub revision: u32,
    pub seats: [Seat; 2],
    pub offer: Option<Offer>,
    pub alarms: Alarms,
    pub annulled: bool,
    /// When the turn began, or the game ended.
    pub changed_at: Timestamp,
}

impl Contest {
    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn player(&self, side: Side) -> Option<&Player> {
        self.seat(side).player.as_ref()
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side).is_some_and(|seated| seated.id == player))
    }

    pub fn is_computer(&self, side: Side) -> bool {
        self.level.is_some() && side != self.challenger
    }

    pub fn waits_for_computer(&self) -> bool {
        self.phase == Phase::Running && self.is_computer(self.game.turn())
    }

    /// Whose seat its board is drawn from: the mover's, unless that is the computer.
    pub fn viewer(&self) -> Side {
        if self.level.is_some() { self.challenger } else { self.game.turn() }
    }

    /// The side that must answer the challenge, or move.
    pub fn waiting_for(&self) -> Option<Side> {
        match self.phase {
            Phase::Challenge => Some(self.challenger.opponent()),
            Phase::Running => Some(self.game.turn()),
            Phase::Cancelled | Phase::Finished => None,
        }
    }

    pub fn waits_for(&self, player: PlayerId) -> bool {
        self.waiting_for().is_some_and(|side| self.side_of(player) == Some(side))
    }

    /// Whether a challenge or an offer waits for the player's answer.
    pub fn asks(&self, player: PlayerId) -> bool {
        let asker = self.offer.map(|offer| offer.by).or((self.phase == Phase::Challenge).then_some(self.challenger));
        asker.is_some_and(|asker| self.side_of(player) == Some(asker.opponent()))
    }

    /// Whether both sides have moved.
    pub fn has_begun(&self) -> bool {
        self.game.moves().len() >= 2
    }

    /// Whether its result goes on its community's record. A game from a set position may be no contest at all.
    pub fn counts(&self) -> bool {
        let is_void = self.annulled || self.game.outcome() == Some(Outcome::Aborted);
        let is_at_home = self.code.is_none() && self.places().all(|place| place.community == self.community);
        !is_void && is_at_home && self.level.is_none() && self.game.setup().sfen.is_none()
    }

    /// A shared cube that is known can be learnt by heart, and then says nothing of skill.
    pub fn is_rated(&self) -> bool {
        self.counts() && self.wants_rating && (self.shuffled || !self.game.kind().counts_checks())
    }

    /// Where the game is played: one place, or one for each seat.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let [black, white] = &self.seats;
        std::iter::once(&black.place).chain((white.place.id != black.place.id).then_some(&white.place))
    }
}

/// A message and where it is to go.
#[derive(Clone, Debug)]
pub struct Post {
    pub place: Place,
    /// The game that it is about. A later board of that game makes it needless.
    pub about: Option<GameId>,
    pub message: Message,
}

impl Post {
    /// The game whose board it is.
    pub fn board_of(&self) -> Option<GameId> {
        self.about.filter(|_| self.message.picture.is_some())
    }
}

/// The kinds of thinking that the bot does in the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Move,
    Review,
}

impl Chore {
    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Review => "review",
        }
    }
}

/// Thinking that is owed, and the place that waits for it.
pub struct Job {
    pub id: JobId,
    pub game: GameId,
    pub place: Place,
}

/// A post that waits in the outbox.
#[derive(Clone, Debug)]
pub struct Notice {
    pub id: NoticeId,
    pub post: Post,
    /// The same for every attempt, so that the network can drop a second send.
    pub nonce: String,
    pub attempts: u32,
}

/// What finished games add up to for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub games: i64,
    pub wins: i64,
    pub draws: i64,
    pub mates: i64,
    pub check_wins: i64,
    pub checks: i64,
}

pub struct RatedGame {
    pub id: GameId,
    /// Black and White.
    pub players: [PlayerId; 2],
    pub winner: Option<Side>,
    pub ended_at: Timestamp,
    pub ratings_after: [i64; 2],
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

/// A game on one player's record.
pub struct PastGame {
    pub id: GameId,
    pub kind: GameKind,
    pub opponent: PlayerId,
    pub verdict: Verdict,
}
