//! How far a hosted game has got, and what it has only at that stage: an offer, or a settlement.

use saisho_rules::Side;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{Alarms, RatingChange, Timestamp};

/// How far a game has got, with what it can have only then.
#[derive(Clone, Debug)]
pub enum Stage {
    /// A challenge waits for its answer. One with a `code` is an invitation, for whoever has the code.
    Offered {
        code: Option<String>,
        expires_at: Timestamp,
    },
    /// A challenge that never became a game.
    Cancelled {
        annulled: bool,
    },
    Running {
        offer: Option<Offer>,
        alarms: Alarms,
    },
    Over {
        annulled: bool,
        settlement: Settlement,
    },
}

impl Stage {
    /// A game that ended earlier.
    pub fn over(annulled: bool) -> Self {
        Self::Over { annulled, settlement: Settlement::default() }
    }
}

/// A [`Stage`] without its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames, sqlx::Type)]
#[strum(serialize_all = "kebab-case")]
#[sqlx(rename_all = "kebab-case")]
pub enum Phase {
    #[strum(serialize = "challenge")]
    #[sqlx(rename = "challenge")]
    Offered,
    Cancelled,
    Running,
    #[strum(serialize = "finished")]
    #[sqlx(rename = "finished")]
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum OfferKind {
    Draw,
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Side,
}

/// What a game can ask a player to accept or decline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Challenge,
    Draw,
    Takeback,
}

/// What became of a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fate {
    Accepted,
    Declined,
    Withdrawn,
    Expired,
    /// Something else happened first, such as a move.
    Closed,
}

/// What a result did to the record. It is known only to the transaction that ended the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settlement {
    /// Black's and White's.
    pub rating_changes: Option<[RatingChange; 2]>,
    /// After a check win, the winner's place on that leaderboard, if that has changed.
    pub check_win_place: Option<u32>,
    /// In a game that counts checks, how often Black's player and White's have now beaten each other here.
    pub wins_so_far: Option<[u32; 2]>,
    /// The place on the ladder that the challenger has won.
    pub climbed_to: Option<u32>,
    /// The side that is out of its tournament or off the ladder, for letting its time run out.
    pub dropped: Option<Side>,
}
