//! What the service works on and the store keeps.

use saisho_rules::{Game, Side};

use crate::chat::{Address, Message, User};
use crate::clock::Timestamp;
use crate::preferences::Preferences;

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

id_types!(CommunityId, GameId, NoticeId, PlaceId, PlayerId);

/// A channel, thread or room that the bot has met.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub community: CommunityId,
    pub address: Address,
}

/// A user whom the bot has met, under their name in one community.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub user: User,
    pub preferences: Preferences,
}

#[derive(Clone, Debug)]
pub struct Seat {
    /// `None` while anyone may take the seat.
    pub player: Option<Player>,
    /// Where this player's boards are posted.
    pub place: Place,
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
    pub challenger: Side,
    pub random_sides: bool,
    /// The finished game from which this one was offered.
    pub follows: Option<GameId>,
    pub phase: Phase,
    /// Rises with every change to the moves. A button plays only at the revision that it names.
    pub revision: u32,
    pub seats: [Seat; 2],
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

    /// Whether its result goes on the leaderboards. A game from a set position may be no contest at all.
    pub fn counts(&self) -> bool {
        self.game.setup().sfen.is_none()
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
    /// Set if the message is this game's board, which a later board makes needless.
    pub board_of: Option<GameId>,
    pub message: Message,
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
