//! What the bot must know of each game. A new game is a compile error here, and needs nothing of the service.

use saisho_rules::shogi::Variant;
use saisho_rules::{Game, GameKind, State};

use super::cubes::CubeGame;
use super::{LessonStep, Narrator, bushi, lessons, saisho, shogi};
use crate::domain::{Named, Ranking};
use crate::text::Words;

/// The game of a community that has chosen none.
pub const USUAL_GAME: GameKind = GameKind::Saisho;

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
    pub lesson: &'static [LessonStep],
    /// The engine knows it perfectly, so a review takes no time.
    pub is_solved: bool,
    /// How its pieces move, if it has any.
    pub pieces: Option<Variant>,
}

const PLAIN_RANKINGS: &[Ranking] = &[Ranking::Wins, Ranking::Mates, Ranking::Rating];

const SAISHO: Descriptor = Descriptor {
    options: Options { cube: true, length: true, sfen: false },
    rankings: Ranking::ALL,
    lesson: lessons::SAISHO,
    is_solved: true,
    pieces: None,
};

const BUSHI: Descriptor = Descriptor {
    options: Options { cube: true, length: false, sfen: false },
    rankings: PLAIN_RANKINGS,
    lesson: lessons::BUSHI,
    is_solved: true,
    pieces: None,
};

const SHOGI: Descriptor = Descriptor {
    options: Options { cube: false, length: false, sfen: true },
    rankings: PLAIN_RANKINGS,
    lesson: lessons::SHOGI,
    is_solved: false,
    pieces: Some(Variant::Standard),
};

const VOID: Descriptor = Descriptor { lesson: lessons::VOID, pieces: Some(Variant::Void), ..SHOGI };

impl Descriptor {
    pub fn of(kind: GameKind) -> &'static Self {
        match kind {
            GameKind::Saisho => &SAISHO,
            GameKind::Bushi => &BUSHI,
            GameKind::Void => &VOID,
            GameKind::Shogi => &SHOGI,
        }
    }

    pub fn has_check_wins(&self) -> bool {
        self.rankings.contains(&Ranking::CheckWins)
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

pub fn narrator(words: Words, game: &Game) -> Box<dyn Narrator + '_> {
    match game.state() {
        State::Saisho(state) => {
            Box::new(saisho::SaishoNarrator { table: CubeGame { words, game, cube: state.cube() }, state })
        }
        State::Bushi(state) => {
            Box::new(bushi::BushiNarrator { table: CubeGame { words, game, cube: state.cube() }, state })
        }
        State::Shogi(state) => Box::new(shogi::ShogiNarrator { words, game, state }),
    }
}
