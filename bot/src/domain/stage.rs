//! The life cycle of a hosted game, from challenge to result.

use saisho_rules::Side;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{Alarms, RatingChange, Timestamp};

/// A game's stage, with the data that exists only at that stage.
#[derive(Clone, Debug)]
pub enum Stage {
    /// An unanswered challenge. With a `code` it is an invitation, which anyone who has the code can accept.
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
    /// The stage of a game that ended in an earlier transaction, and so has no settlement.
    pub fn over(annulled: bool) -> Self {
        Self::Over { annulled, settlement: Settlement::default() }
    }
}

/// A [`Stage`] without its data.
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

/// How a [`Question`] was resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Resolution {
    Accepted,
    Declined,
    Withdrawn,
    Expired,
    /// Something else happened first, such as a move.
    Closed,
}

/// How a result changed ratings and standings. It is only filled in by the transaction that ends the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settlement {
    /// Black's change, then White's.
    pub rating_changes: Option<[RatingChange; 2]>,
    /// After a check win, the winner's place on that leaderboard, if that has changed.
    pub check_win_place: Option<u32>,
    /// In a game that counts checks, the players' wins against each other here: Black's, then White's.
    pub wins_so_far: Option<[u32; 2]>,
    /// The place on the ladder that the challenger has won.
    pub climbed_to: Option<u32>,
    /// The side that was removed from its tournament or ladder for running out of time.
    pub dropped: Option<Side>,
    /// Whether that player may come back to their tournament.
    pub may_return: bool,
}
