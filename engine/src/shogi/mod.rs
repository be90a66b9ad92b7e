//! An engine for standard and Void Shogi: a search, five levels of play, and both ends of the USI protocol.
//!
//! ```
//! use saisho_engine::shogi::{Limits, Score, Searcher};
//! use saisho_rules::shogi::{Shogi, Variant};
//!
//! let game = Shogi::new(Variant::Standard, "4k4/9/4P4/9/9/9/9/9/4K4 b G").unwrap();
//! let analysis = Searcher::new(1).analyse(&game, Limits::nodes(1_000));
//! assert_eq!(analysis.best.unwrap().to_string(), "G*5b");
//! assert_eq!(analysis.score, Score::MateIn(1));
//! ```

mod eval;
mod exchange;
mod levels;
mod limits;
mod mate;
mod outside;
mod score;
mod search;
mod tsume;
mod usi;

pub use levels::choose;
pub use limits::Limits;
pub use outside::{OutsideEngine, OutsideError};
pub use score::Score;
pub use search::{Analysis, Searcher};
pub(crate) use tsume::captures_without_gain;
pub use tsume::{Mate, best_attack, longest_defence, shortest_mate};
pub use usi::{check_usi_arguments, usi};

/// The inside of the evaluation, for `examples/tune`. It may change in any release.
#[doc(hidden)]
pub mod tuning {
    pub use super::eval::{TERMS, Term, WEIGHT_COUNT, weights_in};
}
