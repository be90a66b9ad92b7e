//! The two ways to play a game: move by move, or as a check race. Code that differs between them asks its `Mode`.

use std::time::Duration;

use saisho_engine::{Level, Review};
use saisho_rules::{Game, GameKind, Move, race};

use super::{Adviser, Preview, words};
use crate::command;
use crate::domain::{Deal, HostedGame};
use crate::text::{Locale, Text, say};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The players make every move.
    Classic,
    /// The bot deals the opening, and plays each move that leaves no real choice.
    Race,
}

impl Mode {
    pub fn of(hosted: &HostedGame) -> Self {
        if hosted.deal == Deal::Race { Self::Race } else { Self::Classic }
    }

    pub fn title(self, locale: Locale, kind: GameKind) -> Text {
        match self {
            Self::Classic => words::name(locale, kind),
            Self::Race => say!(locale, "race-title", game = words::name(locale, kind)),
        }
    }

    /// The game in a sentence, for somebody who has never heard of it.
    pub fn pitch(self, locale: Locale, kind: GameKind) -> Text {
        match self {
            Self::Classic => words::pitch(locale, kind),
            Self::Race => say!(locale, "race-pitch"),
        }
    }

    /// The command that shows its rules.
    pub fn rules(self, kind: GameKind) -> command::Rules {
        match self {
            Self::Classic => command::Rules { game: Some(kind), page: None, race: None },
            Self::Race => command::Rules { game: None, page: None, race: Some(true) },
        }
    }

    /// How far ahead its players are shown what each move does.
    pub fn preview(self) -> Preview {
        match self {
            Self::Classic => Preview::Move,
            Self::Race => Preview::Race,
        }
    }

    /// Makes the moves that the bot plays for the players, up to the next real choice.
    pub fn play_forced_moves(self, game: &mut Game) {
        if self == Self::Race {
            race::play_forced_moves(game);
        }
    }

    /// The computer's move. This is the engine's work, and may take `time`.
    pub fn choose(self, adviser: &Adviser, game: &Game, level: Level, seed: u64, time: Duration) -> Option<Move> {
        match self {
            Self::Classic => adviser.choose(game, level, seed, time),
            Self::Race => saisho_engine::choose_in_race(game, level, seed),
        }
    }

    /// This is the engine's work too.
    pub fn review(self, adviser: &Adviser, game: &Game, time: Duration) -> Review {
        match self {
            Self::Classic => adviser.review(game, time),
            Self::Race => saisho_engine::review_race(game),
        }
    }
}
