//! A tournament: its terms, its players and its scoresheet.

use std::time::Duration;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::pairing::{self, Placing, Scoresheet, Seed};
use crate::domain::{DAY, Format, Place, Player, PlayerId, Timestamp, TournamentId, Viewer};
use crate::play::terms::GameTerms;

/// How far ahead a tournament may be set, and how long one waits that has no set time.
pub const LONGEST_WAIT_TO_START: Duration = DAY.saturating_mul(60);
pub const MOST_ROUNDS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames, Serialize, sqlx::Type)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[sqlx(rename_all = "kebab-case")]
pub enum TournamentPhase {
    Open,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Tournament {
    pub id: TournamentId,
    pub name: String,
    /// Where it is announced and played.
    pub place: Place,

    pub maker: PlayerId,
    pub terms: GameTerms,
    pub allows_takebacks: bool,
    pub allows_vacations: bool,
    /// Of a Swiss.
    pub rounds_asked: Option<u32>,
    pub starts_at: Option<Timestamp>,
    /// As it starts, the same opens for a week later.
    pub is_weekly: bool,
    pub state: TournamentPhase,
    /// What its buttons name, to tell them from those of another that had the same id before a backup was restored.
    pub mark: u32,
    /// The network's id of the message with its Join button.
    pub card: Option<String>,
    /// By seed. Until the start, in the order of joining.
    pub players: Vec<Player>,
    pub sheet: Scoresheet,
    /// Once it is finished, those in the first places who are banned, or who never made a move in it.
    pub denied_medals: Vec<Seed>,
}

impl Tournament {
    pub fn format(&self) -> Format {
        self.sheet.format
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<Seed> {
        self.players.iter().position(|entrant| entrant.id == player)
    }

    /// Whether the player has joined, and has not withdrawn.
    pub fn has_in_play(&self, player: PlayerId) -> bool {
        self.seed_of(player).is_some_and(|seed| !self.sheet.is_out[seed])
    }

    pub fn is_live(&self) -> bool {
        matches!(self.state, TournamentPhase::Open | TournamentPhase::Running)
    }

    pub fn is_visible_to(&self, viewer: &Viewer) -> bool {
        viewer.may_see(&self.place, |player| self.seed_of(player).is_some())
    }

    pub fn has_enough_players(&self) -> bool {
        self.players.len() >= *self.format().sizes().start()
    }

    pub fn standings(&self) -> Vec<Placing> {
        pairing::standings(&self.sheet)
    }

    /// Those in the first three places. Nobody gets there without a point, and a medal that is denied goes to nobody.
    pub fn podium(&self) -> Vec<Placing> {
        let has_earned_it = |player: &Placing| {
            let has_scored =
                player.points.0 > 0 || self.format() == Format::Knockout && !self.sheet.is_out[player.seed];
            has_scored && !self.denied_medals.contains(&player.seed)
        };
        self.standings().into_iter().filter(|player| player.place <= 3 && has_earned_it(player)).collect()
    }
}
