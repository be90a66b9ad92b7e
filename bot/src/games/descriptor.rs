//! The static facts about each game. A new `GameKind` fails to compile here, and needs no change to the service.

use saisho_rules::{Game, GameKind, State};

use super::cards::{Cards, Preview};
use super::cube_narrator::{CubeNarrator, CubeState};
use super::{Mode, Narrator, shogi};
use crate::domain::{Named, Ranking};
use crate::text::Locale;

/// The default game, for a community that has not chosen one.
pub const DEFAULT_GAME: GameKind = GameKind::Saisho;

/// The game that check races use.
pub const RACED_GAME: GameKind = GameKind::Saisho;

/// A set of setup options: those that a game accepts, or those that a command was given.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// `cube` and `fog`.
    pub cube: bool,
    pub length: bool,
    pub sfen: bool,
}

pub struct Descriptor {
    pub options: Options,
    /// The game's leaderboards, in the order of their tabs.
    pub rankings: &'static [Ranking],
    /// Whether the engine plays the game perfectly, so that a review is instant.
    pub is_solved: bool,
    /// The ways to play the game. One that counts checks can also be raced.
    pub modes: &'static [Mode],
}

const PLAIN_RANKINGS: &[Ranking] = &[Ranking::Wins, Ranking::Mates, Ranking::Rating];

const SAISHO: Descriptor = Descriptor {
    options: Options { cube: true, length: true, sfen: false },
    rankings: Ranking::ALL,
    modes: &[Mode::Classic, Mode::Race],
    is_solved: true,
};

const BUSHI: Descriptor = Descriptor {
    options: Options { cube: true, length: false, sfen: false },
    rankings: PLAIN_RANKINGS,
    modes: &[Mode::Classic],
    is_solved: true,
};

const SHOGI: Descriptor = Descriptor {
    options: Options { cube: false, length: false, sfen: true },
    rankings: PLAIN_RANKINGS,
    modes: &[Mode::Classic],
    is_solved: false,
};

impl Descriptor {
    pub fn of(kind: GameKind) -> &'static Self {
        match kind {
            GameKind::Saisho => &SAISHO,
            GameKind::Bushi => &BUSHI,
            GameKind::Void | GameKind::Shogi => &SHOGI,
        }
    }

    pub fn has_races(&self) -> bool {
        self.modes.contains(&Mode::Race)
    }

    /// The leaderboard that opens first. Its leader at the end of a season is the champion.
    pub fn main_ranking(&self) -> Ranking {
        if self.has_races() { Ranking::CheckWins } else { Ranking::Wins }
    }
}

/// The game to use when a command names none: `usual`, unless it does not accept one of the `given` options.
pub fn game_taking(given: Options, usual: GameKind) -> GameKind {
    let taken = Descriptor::of(usual).options;
    if given.length || given.cube && !taken.cube {
        GameKind::Saisho
    } else if given.sfen && !taken.sfen {
        GameKind::Shogi
    } else {
        usual
    }
}

/// A narrator that does not reveal how many checks each move gains.
pub fn narrator(locale: Locale, game: &Game) -> Box<dyn Narrator + '_> {
    previewing_narrator(locale, game, Preview::Face)
}

pub fn previewing_narrator(locale: Locale, game: &Game, preview: Preview) -> Box<dyn Narrator + '_> {
    let for_cubes = |state, cube| CubeNarrator { locale, game, state, cube, cards: Cards::of(game, preview) };
    match game.state() {
        State::Saisho(state) => Box::new(for_cubes(CubeState::Saisho(state), state.cube())),
        State::Bushi(state) => Box::new(for_cubes(CubeState::Bushi(state), state.cube())),
        State::Shogi(state) => Box::new(shogi::ShogiNarrator { locale, game, state }),
    }
}

/// Whether some game would read the text as a move, legal or not.
#[cfg(feature = "matrix")]
pub fn reads_as_move(text: &str) -> bool {
    use saisho_rules::{MoveError, Setup};
    let mut starts = GameKind::ALL.iter().filter_map(|&kind| Game::new(&Setup::new(kind)).ok());
    starts.any(|game| game.read_move(text) != Err(MoveError::Unreadable))
}
