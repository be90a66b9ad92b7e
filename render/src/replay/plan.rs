//! How much of each move a replay can afford to show, and for how long.

use saisho_rules::GameKind;

/// What the frames before the last may take. Even a last frame of pure noise leaves the file under 8 MB.
const BUDGET: usize = 6_700_000;
/// The part of the budget that is there from the start, for the first frames.
const ADVANCE: usize = 300_000;

/// Delays are in hundredths of a second.
pub struct Plan {
    moves: usize,
    /// The frames in which a cube is on its way.
    pub in_betweens: u16,
    /// The delay of each of them.
    pub step: u16,
    /// The delay of a position.
    pub pause: u16,
    /// Whether the nets beside the board follow the cubes. They are most of what a move changes.
    pub live_nets: bool,
    /// Whether pictures are half as wide and half as high as stills.
    pub halved: bool,
}

impl Plan {
    pub const OPENING: u16 = 120;
    pub const RESULT: u16 = 400;

    pub fn new(kind: GameKind, moves: usize) -> Self {
        let (in_betweens, step, pause) = match moves {
            0..=24 => (9, 4, 100),
            25..=60 => (5, 5, 80),
            61..=120 => (3, 6, 60),
            121..=240 => (2, 6, 50),
            _ => (0, 0, 35),
        };
        let pause = if kind.has_cubes() { pause } else { pause + 20 };
        Self { moves, in_betweens, step, pause, live_nets: moves <= 60, halved: moves > 500 }
    }

    /// The size that the file may have reached with the position after this move. A frame that would pass
    /// it is left out, so a game that costs more than its plan foresaw thins out evenly.
    pub fn limit(&self, played: usize) -> usize {
        ADVANCE + (BUDGET - ADVANCE) / self.moves.max(1) * played
    }

    /// The same for the in-between frames of this move, which give way long before positions do.
    pub fn in_between_limit(&self, played: usize) -> usize {
        self.limit(played) - ADVANCE / 2
    }
}
