//! Teaching: help, rules, lessons, puzzles, hints and reviews.

mod exercise;
pub(super) mod help;
pub(super) mod hint;
pub(super) mod lesson;
pub(super) mod practice;
pub(super) mod puzzle;
mod race;
pub mod review;
