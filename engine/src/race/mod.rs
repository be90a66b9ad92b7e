//! The openings of the check race, and the simulation that chose them.

mod player;
mod selection;
mod simulation;

use std::fmt;
use std::sync::LazyLock;

use saisho_rules::cube::{Cube, CubeMove};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Game, GameKind, Move, Setup, race};

pub use self::player::best_moves;
pub use self::selection::{CANDIDATE_CUBES, candidate_cube, select_openings};
pub use self::simulation::{Tally, simulate};

/// A cube and its drop. It prints as `CODE DROP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The cube.
    pub cube: Cube,
    /// Move 1, which is made for Black.
    pub drop: CubeMove,
}

impl Opening {
    /// The race after the drop, with White to move.
    pub fn game(self, fog: bool) -> Option<Game> {
        let mut setup = Setup::new(GameKind::Saisho);
        (setup.cube, setup.length, setup.fog) = (Some(self.cube), Some(race::LENGTH), fog);
        let mut game = Game::new(&setup).ok()?;
        game.play(Move::Cube(self.drop)).ok().map(|()| game)
    }

    fn start(self) -> Option<Saisho> {
        let mut start = Saisho::new(self.cube, race::LENGTH).ok()?;
        start.play(self.drop).ok().map(|()| start)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cube, self.drop)
    }
}

/// Every opening that a race can deal: the output of [`select_openings`], which takes a while and so is kept.
pub fn openings() -> &'static [Opening] {
    static OPENINGS: LazyLock<Vec<Opening>> = LazyLock::new(|| {
        let read = |line: &str| {
            let (cube, drop) = line.split_once(' ')?;
            Some(Opening { cube: cube.parse().ok()?, drop: drop.parse().ok()? })
        };
        include_str!("openings.txt").lines().filter_map(read).collect()
    });
    &OPENINGS
}
