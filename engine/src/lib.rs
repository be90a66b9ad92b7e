#![doc = include_str!("../README.md")]
#![warn(unreachable_pub)]

mod bushi;
mod exact;
mod level;
mod prospect;
mod puzzle;
pub mod race;
mod review;
mod saisho;
pub mod shogi;
mod shuffled;
mod verdict;

pub use exact::solve;
pub use level::{Level, choose, choose_in_race};
pub use prospect::{Prospect, hint};
pub use puzzle::{Grade, Judgement, Puzzle, judge, puzzle};
pub use review::{Mistake, Review, line_after, review, review_race, turning_point};
pub use shuffled::fair_cube;
pub use verdict::Verdict;
