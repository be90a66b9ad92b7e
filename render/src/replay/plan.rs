//! How much of each move a replay can afford to show, and for how long.

use saisho_rules::GameKind;

use crate::raster::Area;

/// The limit on a GIF's size. Discord accepts up to 10 MiB.
const MAX_BYTES: usize = 8_000_000;
/// The bytes that are available before the first move, for the opening frames.
const OPENING_BYTES: usize = 300_000;

/// The frame counts, delays and size budget of one replay. Delays are in hundredths of a second.
pub(super) struct Plan {
    moves: usize,
    /// The bytes that all the frames before the last may take.
    budget: usize,
    /// The number of animation frames for each move of a cube.
    pub animation_frames: u16,
    /// The delay of each animation frame.
    pub step: u16,
    /// How long each position is held.
    pub pause: u16,
    /// Whether the nets beside the board are redrawn after each move. They are most of what a move changes.
    pub live_nets: bool,
}

impl Plan {
    pub(super) const OPENING: u16 = 120;
    pub(super) const RESULT: u16 = 400;

    /// The longest games are shown at half size.
    pub(super) const fn usual_width(moves: usize, full_width: u32) -> u32 {
        if moves > 400 { full_width / 2 } else { full_width }
    }

    /// For a game whose frames fill `size`.
    pub(super) fn new(kind: GameKind, moves: usize, size: Area) -> Self {
        let (animation_frames, step, pause) = match moves {
            0..=24 => (9, 4, 100),
            25..=50 => (4, 5, 80),
            51..=70 => (3, 6, 70),
            71..=200 => (2, 8, 60),
            _ => (0, 0, 35),
        };
        let pause = if kind.has_cubes() { pause } else { pause + 20 };
        let live_nets = match kind {
            GameKind::Saisho => moves <= 50,
            // Bushi has two nets, so each move costs more.
            GameKind::Bushi => moves <= 40,
            GameKind::Void | GameKind::Shogi => false,
        };
        let pixels = (size.width * size.height) as usize;
        // Reserve room for the last frame, which is always shown. In the worst case each pixel costs one 12-bit code.
        let budget = MAX_BYTES - pixels * 8 / 5;
        Self { moves, budget, animation_frames, step, pause, live_nets }
    }

    /// The most bytes that the file may have once the position after this move is added. A frame that would exceed it
    /// is left out, so a game that costs more than planned loses frames evenly.
    pub(super) fn limit(&self, played: usize) -> usize {
        OPENING_BYTES + (self.budget - OPENING_BYTES) / self.moves.max(1) * played
    }

    /// As [`Plan::limit`], for this move's animation frames. It is lower, so that they are dropped long before
    /// positions are.
    pub(super) fn animation_limit(&self, played: usize) -> usize {
        self.limit(played) - OPENING_BYTES / 2
    }
}
