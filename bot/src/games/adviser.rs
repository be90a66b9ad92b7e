//! Chooses an engine: the external USI engine for standard shogi if there is one, and otherwise the built-in one.
//!
//! Searches block, so run them on an engine thread.

use std::sync::Arc;
use std::time::Duration;

use saisho_engine::shogi::{
    Analysis, Limits, Mate, OutsideEngine, OutsideError, Score, Searcher, best_attack, longest_defence,
};
use saisho_engine::{Level, Prospect, Review};
use saisho_rules::shogi::{Position, Shogi};
use saisho_rules::{Game, GameKind, Move, State};

/// How many moves of a line are shown. Later ones are mostly guesses.
const LONGEST_LINE: usize = 9;
/// With both kings on the board, a longer mate by checks is left to the search, which may see a quieter way.
const LONGEST_MATE_IN_A_GAME: usize = 11;
/// External engines need this long: with a quarter of the time, one engine's evaluations swung from side to side.
const OUTSIDE_REVIEW_TIME: Duration = Duration::from_secs(40);
const TABLE_MEGABYTES: usize = 8;

#[derive(Clone, Default)]
pub struct Adviser {
    pub outside: Option<Arc<OutsideEngine>>,
}

/// The moves that are expected from both sides, and where they lead for the player to move.
#[derive(Clone)]
pub struct Forecast {
    pub moves: Vec<Move>,
    pub prospect: Prospect,
    /// It is a mate as composers count it, and the loser could have dropped pieces in the way.
    pub passes_over_drops: bool,
    /// It is a composer's line, and another defence lasts two plies longer.
    pub has_longer_variation: bool,
}

impl From<(Vec<Move>, Prospect)> for Forecast {
    fn from((moves, prospect): (Vec<Move>, Prospect)) -> Self {
        Self { moves, prospect, passes_over_drops: false, has_longer_variation: false }
    }
}

/// A mate by checks alone, for or against the player to move. It has no moves if only futile drops are left.
fn mate_by_checks(position: &Position, time: Duration) -> Option<Forecast> {
    let limits = Limits::time(if position.in_check() { time / 2 } else { time });
    let Mate { line, passes_over_drops, has_longer_variation, .. } =
        best_attack(position, limits).or_else(|| longest_defence(position, limits))?;
    let plies = line.len().try_into().ok()?;
    Some(Forecast {
        prospect: Prospect::Estimate(if line.len() % 2 == 1 { Score::MateIn(plies) } else { Score::MatedIn(plies) }),
        passes_over_drops,
        has_longer_variation,
        moves: line.into_iter().map(Move::Shogi).collect(),
    })
}

fn log_failure(error: &OutsideError) {
    tracing::warn!(%error, "SHOGI_ENGINE failed, so the built-in engine answers");
}

fn as_line(analysis: &Analysis) -> (Vec<Move>, Prospect) {
    (analysis.line.iter().take(LONGEST_LINE).copied().map(Move::Shogi).collect(), Prospect::Estimate(analysis.score))
}

/// Perfect play by both sides in a solved game.
fn exact_line(game: &Game, time: Duration) -> Option<(Vec<Move>, Prospect)> {
    let (first, prospect) = saisho_engine::hint(game, time)?;
    let mut game = game.clone();
    let line = std::iter::successors(Some(first), |&last| {
        game.play(last).ok()?;
        Some(saisho_engine::hint(&game, time)?.0)
    });
    Some((line.take(LONGEST_LINE).collect(), prospect))
}

/// Whether both games are in the same position, whatever moves led there.
pub fn is_same_position(one: &Game, other: &Game) -> bool {
    match (one.state(), other.state()) {
        (State::Shogi(one), State::Shogi(other)) => one.position() == other.position(),
        _ => (one.kind(), one.setup().cube, one.position()) == (other.kind(), other.setup().cube, other.position()),
    }
}

impl Adviser {
    /// Starts the external engine in the background, so that no player waits for it to load.
    pub fn warm_up(&self) {
        if let Some(engine) = self.outside.clone() {
            std::thread::spawn(move || engine.check().inspect_err(log_failure));
        }
    }

    /// Whether the host has added an engine that plays this game. Such engines know only standard shogi.
    pub fn has_outside_engine_for(&self, kind: GameKind) -> bool {
        self.outside.is_some() && kind == GameKind::Shogi
    }

    /// `None` if the built-in engine must answer instead.
    fn ask_outside<T>(&self, game: &Game, ask: impl FnOnce(&OutsideEngine) -> Result<T, OutsideError>) -> Option<T> {
        // Other engines expect two kings.
        let is_supported = self.has_outside_engine_for(game.kind()) && !game.setup().problem;
        let answer = ask(self.outside.as_ref().filter(|_| is_supported)?);
        answer.inspect_err(log_failure).ok()
    }

    fn outside_line(&self, game: &Game, time: Duration) -> Option<(Vec<Move>, Prospect)> {
        let analysis = self.ask_outside(game, |engine| engine.analyse(game, time))?;
        Some(as_line(&analysis)).filter(|(line, _)| !line.is_empty())
    }

    /// The best line and its evaluation for the player to move. `None` if the game is over,
    /// or if it is a mating problem and no mate is found.
    pub fn best_line(&self, game: &Game, time: Duration) -> Option<Forecast> {
        match game.state() {
            _ if game.outcome().is_some() => None,
            State::Saisho(_) | State::Bushi(_) => exact_line(game, time).map(Forecast::from),
            // The attacker in a mating problem has no king.
            State::Shogi(state) if !state.position().has_king(game.turn()) => mate_by_checks(state.position(), time),
            State::Shogi(state) => Some(self.best_line_with_a_king(game, state, time)),
        }
    }

    /// A mate by checks if there is one, since only that is counted as composers count. Otherwise the search's line.
    fn best_line_with_a_king(&self, game: &Game, state: &Shogi, time: Duration) -> Forecast {
        let built_in = || as_line(&Searcher::new(TABLE_MEGABYTES).analyse(state, Limits::time(time)));
        let search = || Forecast::from(self.outside_line(game, time).unwrap_or_else(built_in));
        if game.setup().problem {
            return mate_by_checks(state.position(), time).unwrap_or_else(search);
        }
        let mate = mate_by_checks(state.position(), time / 4);
        let Some(mate) = mate.filter(|mate| mate.moves.len() <= LONGEST_MATE_IN_A_GAME) else { return search() };
        // In a game, a quiet move may mate sooner than any checks.
        let is_sooner = |found: &Forecast| match found.prospect {
            Prospect::Estimate(Score::MateIn(plies) | Score::MatedIn(plies)) => usize::from(plies) < mate.moves.len(),
            _ => false,
        };
        (mate.moves.len() > 3).then(search).filter(is_sooner).unwrap_or(mate)
    }

    pub fn hint(&self, game: &Game, time: Duration) -> Option<(Move, Prospect)> {
        let outside = self.outside_line(game, time).and_then(|(line, prospect)| Some((*line.first()?, prospect)));
        outside.or_else(|| saisho_engine::hint(game, time))
    }

    pub fn choose(&self, game: &Game, level: Level, seed: u64, time: Duration) -> Option<Move> {
        let outside = (level == Level::OUTSIDE).then(|| self.outside_line(game, time)).flatten();
        outside.and_then(|(line, _)| line.first().copied()).or_else(|| saisho_engine::choose(game, level, seed, time))
    }

    pub fn review(&self, game: &Game, time: Duration) -> Review {
        self.ask_outside(game, |engine| engine.review(game, OUTSIDE_REVIEW_TIME))
            .unwrap_or_else(|| saisho_engine::review(game, time))
    }
}
