//! Which moves of a check race the players made themselves, and what giving one up means.

use saisho_rules::race::{self, Turn};
use saisho_rules::{Game, Outcome, Reason, Side};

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
