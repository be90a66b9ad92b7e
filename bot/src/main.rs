//! Saisho: a chat bot for Saisho Shogi and its relatives.

// The futures of matrix-sdk are too deep for the default.
#![recursion_limit = "256"]
#![cfg_attr(not(feature = "matrix"), allow(dead_code, reason = "parts of the service exist for Matrix"))]

mod chat;
mod cli;
mod clock;
mod coaching;
mod command;
mod config;
mod console;
mod discord;
mod doctor;
mod env_file;
mod exercise;
mod logging;
#[cfg(feature = "matrix")]
mod matrix;
mod metrics;
mod model;
mod monitor;
mod preferences;
mod rating;
mod record;
mod run;
mod service;
mod store;
mod text;
mod timing;

use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Parser;

/// Every lock in the bot guards plain data that is whole after each step, so a poisoned one is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn main() -> ExitCode {
    // Two providers are linked, so rustls cannot choose one by itself. It fails only if one is installed already.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
