//! The command line.

mod position;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::{CommandFactory, Parser, Subcommand};
use saisho_render::{PieceSet, View};
use saisho_rules::Side;
use saisho_rules::shogi::Origin;

use crate::text::Language;
use crate::{console, doctor, run};
use position::PositionArgs;

/// A chat bot for Saisho Shogi and its relatives.
///
/// With no subcommand it serves every network that is configured, or else opens the console.
/// Settings come from the environment or from .env.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Chat with the bot in this terminal, with no account
    Console(console::Options),
    /// Check the settings, the database and each login, and say how to mend each fault
    Doctor,
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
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
    /// Run the shogi engine for a GUI that speaks USI
    Usi,
    /// Draw a position as a PNG, or its moves as a GIF
    Render {
        #[command(flatten)]
        position: PositionArgs,
        /// The file to write, ending in .png or .gif
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Whose seat to draw from: black or white [default: the player to move, or black in a GIF]
        #[arg(long, value_parser = read_side)]
        seat: Option<Side>,
        /// Shogi: the set of pieces
        #[arg(long, value_parser = ["kanji", "international"], default_value = "kanji")]
        pieces: String,
        /// Shogi: mark where a piece can go, given its square (7g) or its letter in hand (S*)
        #[arg(long, value_name = "PIECE", value_parser = read_origin)]
        select: Option<Origin>,
        /// The language of the words in the picture
        #[arg(long, value_parser = Language::NAMES.to_vec(), default_value = "english")]
        language: String,
    },
}

fn read_side(name: &str) -> Result<Side, &'static str> {
    Side::from_name(&name.to_lowercase()).ok_or("a side is black or white")
}

fn read_origin(name: &str) -> Result<Origin, &'static str> {
    Origin::from_name(&name.to_lowercase()).ok_or("a piece is a square such as 7g, or a letter and a star such as S*")
}

/// Unlike `println!`, does not panic if the reader has gone.
fn print(line: impl std::fmt::Display) -> anyhow::Result<()> {
    writeln!(std::io::stdout(), "{line}").context("cannot write to standard output")
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => run::networks(),
            Some(Command::Console(options)) => run::console(&options),
            Some(Command::Doctor) => Ok(doctor::run()?),
            Some(Command::Backup { file }) => {
                run::backup(&file).and_then(|()| print(format_args!("Backed up to {}", file.display())))
            }
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "saisho", &mut script);
                print(String::from_utf8_lossy(&script))
            }
            Some(Command::Inspect(position)) => {
                print(serde_json::to_string(&position::Inspection::of(&position.game()?))?)
            }
            Some(Command::Perft { position, depth }) => print(position.game()?.perft(depth)),
            Some(Command::Usi) => Ok(saisho_engine::shogi::usi(std::io::stdin().lock(), std::io::stdout())?),
            Some(Command::Solve(position)) => {
                let game = position.game()?;
                let verdicts =
                    saisho_engine::solve(&game).with_context(|| format!("there is no solver for {}", game.kind()))?;
                let verdicts = verdicts.into_iter().map(|(chosen, verdict)| (chosen.to_string(), verdict.to_string()));
                print(serde_json::Value::from_iter(verdicts))
            }
            Some(Command::Render { position, out, seat, pieces, select, language }) => {
                let draw = match out.extension().map(|extension| extension.to_ascii_lowercase()) {
                    Some(extension) if extension == "gif" => saisho_render::gif,
                    Some(extension) if extension != "png" => {
                        bail!("cannot write {}: the name must end in .png or .gif", out.display())
                    }
                    _ => saisho_render::png,
                };
                let mut view = View::default();
                view.seat = seat;
                view.pieces = if pieces == "kanji" { PieceSet::Kanji } else { PieceSet::International };
                view.selected = select;
                view.language = Language::from_name(&language).unwrap_or_default().in_pictures();
                let picture = draw(&position.game()?, &view)?;
                std::fs::write(&out, picture).with_context(|| format!("cannot write {}", out.display()))
            }
        }
    }
}
