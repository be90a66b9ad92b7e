//! Saisho: a chat bot for Saisho Shogi and its relatives.

mod chat;
mod cli;
mod clock;
mod command;
mod config;
mod console;
mod discord;
mod logging;
mod model;
mod preferences;
mod record;
mod run;
mod service;
mod store;
mod text;

use std::process::ExitCode;

use clap::Parser;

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
