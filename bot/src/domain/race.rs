//! Which moves of a check race the players made themselves.

use saisho_rules::race::{self, Turn};
use saisho_rules::{Game, Side};

/// The moves from the last choice of `side` on, or with `None` of either side. Without one, all after the drop.
pub fn since_last_choice(game: &Game, side: Option<Side>) -> Vec<Turn> {
    let mut turns = race::turns(game);
    let choice = turns.iter().rposition(|turn| turn.was_chosen && side.is_none_or(|side| side == turn.mover));
    turns.split_off(choice.unwrap_or(1).min(turns.len()))
}

/// The number of moves from the last choice of `side` on, if it has made one.
pub fn moves_since_choice(game: &Game, side: Side) -> Option<usize> {
    race::turns(game).iter().rev().position(|turn| turn.was_chosen && turn.mover == side).map(|later| later + 1)
}
