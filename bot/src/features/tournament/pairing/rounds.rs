//! From one round to the next, in any format.

use super::{Pairing, Scoresheet, knockout, round_robin, swiss};
use crate::domain::Format;

/// What a tournament needs now.
#[derive(Debug, PartialEq)]
pub enum Next {
    /// Games are still being played.
    Wait,
    /// A new round, or replays in this one.
    Pair(Vec<Pairing>),
    /// It is over.
    Finish,
}

/// How many rounds so many players get. Only a Swiss heeds what was `asked` for.
pub fn rounds_for(format: Format, players: usize, asked: Option<u32>) -> u32 {
    let to_find_a_winner = players.next_power_of_two().ilog2();
    match format {
        Format::RoundRobin => 1,
        Format::Knockout => to_find_a_winner,
        Format::Swiss => asked.unwrap_or(to_find_a_winner).min(players.next_multiple_of(2).saturating_sub(1) as u32),
    }
}

/// Pairing a large Swiss takes milliseconds, so this belongs in no transaction.
pub fn next(sheet: &Scoresheet) -> Next {
    let replays = if sheet.format == Format::Knockout { knockout::replays(sheet) } else { Vec::new() };
    if !replays.is_empty() {
        return Next::Pair(replays);
    } else if sheet.pairings.iter().any(|pairing| pairing.verdict.is_none()) {
        return Next::Wait;
    }
    let round = match sheet.format {
        _ if sheet.round() >= sheet.rounds => Vec::new(),
        Format::RoundRobin => round_robin::pair(sheet.size()),
        Format::Swiss => swiss::pair(sheet),
        Format::Knockout => knockout::pair(sheet),
    };
    if round.is_empty() { Next::Finish } else { Next::Pair(round) }
}
