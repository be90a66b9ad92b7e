//! A position, as the command line takes it and as `inspect` prints it.

use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, ReplayError, Setup, Side};
use serde::Serialize;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The game: saisho, bushi, void or shogi
    #[arg(value_parser = read_kind)]
    game: GameKind,
    /// The cube's code [default: Tn-Fs-Lw-Rw-Fe-Rs]
    #[arg(long, value_name = "CODE")]
    cube: Option<Cube>,
    /// Saisho: the move after which the checks are counted [default: 100]
    #[arg(long, value_name = "N")]
    length: Option<u16>,
    /// Cube games: show only three faces of a cube until the game ends
    #[arg(long)]
    fog: bool,
    /// Shogi: the position to start from
    #[arg(long)]
    sfen: Option<String>,
    /// The moves from the start, such as 6e left rotate, or 7g7f P-3d
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

fn read_kind(name: &str) -> Result<GameKind, String> {
    let names: Vec<&str> = GameKind::ALL.iter().map(|kind| kind.name()).collect();
    GameKind::from_name(name).ok_or_else(|| format!("the games are {}", names.join(", ")))
}

impl PositionArgs {
    pub fn game(&self) -> Result<Game, ReplayError> {
        let mut setup = Setup::new(self.game);
        setup.cube = self.cube;
        setup.length = self.length;
        setup.fog = self.fog;
        setup.sfen.clone_from(&self.sfen);
        Game::replay(&setup, &self.moves)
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
