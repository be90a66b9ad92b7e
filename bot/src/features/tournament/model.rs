//! A tournament: its terms, its players and its scoresheet.

use std::time::Duration;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::pairing::{self, Placing, Scoresheet, Seed};
use crate::domain::{DAY, Format, Place, Player, PlayerId, Timestamp, TournamentId, Viewer};
use crate::play::terms::GameTerms;
use crate::text::{Locale, Text};

/// How far ahead a start time may be, and how long a tournament without one stays open.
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
    /// The number of rounds that its maker asked for, in a Swiss.
    pub rounds_asked: Option<u32>,
    pub starts_at: Option<Timestamp>,
    /// When it starts, a copy opens that starts a week later.
    pub is_weekly: bool,
    pub state: TournamentPhase,
    /// A random number in its buttons. After a backup is restored an id may be reused, and this tells the two apart.
    pub mark: u32,
    /// The network's id of the message with its Join button.
    pub card: Option<String>,
    /// By seed. Until the start, in the order of joining.
    pub players: Vec<Player>,
    pub sheet: Scoresheet,
    /// Once it is finished: the players in medal places who are banned, or who never made a move.
    pub denied_medals: Vec<Seed>,
}

impl Tournament {
    pub fn format(&self) -> Format {
        self.sheet.format
    }

    /// The locale of its public messages.
    pub fn locale(&self) -> Locale {
        Locale::new(self.place.language)
    }

    pub fn title(&self) -> Text {
        Text::quote(&self.name)
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<Seed> {
        self.players.iter().position(|entrant| entrant.id == player)
    }

    /// Whether the player has joined, and has not withdrawn.
    pub fn is_entered(&self, player: PlayerId) -> bool {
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

    /// The players in the first three places who have scored. A denied medal does not pass to the next player.
    pub fn podium(&self) -> Vec<Placing> {
        let has_earned_it = |player: &Placing| {
            let has_scored =
                player.points.0 > 0 || self.format() == Format::Knockout && !self.sheet.is_out[player.seed];
            has_scored && !self.denied_medals.contains(&player.seed)
        };
        self.standings().into_iter().filter(|player| player.place <= 3 && has_earned_it(player)).collect()
    }
}
