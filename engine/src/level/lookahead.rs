//! A cube player that searches a few moves ahead perfectly, and sees nothing beyond them.

use saisho_rules::{Game, Move};

use super::best_rated;
use crate::exact::after;

/// The score of a win, which is greater than any lead in checks.
const WIN: i32 = 10_000;

/// The `allowed` moves that look best in a search of `lookahead` moves, counting both players'. It must be at least 1.
pub(super) fn best_moves(game: &Game, allowed: &[Move], lookahead: u16) -> Vec<Move> {
    // Keep the lower bound just under the best score, so that a worse move is cut off early and an equal one still
    // ties.
    let mut floor = -2 * WIN;
    let rate = |chosen| {
        let score = -value(&after(game, chosen)?, lookahead - 1, -2 * WIN, -floor);
        floor = floor.max(score - 1);
        Some((chosen, score))
    };
    best_rated(allowed.iter().copied().filter_map(rate))
}

/// Alpha-beta search, scored for the player to move. At the depth limit, the score is the lead in checks.
fn value(game: &Game, lookahead: u16, mut floor: i32, ceiling: i32) -> i32 {
    let mover = game.turn();
    if let Some(outcome) = game.outcome() {
        // Adding the remaining depth makes a quick win worth more than a slow one.
        let win = WIN + i32::from(lookahead);
        return outcome.winner().map_or(0, |winner| if winner == mover { win } else { -win });
    }
    if lookahead == 0 {
        let lead = |checks: [u16; 2]| i32::from(checks[mover.index()]) - i32::from(checks[mover.opponent().index()]);
        return game.checks().map_or(0, lead);
    }
    for next in game.legal_moves().into_iter().filter_map(|chosen| after(game, chosen)) {
        floor = floor.max(-value(&next, lookahead - 1, -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}
