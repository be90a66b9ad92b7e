//! Who meets whom in a tournament, and how its players stand. Here a player is only a seed: 0 is the best.

pub mod knockout;
mod rounds;
mod scoresheet;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

pub use rounds::{Next, next, rounds_for};
pub use scoresheet::{Pairing, Points, Scoresheet, Seed, Verdict};
pub use standings::{Placing, standings};
