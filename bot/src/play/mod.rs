//! A game from its challenge to its end, and what every command works with: [`Service`] and [`Context`].
//!
//! Nothing here names a feature, a network or any one game. Features react to what happens here through [`Hook`].

pub mod answer;
mod bare_moves;
mod blind_moves;
pub mod challenge;
pub mod clock_keeper;
pub mod computer;
mod context;
pub mod edit_challenge;
mod engine;
pub mod fair_help;
pub mod fair_play;
mod hooks;
pub mod host_clock;
mod lookup;
pub mod matchmaking;
pub mod more_time;
pub mod moves;
pub mod offers;
mod plan;
pub mod plans;
pub mod posted_cards;
pub mod relocation;
pub mod resign;
mod service;
pub mod show;
pub mod start;
pub mod terms;
mod throttle;
pub mod turn;
pub mod view;

pub use self::context::{Context, Failure, Result};
pub use self::engine::{Effort, EngineMemos, EngineQuestion};
pub use self::hooks::Hook;
pub use self::service::Service;
