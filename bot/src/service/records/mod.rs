//! What games leave behind: scores, ratings, and records to take away.

pub(super) mod events;
pub(super) mod fair_play;
pub(super) mod leaderboard;
pub mod news;
pub(super) mod profile;
pub mod results;
pub(super) mod share;
pub mod standings;
