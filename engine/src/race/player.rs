//! A player who avoids traps, and looks a number of decisions ahead.

use saisho_rules::cube::CubeMove;
use saisho_rules::race::{self, Card, Next};
use saisho_rules::saisho::Saisho;

/// The score of a win, which is greater than any gain in checks.
const WIN: i32 = 1000;

/// The cards that are not traps, or all the cards if every one is a trap.
fn safe_cards(game: &Saisho) -> Vec<Card> {
    let mut cards = race::cards(game, true);
    if cards.iter().any(|card| !card.is_trap) {
        cards.retain(|card| !card.is_trap);
    }
    cards
}

/// A card's score for the player who chooses it, looking `depth` decisions ahead. Both players' decisions count,
/// including this one.
fn score(card: &Card, depth: u16) -> i32 {
    let best_next = || {
        let cards = if depth > 1 { safe_cards(&card.after) } else { Vec::new() };
        cards.iter().map(|next| score(next, depth - 1)).max().unwrap_or(0)
    };
    let later = match card.next {
        Next::You => best_next(),
        Next::Opponent => -best_next(),
        Next::Win => WIN,
        Next::Loss => -WIN,
        Next::Draw => 0,
    };
    i32::from(card.gained) - i32::from(card.conceded) + later
}

/// The cards among which a player of this depth picks at random. At depth 0 that is every safe one.
pub(super) fn favourites(game: &Saisho, depth: u16) -> Vec<Card> {
    let rated = safe_cards(game).into_iter().map(|card| (if depth > 0 { score(&card, depth) } else { 0 }, card));
    let rated: Vec<(i32, Card)> = rated.collect();
    let best = rated.iter().map(|(score, _)| *score).max();
    rated.into_iter().filter(|(score, _)| Some(*score) == best).map(|(_, card)| card).collect()
}

/// The moves that look best when looking `depth` decisions ahead. Both players' decisions count, including this one.
pub(crate) fn best_moves(game: &Saisho, depth: u16) -> Vec<CubeMove> {
    favourites(game, depth).into_iter().map(|card| card.chosen).collect()
}
