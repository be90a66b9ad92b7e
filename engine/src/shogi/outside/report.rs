//! Reads an engine's `info` lines, and turns them and its move into an analysis that can be trusted.

use saisho_rules::shogi::{Shogi, ShogiMove};

use super::OutsideError;
use crate::shogi::score::DECISIVE;
use crate::shogi::{Analysis, Limits, Score, Searcher};

/// The limits of our own search, which scores a move that came with no score, such as a book move.
const OWN_SEARCH_LIMITS: Limits = Limits::nodes(5_000);
const LONGEST_MATE: u64 = 999;

/// What the engine has said of its search so far.
#[derive(Default)]
pub(super) struct Report {
    score: Option<Score>,
    line: Vec<ShogiMove>,
    depth: u32,
    nodes: u64,
    /// Whether its last principal variation was `resign`. An engine that is stopped early may report that with a losing
    /// score, and still send a move.
    has_given_up: bool,
}

impl Report {
    /// Takes in the words after `info`.
    pub(super) fn update(&mut self, words: &[&str]) {
        let words = words.split(|&word| word == "string").next().unwrap_or_default();
        let after = |name| words.iter().position(|&word| word == name).map_or(&[][..], |at| &words[at + 1..]);
        let number = |name| after(name).first().and_then(|text| text.parse::<u64>().ok());
        self.nodes = number("nodes").unwrap_or(self.nodes);
        if number("multipv").is_some_and(|rank| rank > 1) {
            return;
        }
        self.score = read_score(after("score")).or(self.score);
        if let Some(&first) = after("pv").first() {
            self.has_given_up = first == "resign";
            self.line = after("pv").iter().map_while(|text| ShogiMove::from_usi(text)).collect();
            self.depth = number("depth").and_then(|depth| depth.try_into().ok()).unwrap_or(self.depth);
        }
    }

    /// Validates the engine's move and builds the analysis. `answer` is the word after `bestmove`.
    pub(super) fn conclude(self, game: &Shogi, answer: &str) -> Result<Analysis, OutsideError> {
        let own_search = || Searcher::new(1).analyse(game, OWN_SEARCH_LIMITS);
        let best = match answer {
            "resign" => return Err(OutsideError::Resigned),
            "win" if game.position().impasse().wins() => {
                return Ok(Analysis { score: Score::MateIn(1), ..own_search() });
            }
            _ => ShogiMove::from_usi(answer).filter(|&best| game.position().is_legal(best)),
        };
        let best = best.ok_or_else(|| OutsideError::IllegalMove(printable(answer)))?;
        if self.has_given_up {
            return Err(OutsideError::Resigned);
        }
        let told = if self.line.first() == Some(&best) { self.line } else { vec![best] };
        let mut played = game.clone();
        let line = told.into_iter().take_while(|&next| played.play(next).is_ok()).collect();
        let score = self.score.unwrap_or_else(|| own_search().score);
        Ok(Analysis { best: Some(best), score, line, depth: self.depth, nodes: self.nodes })
    }
}

fn read_score(words: &[&str]) -> Option<Score> {
    match *words {
        ["cp", value, ..] => Some(Score::Centipawns(value.parse::<i32>().ok()?.clamp(-DECISIVE, DECISIVE))),
        // A mate whose length the engine does not know.
        ["mate", "+", ..] => Some(Score::Centipawns(DECISIVE)),
        ["mate", "-", ..] => Some(Score::Centipawns(-DECISIVE)),
        ["mate", value, ..] => {
            let plies = value.parse::<i64>().ok()?.unsigned_abs().clamp(1, LONGEST_MATE) as u16;
            Some(if value.starts_with('-') { Score::MatedIn(plies) } else { Score::MateIn(plies) })
        }
        _ => None,
    }
}

/// The engine's text, shortened and without control characters, so that it is safe to log.
pub(super) fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(100).collect()
}
