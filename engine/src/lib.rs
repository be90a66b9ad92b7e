//! Perfect play for the cube games, and the fair cubes that it finds.
//!
//! ```
//! use saisho_engine::{Verdict, solve};
//! use saisho_rules::{Game, GameKind, Setup};
//!
//! let game = Game::replay(&Setup::new(GameKind::Saisho), ["*3w"]).unwrap();
//! let (first_move, verdict) = solve(&game).unwrap()[0];
//! assert_eq!((first_move.to_string(), verdict), ("front".to_owned(), Verdict::WinIn(1)));
//! ```

mod bushi;
mod saisho;
pub mod shogi;
mod shuffled;
mod verdict;

pub use shuffled::{SHUFFLED_CUBES, fair_cube, shuffled_cube};
pub use verdict::Verdict;

use saisho_rules::{Game, Move, State};

/// The verdict on each legal move, for the player to move. `None` if the game has no exact solver.
pub fn solve(game: &Game) -> Option<Vec<(Move, Verdict)>> {
    let verdicts = match game.state() {
        State::Saisho(state) => saisho::verdicts(state),
        State::Bushi(state) => bushi::verdicts(state.cube(), state.position()),
        _ => return None,
    };
    let still_running = game.outcome().is_none();
    Some(verdicts.into_iter().filter(|_| still_running).map(|(found, verdict)| (Move::Cube(found), verdict)).collect())
}
