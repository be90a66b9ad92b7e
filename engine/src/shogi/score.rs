//! What a position is worth, inside the search and outside it.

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

/// The search's number for a win on the spot. Each ply of delay takes one off.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// A perpetual check by the opponent. It is no mate, since the opponent may yet break it off.
pub(super) const FOUL: i32 = 25_000;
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
