//! A position, as the command line takes it and as `inspect` prints it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use saisho_rules::cube::Cube;
use saisho_rules::shogi::Handicap;
use saisho_rules::{Game, GameKind, Setup, Side, record};
use serde::Serialize;

use crate::chat::Attachment;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The game: saisho, bushi, void or shogi
    #[arg(value_parser = read_kind, required_unless_present = "record")]
    game: Option<GameKind>,
    /// Read the game from a record, in KIF, KI2, CSA or JKF or as /export writes it; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cube", "length", "fog", "sfen", "handicap"])]
    record: Option<PathBuf>,
    /// The cube's code [default: Tn-Fs-Lw-Rw-Fe-Rs]
    #[arg(long, value_name = "CODE")]
    cube: Option<Cube>,
    /// Saisho: the move after which the checks are counted [default: 100]
    #[arg(long, value_name = "N")]
    length: Option<u16>,
    /// Cube games: show only three faces of a cube until the game ends
    #[arg(long)]
    fog: bool,
    /// Shogi: the position to start from. A mating problem may lack one king
    #[arg(long)]
    sfen: Option<String>,
    /// Shogi: the handicap that White gives, such as bishop or 2-piece
    #[arg(long, value_name = "NAME", value_parser = read_handicap, conflicts_with = "sfen")]
    handicap: Option<Handicap>,
    /// The moves from the start, such as 6e left rotate, or 7g7f P-3d
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

fn read_kind(name: &str) -> Result<GameKind, String> {
    let names: Vec<&str> = GameKind::ALL.iter().map(|kind| kind.name()).collect();
    GameKind::from_name(name).ok_or_else(|| format!("the games are {}", names.join(", ")))
}

fn read_handicap(name: &str) -> Result<Handicap, String> {
    Handicap::from_name(name)
        .ok_or_else(|| format!("the handicaps are {}", Handicap::ALL.map(Handicap::name).join(", ")))
}

fn read_record(path: &Path) -> anyhow::Result<Game> {
    let read =
        if path == "-" { Attachment::read(std::io::stdin()) } else { Attachment::read(std::fs::File::open(path)?) };
    let Attachment::Fetched(bytes) = read? else {
        bail!("it is over {} MB, which no record is", record::MOST_BYTES >> 20)
    };
    let record = record::import(&record::decode(&bytes))?;
    if record.games > 1 {
        eprintln!("the record has {} games, and this is the first", record.games);
    }
    Ok(record.game)
}

impl PositionArgs {
    pub fn game(&self) -> anyhow::Result<Game> {
        if let Some(path) = &self.record {
            let mut game = read_record(path).with_context(|| format!("cannot read {}", path.display()))?;
            if let Some(named) = self.game.filter(|named| *named != game.kind()) {
                bail!("{} is a record of {}, not of {named}", path.display(), game.kind());
            }
            self.moves.iter().try_for_each(|typed| {
                game.enter(typed).with_context(|| format!("cannot play {typed:?} after the record"))
            })?;
            return Ok(game);
        }
        let mut setup = Setup::new(self.game.context("name a game, or give --record")?);
        setup.cube = self.cube;
        setup.length = self.length;
        setup.fog = self.fog;
        setup.sfen = self.handicap.map(Handicap::sfen).or_else(|| self.sfen.clone());
        setup.problem = self.sfen.is_some();
        Ok(Game::replay(&setup, &self.moves)?)
    }
}

#[derive(Serialize)]
pub struct Inspection {
    position: String,
    turn: &'static str,
    legal: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks: Option<Checks>,
    result: Option<GameResult>,
}

#[derive(Serialize)]
struct Checks {
    black: u16,
    white: u16,
}

#[derive(Serialize)]
struct GameResult {
    winner: Option<&'static str>,
    reason: &'static str,
}

impl Inspection {
    pub fn of(game: &Game) -> Self {
        let mut legal: Vec<String> = game.legal_moves().iter().map(ToString::to_string).collect();
        legal.sort();
        Self {
            position: game.position(),
            turn: game.turn().name(),
            legal,
            checks: game.checks().map(|[black, white]| Checks { black, white }),
            result: game.outcome().and_then(|outcome| {
                Some(GameResult { winner: outcome.winner().map(Side::name), reason: outcome.reason()?.name() })
            }),
        }
    }
}
