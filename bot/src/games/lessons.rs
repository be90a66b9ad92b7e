//! The positions of each game's lesson. The text of step N is `lesson-NAME-N` in `lessons.ftl`.

use saisho_rules::{Game, GameKind, Move, ReplayError, Setup, race};

/// The lesson of a game, or of its check race.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub kind: GameKind,
    pub is_race: bool,
}

impl Lesson {
    /// The `NAME` in the lesson's Fluent keys.
    pub fn name(self) -> &'static str {
        if self.is_race { "race" } else { self.kind.name() }
    }

    pub fn positions(self) -> &'static [LessonStep] {
        match self.kind {
            GameKind::Saisho if self.is_race => RACE,
            GameKind::Saisho => SAISHO,
            GameKind::Bushi => BUSHI,
            GameKind::Void => VOID,
            GameKind::Shogi => SHOGI,
        }
    }

    /// The number of steps. The race lesson has one more than its positions, for a short closing race.
    pub fn steps(self) -> usize {
        self.positions().len() + usize::from(self.is_race)
    }
}

pub struct LessonStep {
    start: Start,
    /// A move is right if its notation starts with one of these.
    answers: &'static [&'static str],
}

enum Start {
    After(&'static str),
    /// A game of Saisho in which the learner's move is the last before the checks are counted.
    LastMoveAfter(&'static str),
    /// A race, given as a cube code and the moves so far.
    Race(&'static str, &'static str),
    Sfen(&'static str),
}

const fn step(start: Start, answers: &'static [&'static str]) -> LessonStep {
    LessonStep { start, answers }
}

const ANY_MOVE: &[&str] = &[""];

const RACE: &[LessonStep] = &[
    step(Start::Race("Tn-Rn-Rw-Rn-Le-Ln", "*2s"), &["right"]),
    step(Start::Race("Tn-Re-Lw-Lw-Ls-Le", "*4n left rotate"), &["front"]),
    step(Start::Race("Fn-Re-Rn-Lw-Ln-Ls", "*6s"), &["rotate"]),
    step(Start::Race("Tn-Re-Lw-Lw-Ls-Le", "*4n"), &["front"]),
];

const SAISHO: &[LessonStep] = &[
    step(Start::After(""), &["*3n", "*4n", "*6n"]),
    step(Start::After("*4s left"), &["front"]),
    step(Start::After("*6n front"), &["right"]),
    step(Start::After("*5w left"), &["rotate"]),
    step(Start::After("*4n front"), &["right"]),
    step(Start::After("*3n right"), &["left"]),
    step(Start::LastMoveAfter("*5e front"), &["left", "rotate"]),
    step(Start::After("*5e left"), &["right"]),
];

/// White's six moves in Georg Dunkel's example game.
const BUSHI: &[LessonStep] = &[
    step(Start::After("*1s"), &["*1n"]),
    step(Start::After("*1s *1n right"), &["rotate"]),
    step(Start::After("*1s *1n right rotate right"), &["rotate"]),
    step(Start::After("*1s *1n right rotate right rotate rotate"), &["front"]),
    step(Start::After("*1s *1n right rotate right rotate rotate front front"), &["rotate"]),
    step(Start::After("*1s *1n right rotate right rotate rotate front front rotate left"), ANY_MOVE),
];

const SHOGI: &[LessonStep] = &[
    step(Start::After(""), &["7g7f"]),
    step(Start::Sfen("4k4/9/9/5s3/9/9/9/1B5R1/4K4 b - 1"), &["8h4d"]),
    step(Start::Sfen("4k4/9/9/9/3G1S3/4p4/9/9/4K4 b - 1"), &["4e5f"]),
    step(Start::Sfen("4k4/9/9/9/4g4/2PP5/3N5/9/4K3L b - 1"), &["6g5e"]),
    step(Start::Sfen("7k1/9/9/4P4/9/9/9/9/4K4 b - 1"), &["5d5c+"]),
    step(Start::Sfen("4r3k/9/9/9/9/9/9/9/4K4 b P 1"), &["P*"]),
    step(Start::Sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1"), &["G*5b"]),
];

const VOID: &[LessonStep] = &[
    step(Start::Sfen("8k/9/9/2s6/9/9/5+L3/9/4K4 b - 1"), &["4g7d"]),
    step(Start::Sfen("8k/9/9/4+N4/2r6/9/9/9/4K4 b - 1"), &["5d7e"]),
    step(Start::Sfen("8k/9/9/9/4+Sp3/9/9/9/4K4 b - 1"), &["5e4e"]),
    step(Start::Sfen("8k/9/9/4G4/9/9/9/9/4K4 b - 1"), &["5d4c+", "5d5c+", "5d6c+"]),
    step(Start::Sfen("8k/9/9/4ps3/4+G4/9/9/9/4K4 b - 1"), &["5e5d4d"]),
    step(Start::Sfen("8k/9/9/r3p4/4+G4/9/9/9/4K4 b - 1"), &["5e5d5e"]),
    step(Start::Sfen("7lk/7pb/9/8+G/9/9/9/9/4K4 b - 1"), &["1d1c"]),
];

/// A half-length race from the lesson's first position, which gives the learner about four decisions.
pub fn closing_race() -> Result<Game, ReplayError> {
    let first_step = RACE[0].position(GameKind::Saisho)?;
    let mut setup = first_step.setup().clone();
    setup.length = Some(race::LENGTH / 2);
    Game::replay(&setup, first_step.moves().iter().map(ToString::to_string))
}

impl LessonStep {
    pub fn position(&self, kind: GameKind) -> Result<Game, ReplayError> {
        let mut setup = Setup::new(kind);
        let moves = match self.start {
            Start::After(moves) => moves,
            Start::LastMoveAfter(moves) => {
                setup.length = Some(moves.split_whitespace().map(|_| 1).sum::<u16>() + 1);
                moves
            }
            Start::Race(cube, moves) => {
                setup.cube = cube.parse().ok();
                setup.length = Some(race::LENGTH);
                moves
            }
            Start::Sfen(sfen) => {
                setup.sfen = Some(sfen.to_owned());
                ""
            }
        };
        Game::replay(&setup, moves.split_whitespace())
    }

    pub fn accepts(&self, chosen: Move) -> bool {
        self.answers.iter().any(|answer| chosen.to_string().starts_with(answer))
    }
}
