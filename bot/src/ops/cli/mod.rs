//! The command line.

mod position;
mod render;
mod rooms;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use saisho_engine::race::Opening;
use saisho_rules::race::LENGTH;
use serde_json::json;

use self::position::PositionArgs;
use self::render::RenderArgs;
use super::config::{Config, EnvFile};
use crate::adapters::console;
use crate::text::for_terminal;

/// A chat bot for Saisho Shogi and its relatives.
///
/// With no subcommand it serves every network that is configured, or else opens the console.
/// Settings come from the environment or from .env.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    env_file: EnvFile,
}

#[derive(Subcommand)]
enum Command {
    /// Chat with the bot in this terminal, with no account
    Console(console::Options),
    /// Check the settings, the database and each login, and say how to mend each fault
    Doctor,
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
    /// List the servers and rooms that the bot is in, with their games
    Rooms {
        #[command(subcommand)]
        action: Option<rooms::Action>,
    },
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
    /// Print a position, its legal moves and its result as JSON
    Inspect(PositionArgs),
    /// Count the move sequences of a given depth
    Perft {
        #[command(flatten)]
        position: PositionArgs,
        /// The number of moves in each sequence
        #[arg(long, value_parser = clap::value_parser!(u32).range(..=100))]
        depth: u32,
    },
    /// Print the verdict on each legal move under perfect play, as JSON
    Solve(PositionArgs),
    /// Print every opening that a check race can deal, a line of JSON each
    Openings,
    /// Run the shogi engine for a GUI that speaks USI
    Usi,
    /// Draw a position as a PNG, WebP or JPEG, or its moves as a GIF
    Render(RenderArgs),
}

/// Unlike `println!`, does not panic if stdout is closed.
fn print(line: impl std::fmt::Display) -> anyhow::Result<()> {
    writeln!(std::io::stdout(), "{}", for_terminal(&line.to_string())).context("cannot write to standard output")
}

/// Does what the process's arguments ask.
pub fn run() -> anyhow::Result<()> {
    let error = match Cli::try_parse() {
        Ok(cli) => return run_command(cli),
        Err(error) => error,
    };
    // clap echoes a bad argument, which may be an untrusted file name, so parse again with the arguments escaped.
    let arguments = std::env::args_os().map(|argument| for_terminal(&argument.to_string_lossy()));
    Cli::try_parse_from(arguments).err().unwrap_or(error).exit()
}

fn print_opening(opening: &Opening) -> anyhow::Result<()> {
    print(json!({"cube": opening.cube.to_string(), "drop": opening.drop.to_string(), "length": LENGTH}))
}

fn run_command(Cli { command, env_file }: Cli) -> anyhow::Result<()> {
    let config = || Config::load(&env_file);
    match command {
        None => super::run::networks(&config()?),
        Some(Command::Console(options)) => super::run::console(&config()?, &options),
        Some(Command::Doctor) => super::doctor::run(&env_file),
        Some(Command::Backup { file }) => {
            super::run::backup(&config()?, &file)?;
            print(format_args!("Backed up to {}", file.display()))
        }
        Some(Command::Rooms { action }) => rooms::run(&config()?, action),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "saisho", &mut script);
            std::io::stdout().write_all(&script).context("cannot write to standard output")
        }
        Some(Command::Inspect(position)) => print(serde_json::to_string(&position::Inspection::of(&position.game()?))?),
        Some(Command::Perft { position, depth }) => print(position.game()?.perft(depth)),
        Some(Command::Openings) => saisho_engine::race::openings().iter().try_for_each(print_opening),
        Some(Command::Usi) => Ok(saisho_engine::shogi::usi(std::io::stdin().lock(), std::io::stdout())?),
        Some(Command::Solve(position)) => {
            let game = position.game()?;
            let verdicts =
                saisho_engine::solve(&game).with_context(|| format!("there is no solver for {}", game.kind()))?;
            let verdicts = verdicts.into_iter().map(|(chosen, verdict)| (chosen.to_string(), verdict.to_string()));
            print(serde_json::Value::from_iter(verdicts))
        }
        Some(Command::Render(arguments)) => arguments.run(),
    }
}
