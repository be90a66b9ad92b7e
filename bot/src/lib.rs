//! Saisho: a chat bot for Saisho Shogi and its relatives. [`main`] runs it.
//!
//! To use the games in a program of your own, take `saisho-rules`, `saisho-engine` or `saisho-render`.

// The futures of matrix-sdk are too deep for the default.
#![recursion_limit = "256"]
#![cfg_attr(not(feature = "matrix"), allow(dead_code, reason = "parts of the service exist for Matrix"))]

// The map of the crate. A module imports only from those above it, which `tests/layers.rs` checks.

// Fair queues and low-priority threads.
mod sync;

// What every feature shares: players, places, a hosted game, clocks and ids.
mod domain;

// The counters behind `/metrics`.
mod metrics;

// The Fluent catalogue, and rich text.
mod text;

// `enum Command`, its one table of definitions, and the text parser.
mod command;

// `Request`, `Message` and `Capabilities`: what adapters and the rest exchange.
mod chat;

// One descriptor for each game.
mod games;

// The database, its one writer, and the queries of all the above.
mod db;

// Messages that wait, and the courier that sends them.
mod outbox;

// The one stored queue of later work.
mod tasks;

// A game from its challenge to its end, and the hooks through which features hear of it.
mod play;

// One folder for each feature.
mod features;

// The path of a request, the router, and the list of features.
mod app;

// Discord, Matrix and the console.
mod adapters;

// Settings, logging, `doctor` and the other subcommands.
mod ops;

#[cfg(test)]
mod tests;

use std::process::ExitCode;

/// The parsers that the fuzz targets call. They are no part of the public interface.
#[doc(hidden)]
pub mod fuzzing {
    pub use crate::adapters::discord::{read_action_id, write_action_id};
    pub use crate::command::{LONGEST_INPUT, parse};
    pub use crate::domain::TimeLimit;
}

/// What the benchmarks call. It is no part of the public interface.
#[doc(hidden)]
pub mod benchmarking {
    pub use crate::domain::Format;
    pub use crate::features::tournament::pairing::{Next, Scoresheet, Verdict, next};
}

/// Does what the process's arguments and settings ask, and returns its exit status.
pub fn main() -> ExitCode {
    match ops::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", text::for_terminal(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
