//! What games leave behind: scores, ratings, and records to take away.

pub(super) mod fair_play;
pub(super) mod leaderboard;
pub(super) mod profile;
pub mod results;
pub(super) mod share;
mod standings;
