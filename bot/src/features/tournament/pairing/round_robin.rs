//! Everyone against everyone, in one round.

use super::Pairing;

/// Each player has Black against every second opponent, so their sides differ by one at most.
pub fn pair(players: usize) -> Vec<Pairing> {
    // Neighbours first, so that everybody has a game after the first few have started.
    let pairs = (1..players).flat_map(|gap| (gap..players).map(move |lower| (lower - gap, lower)));
    let pairing = |(board, (higher, lower)): (usize, (usize, usize))| match (higher + lower) % 2 {
        1 => Pairing::new(1, board, higher, Some(lower)),
        _ => Pairing::new(1, board, lower, Some(higher)),
    };
    pairs.enumerate().map(pairing).collect()
}
