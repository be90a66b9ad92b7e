//! A tournament: its terms, its players and its scoresheet.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::pairing::{self, Placing, Scoresheet, Seed};
use crate::domain::{DAY, Format, HOUR, Place, Player, PlayerId, Timestamp, TournamentId, Viewer, Zone};
use crate::play::terms::GameTerms;
use crate::tasks::{Lane, Task};
use crate::text::{Locale, Text};

/// How far ahead a start time may be, and how long a tournament without one stays open.
pub const LONGEST_WAIT_TO_START: Duration = DAY.saturating_mul(60);
pub const MOST_ROUNDS: u32 = 20;
pub const LONGEST_NAME: usize = 40;
/// How long before a set start its players are reminded, and asked to check in.
pub const REMINDER: Duration = Duration::from_mins(15);
/// Joining or checking in this long before the start still shows that a player is there. It is longer than
/// [`REMINDER`], so that a check-in outlasts a short postponement.
const CHECK_IN_LASTS: Duration = Duration::from_mins(30);

/// A tournament's background work.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentTask {
    /// Tell its players that it is about to start.
    Remind(TournamentId),
    /// Start it, or call it off if it lacks players or a set time.
    #[serde(rename = "start_tournament")]
    Start(TournamentId),
    /// Do whatever it needs next: forfeits, games, a round or its podium.
    #[serde(rename = "direct_tournament")]
    Direct(TournamentId),
    RewriteCard(TournamentId),
}

impl Task for TournamentTask {
    const KIND: &str = "tournament";
    const LANE: Lane = Lane::Agenda;

    fn key(&self, _: &Place) -> String {
        match self {
            Self::Remind(id) => format!("remind {id}"),
            Self::Start(id) => format!("start {id}"),
            Self::Direct(id) => format!("direct {id}"),
            Self::RewriteCard(id) => format!("card {id}"),
        }
    }
}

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
    /// The start before any postponement. Later weeks are counted from it.
    pub usual_start: Option<Timestamp>,
    /// The zone in which it keeps its hour from week to week, if that is not its community's.
    pub own_zone: Option<Zone>,
    /// When it starts, a copy opens that starts a week later.
    pub is_weekly: bool,
    /// That copy.
    pub next: Option<TournamentId>,
    pub state: TournamentPhase,
    /// A random number in its buttons. After a backup is restored an id may be reused, and this tells the two apart.
    pub mark: u32,
    /// The network's id of the message with its Join button.
    pub card: Option<String>,
    /// By seed. Until the start, in the order of joining.
    pub players: Vec<Player>,
    /// When each player last joined or checked in.
    pub confirmed_at: HashMap<PlayerId, Timestamp>,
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

    pub fn zone(&self) -> &Zone {
        self.own_zone.as_ref().unwrap_or(&self.place.zone)
    }

    /// Whether players must check in. With a fast clock, everybody else would sit waiting for one who is absent.
    pub fn has_check_in(&self) -> bool {
        self.starts_at.is_some() && self.terms.limit.bank + self.terms.limit.each_move < HOUR
    }

    /// Whether a player who joins or checks in at this time counts as being there for the start.
    pub fn is_in_time_to_check_in(&self, at: Timestamp) -> bool {
        self.has_check_in() && self.starts_at.is_some_and(|start| at >= start - CHECK_IN_LASTS)
    }

    /// The players who have been asked to check in, and have not.
    pub fn absentees(&self, now: Timestamp) -> Vec<Player> {
        let is_asked = self.state == TournamentPhase::Open
            && self.has_check_in()
            && self.starts_at.is_some_and(|start| now >= start - REMINDER);
        let is_there =
            |player: &Player| self.confirmed_at.get(&player.id).is_some_and(|at| self.is_in_time_to_check_in(*at));
        self.players.iter().filter(|player| is_asked && !is_there(player)).cloned().collect()
    }

    /// How many players it would have if it started now.
    pub fn turnout(&self, now: Timestamp) -> usize {
        self.players.len() - self.absentees(now).len()
    }

    pub fn fewest_players(&self) -> usize {
        *self.format().sizes().start()
    }

    /// Whether somebody who has never been in it may join.
    pub fn takes_newcomers(&self) -> bool {
        self.state == TournamentPhase::Open || self.state == TournamentPhase::Running && self.sheet.takes_late_entries()
    }

    /// Whether a player who has withdrawn may come back.
    pub fn takes_returns(&self) -> bool {
        self.state == TournamentPhase::Running && self.sheet.takes_returns()
    }

    /// Whether it is not too late for this player to join, or to come back.
    pub fn is_open_to(&self, player: PlayerId) -> bool {
        self.takes_newcomers() || self.takes_returns() && self.seed_of(player).is_some()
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
