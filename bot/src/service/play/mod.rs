//! A game from its challenge to its end.

pub(super) mod answer;
mod blind_moves;
pub mod challenge;
pub(super) mod fair_help;
pub(super) mod lists;
pub(super) mod matchmaking;
pub(super) mod more_time;
pub(super) mod moves;
pub(super) mod offers;
pub(super) mod plans;
pub(super) mod relocation;
pub mod resign;
pub(super) mod show;
pub mod start;
pub(super) mod terms;
pub mod turn;
pub(super) mod vacation;
