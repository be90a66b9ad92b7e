//! A tournament's pairings and results so far.

use std::fmt;
use std::ops::RangeInclusive;

use saisho_rules::Side;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::domain::{Format, GameId};

pub type Seed = usize;

impl Format {
    /// The range of player counts that the format allows.
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::RoundRobin => 3..=12,
            Self::Swiss => 4..=128,
            Self::Knockout => 3..=64,
        }
    }
}

/// How a pairing ended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize, sqlx::Type,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
#[sqlx(rename_all = "kebab-case")]
pub enum Verdict {
    /// Black won, or had a bye.
    Black,
    /// White won.
    White,
    /// Half a point each.
    Draw,
    /// Its game was called off, and neither scores.
    Void,
}

impl Verdict {
    /// The side that won.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Black => Some(Side::Black),
            Self::White => Some(Side::White),
            Self::Draw | Self::Void => None,
        }
    }

    /// The verdict in which `side` wins.
    pub fn won_by(side: Side) -> Self {
        if side == Side::Black { Self::Black } else { Self::White }
    }
}

/// A score in quarter points, since a tie-break may take half of a half point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub u32);

impl Points {
    pub const WIN: Self = Self(4);
    pub const DRAW: Self = Self(2);

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WIN.0)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Two players who are to meet, or one who has a bye.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// Counted from 1.
    pub round: u32,
    /// In a knockout, its place in the bracket from the top, which a replay shares.
    pub board: usize,
    /// The seed who has Black, or the bye.
    pub black: Seed,
    /// `None` for a bye.
    pub white: Option<Seed>,
    /// `None` until its game has been started, and always for a bye or a walkover.
    pub game: Option<GameId>,
    /// `None` until it is over.
    pub verdict: Option<Verdict>,
    /// The pairing was decided before both players had moved.
    pub is_forfeit: bool,
}

impl Pairing {
    pub(super) fn new(round: u32, board: usize, black: Seed, white: Option<Seed>) -> Self {
        let verdict = white.is_none().then_some(Verdict::Black);
        Self { round, board, black, white, game: None, verdict, is_forfeit: false }
    }

    pub fn player(&self, side: Side) -> Option<Seed> {
        if side == Side::Black { Some(self.black) } else { self.white }
    }

    pub fn side_of(&self, player: Seed) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side) == Some(player))
    }

    pub fn opponent_of(&self, player: Seed) -> Option<Seed> {
        self.player(self.side_of(player)?.opponent())
    }

    /// Who won, or had the bye.
    pub fn winner(&self) -> Option<Seed> {
        self.player(self.verdict?.winner()?)
    }

    pub(crate) fn points_of(&self, player: Seed) -> Points {
        match self.verdict {
            Some(Verdict::Draw) => Points::DRAW,
            _ if self.winner() == Some(player) => Points::WIN,
            _ => Points::default(),
        }
    }
}

/// All that pairing and ranking depend on.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// How it is paired.
    pub format: Format,
    /// How many rounds are planned.
    pub rounds: u32,
    /// For each seed, whether they have withdrawn.
    pub is_out: Vec<bool>,
    /// In the order in which they were made.
    pub pairings: Vec<Pairing>,
}

impl Scoresheet {
    /// The number of players, including those who have withdrawn.
    pub fn size(&self) -> usize {
        self.is_out.len()
    }

    /// The latest round that has been paired, or 0.
    pub fn round(&self) -> u32 {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    /// A player who has withdrawn may come back to a Swiss while it has a round to come.
    pub fn takes_returns(&self) -> bool {
        self.format == Format::Swiss && self.round() < self.rounds
    }

    /// The round at whose start new players are turned away. A Swiss takes them until half its rounds have begun.
    pub fn late_entries_close(&self) -> u32 {
        if self.format == Format::Swiss { self.rounds.div_ceil(2) } else { 0 }
    }

    /// Whether a new player may still be paired from the next round on.
    pub fn takes_late_entries(&self) -> bool {
        self.round() < self.late_entries_close()
    }

    /// How many rounds of a Swiss a player was not paired in, having come late or withdrawn.
    pub fn rounds_missed(&self, player: Seed) -> u32 {
        if self.format == Format::Swiss { self.round().saturating_sub(self.of(player).count() as u32) } else { 0 }
    }

    /// A player's pairings, the earliest first.
    pub fn of(&self, player: Seed) -> impl DoubleEndedIterator<Item = &Pairing> + Clone {
        self.pairings.iter().filter(move |pairing| pairing.black == player || pairing.white == Some(player))
    }

    pub(crate) fn points(&self, player: Seed) -> Points {
        self.of(player).map(|pairing| pairing.points_of(player)).sum()
    }

    /// The sides that a player has had, the earliest first.
    pub fn sides(&self, player: Seed) -> Vec<Side> {
        let games = self.of(player).filter(|pairing| pairing.white.is_some());
        games.filter_map(|pairing| pairing.side_of(player)).collect()
    }
}

/// How many more times Black is among these sides than White.
pub(super) fn surplus_of_black(sides: &[Side]) -> i64 {
    sides.iter().map(|side| if *side == Side::Black { 1 } else { -1 }).sum()
}
