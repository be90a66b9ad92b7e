//! Why a board is posted.

use saisho_rules::{Outcome, Reason, Side};

use crate::domain::HostedGame;
use crate::play::view::audience::Audience;
use crate::text::Text;

/// Why a board is posted, which decides what it says and whom it pings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Started,
    /// `by` is looking at the board and needs no ping: they made the move, or the computer has just answered theirs.
    Moved {
        by: Side,
    },
    /// A move after which the bot at once plays the only answer.
    BeforeAutomove,
    TakenBack,
    TimedOut,
    /// The game ended without a move, as by resignation, and this side is to be told.
    Concluded {
        tell: Side,
    },
    Requested,
    /// This side has been banned.
    Forfeited(Side),
    /// This side's player is no longer in the room.
    Departed(Side),
    /// This side has left the tournament.
    Withdrawn(Side),
    /// Its tournament was cancelled before it had begun.
    CalledOff,
    /// An admin annulled it while it was running.
    Annulled,
    /// An admin has restored it.
    Restored,
    /// The game has lost its place, and goes on in this one.
    Relocated,
}

impl Occasion {
    pub fn after_move(hosted: &HostedGame, mover: Side) -> Self {
        // A declaration ends the game without passing the turn.
        let is_declared = hosted.game.outcome().and_then(Outcome::reason) == Some(Reason::Impasse);
        if is_declared { Self::Concluded { tell: mover.opponent() } } else { Self::Moved { by: mover } }
    }

    /// A player's name, as a ping if this occasion calls for one.
    pub(super) fn address(self, audience: &Audience, side: Side) -> Text {
        match self {
            Self::Requested | Self::BeforeAutomove => audience.name(side),
            Self::Moved { by } if by == side => audience.name(side),
            _ => audience.ping(side),
        }
    }
}
