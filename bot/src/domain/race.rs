//! Which moves of a check race the players made themselves, and what giving one up means.

use saisho_rules::race::{self, Turn};
use saisho_rules::{Game, Outcome, Reason, Side};

/// The moves from the last choice of `side` on, or all after the drop if it has made none.
pub fn since_last_choice(game: &Game, side: Side) -> Vec<Turn> {
    let mut turns = race::turns(game);
    let choice = turns.iter().rposition(|turn| turn.was_chosen && turn.mover == side);
    turns.split_off(choice.unwrap_or(1).min(turns.len()))
}

/// How many moves ago `side` last made a move itself, if it has. Up to move `asked_until`, any move that had a legal
/// alternative counts as its own.
pub fn moves_since_own(game: &Game, side: Side, asked_until: u16) -> Option<usize> {
    let was_pressed = |turn: &Turn| turn.was_chosen || turn.had_choice && turn.after.moves_played() <= asked_until;
    race::turns(game).iter().rev().position(|turn| turn.mover == side && was_pressed(turn)).map(|later| later + 1)
}

/// Whether the loser of a race was behind on checks, and then resigned, let the time run out, or played a trap
/// although another move was safe. None of these may cost the winner a check win.
pub fn was_given_up_while_behind(game: &Game) -> bool {
    let Some(Outcome::Win(winner, reason)) = game.outcome() else { return false };
    let turns = race::turns(game);
    let given_up_at = match (reason, &turns[..]) {
        (Reason::Resignation | Reason::Time, [.., last]) => Some(&last.after),
        (Reason::Checkmate | Reason::NoMove, [.., before, _trap, _winning_move]) => Some(&before.after)
            .filter(|position| position.legal_moves().into_iter().any(|other| !race::is_trap(position, other))),
        _ => None,
    };
    given_up_at.is_some_and(|position| position.checks_given(winner) > position.checks_given(winner.opponent()))
}
