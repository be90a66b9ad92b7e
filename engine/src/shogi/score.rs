//! Scores: the search's raw values, and the public `Score` that they are converted to.

/// What a position is worth to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate. Winning a pawn is worth about 150, and a perpetual check by the opponent 25,000.
    Centipawns(i32),
    /// The mover wins in this many plies. Declaring an impasse counts as one.
    MateIn(u16),
    /// The mover loses in this many plies.
    MatedIn(u16),
}

/// The value of an immediate win. A win that is N plies away is worth N less.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// The value of a perpetual check by the opponent. It is less than a mate, since the opponent can still stop checking.
pub(super) const PERPETUAL_CHECK: i32 = 25_000;
/// No evaluation is as large as this.
pub(super) const DECISIVE: i32 = 20_000;

pub(super) fn is_mate(value: i32) -> bool {
    value.abs() > MATE - 1_000
}

impl Score {
    pub(super) fn from_value(value: i32) -> Self {
        let plies = (MATE - value.abs()) as u16;
        match value {
            _ if !is_mate(value) => Self::Centipawns(value),
            1.. => Self::MateIn(plies),
            _ => Self::MatedIn(plies),
        }
    }
}
