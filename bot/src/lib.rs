//! Saisho: a chat bot for Saisho Shogi and its relatives. [`main`] runs it.
//!
//! To use the games in a program of your own, take `saisho-rules`, `saisho-engine` or `saisho-render`.

// The futures of matrix-sdk are too deep for the default.
#![recursion_limit = "256"]
#![cfg_attr(not(feature = "matrix"), allow(dead_code, reason = "parts of the service exist for Matrix"))]

// The map of the crate. A module imports only from those above it, which `tests/layers.rs` checks.

/// Locks, fair queues and low-priority threads.
mod sync;

/// Plain data and its arithmetic: players, games, clocks, ratings, settings. No I/O.
mod domain;

/// The counters that every layer bumps.
mod metrics;

/// The Fluent catalogue, and rich text.
mod text;

/// `enum Command`, its one table of definitions, and the text parser.
mod command;

/// `Request`, `Message` and `Capabilities`: what adapters and the service exchange.
mod chat;

/// One descriptor for each game: its options, narrator, lesson and leaderboards.
mod games;

/// State in, `Message` out: boards, lists and cards. No I/O.
mod view;

/// All the SQL.
mod store;

/// What each command does, in a folder for each feature.
mod service;

/// What runs unasked: the courier, the clock keeper, engine jobs and tidying.
mod workers;

/// Discord, Matrix and the console.
mod adapters;

/// Settings, logging, `doctor` and the other subcommands.
mod ops;

/// The service and its workers, tested together on a real database.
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
    pub use crate::domain::pairing::{Format, Next, Scoresheet, Verdict, next};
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
