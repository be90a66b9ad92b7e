//! A game from its challenge to its end.

pub(super) mod answer;
pub mod challenge;
pub(super) mod matchmaking;
pub(super) mod more_time;
pub(super) mod moves;
pub(super) mod offers;
pub(super) mod resign;
pub(super) mod show;
pub mod start;
mod terms;
pub mod turn;
