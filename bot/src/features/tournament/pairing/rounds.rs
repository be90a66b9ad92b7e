//! Decides what a tournament does next, in any format.

use super::{Pairing, Scoresheet, knockout, swiss};
use crate::domain::Format;

/// What a tournament needs now.
#[derive(Debug, PartialEq)]
pub enum Next {
    /// Games are still being played.
    Wait,
    /// A new round, or replays in this one.
    Pair(Vec<Pairing>),
    /// The tournament is over.
    Finish,
}

/// The number of rounds for this many players. Only a Swiss uses `asked`.
pub fn rounds_for(format: Format, players: usize, asked: Option<u32>) -> u32 {
    let to_find_a_winner = players.next_power_of_two().ilog2();
    match format {
        Format::RoundRobin => 1,
        Format::Knockout => to_find_a_winner,
        Format::Swiss => asked.unwrap_or(to_find_a_winner).min(players.next_multiple_of(2).saturating_sub(1) as u32),
    }
}

/// Pairing a large Swiss takes milliseconds, so do not call this inside a transaction.
pub fn next(sheet: &Scoresheet) -> Next {
    let replays = if sheet.format == Format::Knockout { knockout::replays(sheet) } else { Vec::new() };
    if !replays.is_empty() {
        return Next::Pair(replays);
    } else if sheet.pairings.iter().any(|pairing| pairing.verdict.is_none()) {
        return Next::Wait;
    }
    let round = match sheet.format {
        _ if sheet.round() >= sheet.rounds => Vec::new(),
        Format::RoundRobin => round_robin(sheet.size()),
        Format::Swiss => swiss::pair(sheet),
        Format::Knockout => knockout::pair(sheet),
    };
    if round.is_empty() { Next::Finish } else { Next::Pair(round) }
}

/// Pairs everyone with everyone. Each player has Black against every second opponent, which balances their sides.
fn round_robin(players: usize) -> Vec<Pairing> {
    // Neighbours first, so that everybody has a game after the first few have started.
    let pairs = (1..players).flat_map(|gap| (gap..players).map(move |lower| (lower - gap, lower)));
    let pairing = |(board, (higher, lower)): (usize, (usize, usize))| match (higher + lower) % 2 {
        1 => Pairing::new(1, board, higher, Some(lower)),
        _ => Pairing::new(1, board, lower, Some(higher)),
    };
    pairs.enumerate().map(pairing).collect()
}
