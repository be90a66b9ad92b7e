//! A check race in words.

use saisho_rules::race::Turn;
use saisho_rules::{Game, Side};

use super::cubes::as_seen;
use crate::text::{Text, Words, say};

/// "ann leads 3–2 · 12 moves left". `names` are Black's and White's.
pub fn standing(words: Words, game: &Game, names: &[Text; 2]) -> Text {
    let [black, white] = game.checks().unwrap_or_default();
    let (leader, more, fewer) = (names[usize::from(white > black)].clone(), black.max(white), black.min(white));
    let left = usize::from(game.setup().length.unwrap_or(0)).saturating_sub(game.moves().len());
    say!(words, "race-standing", level = black == white, leader = leader, more = more, fewer = fewer, left = left)
}

/// A line for each move: what it was, as seen from `seat`, and who scored.
pub fn recap(words: Words, turns: &[Turn], names: &[Text; 2], seat: Side) -> Text {
    let line = |turn: &Turn| {
        let [mover, other] = [turn.mover, turn.mover.opponent()].map(|side| names[side.index()].clone());
        let how = as_seen(turn.played, turn.mover, seat);
        let what = match turn.was_chosen {
            true => say!(words, "cube-moved", mover = mover.clone(), name = how, position = String::new()),
            false => say!(words, "race-forced", mover = mover.clone(), name = how),
        };
        let scored = match (turn.after.in_check(turn.mover.opponent()), turn.after.in_check(turn.mover)) {
            (true, true) => say!(words, "race-both-score"),
            (true, false) => say!(words, "race-check", scorer = mover),
            (false, true) => say!(words, "race-self-check", scorer = other),
            (false, false) => Text::default(),
        };
        say!(words, "race-turn", number = turn.after.moves_played(), what = Text::sentences([what, scored]))
    };
    Text::lines(turns.iter().map(line))
}
