//! What the bot must know of each game. A new game is a compile error here, and needs nothing of the service.

use saisho_rules::shogi::Variant;
use saisho_rules::{Game, GameKind, State};

use super::cards::{Cards, Preview};
use super::cube_narrator::{CubeNarrator, CubeState};
use super::{Mode, Narrator, shogi};
use crate::domain::{Named, Ranking};
use crate::text::Locale;

/// The game of a community that has chosen none.
pub const USUAL_GAME: GameKind = GameKind::Saisho;

/// The game of a check race.
pub const RACED_GAME: GameKind = GameKind::Saisho;

/// Which of the options that set a game up it takes, or a command gives.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// `cube` and `fog`.
    pub cube: bool,
    pub length: bool,
    pub sfen: bool,
}

pub struct Descriptor {
    pub options: Options,
    /// Its leaderboards, in the order of their tabs.
    pub rankings: &'static [Ranking],
    /// The engine knows it perfectly, so a review takes no time.
    pub is_solved: bool,
    /// The ways to play it. A game that counts checks can also be raced.
    pub modes: &'static [Mode],
    /// Engines that speak USI play it.
    pub has_outside_engines: bool,
    /// How its pieces move, if it has any.
    pub pieces: Option<Variant>,
}

const PLAIN_RANKINGS: &[Ranking] = &[Ranking::Wins, Ranking::Mates, Ranking::Rating];

const SAISHO: Descriptor = Descriptor {
    options: Options { cube: true, length: true, sfen: false },
    rankings: Ranking::ALL,
    modes: &[Mode::Classic, Mode::Race],
    is_solved: true,
    has_outside_engines: false,
    pieces: None,
};

const BUSHI: Descriptor = Descriptor {
    options: Options { cube: true, length: false, sfen: false },
    rankings: PLAIN_RANKINGS,
    modes: &[Mode::Classic],
    is_solved: true,
    has_outside_engines: false,
    pieces: None,
};

const SHOGI: Descriptor = Descriptor {
    options: Options { cube: false, length: false, sfen: true },
    rankings: PLAIN_RANKINGS,
    modes: &[Mode::Classic],
    is_solved: false,
    has_outside_engines: true,
    pieces: Some(Variant::Standard),
};

const VOID: Descriptor = Descriptor { has_outside_engines: false, pieces: Some(Variant::Void), ..SHOGI };

impl Descriptor {
    pub fn of(kind: GameKind) -> &'static Self {
        match kind {
            GameKind::Saisho => &SAISHO,
            GameKind::Bushi => &BUSHI,
            GameKind::Void => &VOID,
            GameKind::Shogi => &SHOGI,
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

/// The game that is meant where none is named: the `usual` one, unless it lacks an option that is `given`.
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

/// It names each move, and says nothing of what that gains.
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
