//! A ladder, and who may challenge whom on it.

use std::time::Duration;

use saisho_rules::GameKind;

use crate::domain::{DAY, GameId, Player, PlayerId, Timestamp};

/// For one player at a time, out and again in.
pub const MOST_LADDER_CHALLENGES: usize = 3;
/// From a challenge until its maker may challenge the same player again.
pub const LADDER_WAIT: Duration = DAY.saturating_mul(7);

/// A ladder game that is running, or is recent enough to matter.
pub struct LadderGame {
    pub id: GameId,
    pub challenger: PlayerId,
    pub defender: PlayerId,
    pub began_at: Timestamp,
    pub is_running: bool,
}

pub struct Ladder {
    pub kind: GameKind,
    /// From the top down.
    pub players: Vec<Player>,
    pub games: Vec<LadderGame>,
}

/// Why one player may not challenge another now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutOfReach {
    ChallengerNotOnIt,
    DefenderNotOnIt,
    NotAbove,
    AlreadyPlaying(GameId),
    TooManyOut,
    TooManyIn,
    Until(Timestamp),
}

impl Ladder {
    /// Counted from 1.
    pub fn place_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|known| known.id == player).map(|at| at + 1)
    }

    pub fn running(&self) -> impl Iterator<Item = &LadderGame> {
        self.games.iter().filter(|game| game.is_running)
    }

    pub fn check_reach(&self, challenger: PlayerId, defender: PlayerId, now: Timestamp) -> Result<(), OutOfReach> {
        let from = self.place_of(challenger).ok_or(OutOfReach::ChallengerNotOnIt)?;
        let to = self.place_of(defender).ok_or(OutOfReach::DefenderNotOnIt)?;
        let is_theirs =
            |game: &&LadderGame| [game.challenger, game.defender].iter().all(|id| [challenger, defender].contains(id));
        let earlier = self.games.iter().filter(|game| (game.challenger, game.defender) == (challenger, defender));
        if to >= from {
            Err(OutOfReach::NotAbove)
        } else if let Some(game) = self.running().find(is_theirs) {
            Err(OutOfReach::AlreadyPlaying(game.id))
        } else if let Some(until) = earlier.map(|game| game.began_at + LADDER_WAIT).max().filter(|until| now < *until) {
            Err(OutOfReach::Until(until))
        } else if self.running().filter(|game| game.challenger == challenger).count() >= MOST_LADDER_CHALLENGES {
            Err(OutOfReach::TooManyOut)
        } else if self.running().filter(|game| game.defender == defender).count() >= MOST_LADDER_CHALLENGES {
            Err(OutOfReach::TooManyIn)
        } else {
            Ok(())
        }
    }
}
