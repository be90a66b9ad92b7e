//! Tests of lessons, puzzles, hints and reviews.

mod lessons;
mod puzzles;
mod reviews;
