//! How much of each move a replay can afford to show, and for how long.

use saisho_rules::GameKind;

use crate::raster::Area;

/// No file is larger. Discord takes 10 MiB.
const MOST_BYTES: usize = 8_000_000;
/// The part of the budget that is there from the start, for the first frames.
const ADVANCE: usize = 300_000;

/// Delays are in hundredths of a second.
pub struct Plan {
    moves: usize,
    /// What the frames before the last may take.
    budget: usize,
    /// The frames in which a cube is on its way.
    pub in_betweens: u16,
    /// The delay of each of them.
    pub step: u16,
    /// The delay of a position.
    pub pause: u16,
    /// Whether the nets beside the board follow the cubes. They are most of what a move changes.
    pub live_nets: bool,
}

impl Plan {
    pub const OPENING: u16 = 120;
    pub const RESULT: u16 = 400;

    /// The longest games are shown at half size.
    pub const fn usual_width(moves: usize, full_width: u32) -> u32 {
        if moves > 400 { full_width / 2 } else { full_width }
    }

    /// For a game whose frames fill `size`.
    pub fn new(kind: GameKind, moves: usize, size: Area) -> Self {
        let (in_betweens, step, pause) = match moves {
            0..=24 => (9, 4, 100),
            25..=50 => (4, 5, 80),
            51..=70 => (3, 6, 70),
            71..=200 => (2, 8, 60),
            _ => (0, 0, 35),
        };
        let pause = if kind.has_cubes() { pause } else { pause + 20 };
        let live_nets = match kind {
            GameKind::Saisho => moves <= 50,
            // It has two nets.
            GameKind::Bushi => moves <= 40,
            GameKind::Void | GameKind::Shogi => false,
        };
        let pixels = (size.width * size.height) as usize;
        // The last frame is always shown, and no pixel can cost it more than a code of 12 bits.
        let budget = MOST_BYTES - pixels * 8 / 5;
        Self { moves, budget, in_betweens, step, pause, live_nets }
    }

    /// The size that the file may have reached with the position after this move. A frame that would pass
    /// it is left out, so a game that costs more than its plan foresaw thins out evenly.
    pub fn limit(&self, played: usize) -> usize {
        ADVANCE + (self.budget - ADVANCE) / self.moves.max(1) * played
    }

    /// The same for the in-between frames of this move, which give way long before positions do.
    pub fn in_between_limit(&self, played: usize) -> usize {
        self.limit(played) - ADVANCE / 2
    }
}
