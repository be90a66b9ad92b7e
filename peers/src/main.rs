//! Times Saisho and its peers in turn, checks every answer, and prints a table.
//!
//! Run it with `cargo run --release --manifest-path peers/Cargo.toml`.

mod perft;
mod pictures;
mod race;

use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("Timings mean nothing without --release.");
        return ExitCode::FAILURE;
    }
    println!("{}", race::HEADING);
    match perft::run().and_then(|()| pictures::run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
