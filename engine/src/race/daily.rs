//! The daily race: one opening a day, played as White against a computer that always answers in the same way.
//!
//! ```
//! use saisho_engine::race::daily;
//!
//! let mut game = daily::opening(20_818).game(false).unwrap();
//! let best = daily::best_lead(&game);
//! while let Some(chosen) = daily::best_move(&game) {
//!     daily::play(&mut game, chosen)?;
//! }
//! assert_eq!(daily::lead(&game), best);
//! # Ok::<(), saisho_rules::MoveError>(())
//! ```

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use saisho_rules::race::{self, Card};
use saisho_rules::saisho::{Position, Saisho};
use saisho_rules::{Game, Move, MoveError, Outcome, Reason, Side, State};

use super::player::favourites;
use super::{Opening, openings, read_openings};

/// The player's side. The computer has the other.
pub const PLAYER: Side = Side::White;

/// The least that the best play must win a daily race by.
const LEAST_BEST_LEAD: i32 = 2;
const SEED: u64 = 2019;

/// What a decision did to the best lead that was still possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// It kept that lead.
    Nothing,
    /// It cost one check.
    OneCheck,
    /// It cost more, or left no way to avoid checkmate.
    More,
}

/// The opening of a day, counted from 1970. None comes round again until all have been used.
pub fn opening(day: i64) -> Opening {
    static DAILY: LazyLock<Vec<Opening>> = LazyLock::new(|| read_openings(include_str!("daily.txt")));
    DAILY[day.rem_euclid(DAILY.len() as i64) as usize]
}

/// The computer's choice: the card with the best gain, and of equal ones the first that is offered.
fn computers_card(game: &Saisho) -> Option<Card> {
    favourites(game, 1).into_iter().next()
}

/// Plays the player's move, and then all that follows until they choose again or the race is over.
pub fn play(game: &mut Game, chosen: Move) -> Result<(), MoveError> {
    game.play(chosen)?;
    race::play_forced_moves(game);
    while let Some(card) = saisho(game).filter(|_| game.turn() != PLAYER).and_then(computers_card) {
        game.play(Move::Cube(card.chosen))?;
        race::play_forced_moves(game);
    }
    Ok(())
}

fn saisho(game: &Game) -> Option<&Saisho> {
    if let State::Saisho(state) = game.state() { Some(state) } else { None }
}

fn checks_ahead(game: &Saisho) -> i32 {
    i32::from(game.checks_given(PLAYER)) - i32::from(game.checks_given(PLAYER.opponent()))
}

fn lead_in(game: &Saisho) -> Option<i32> {
    let is_mated =
        matches!(game.outcome(), Some(Outcome::Win(winner, reason)) if winner != PLAYER && reason != Reason::Checks);
    (!is_mated).then(|| checks_ahead(game))
}

/// The player's checks less the computer's. `None` if the player has been checkmated or left with no move, which is
/// worse than any lead.
pub fn lead(game: &Game) -> Option<i32> {
    lead_in(saisho(game)?)
}

/// Searches every line against the computer.
struct Search {
    /// The cards that the player may choose among.
    choices: fn(&Saisho) -> Vec<Card>,
    /// The best lead from each position, move number and lead. The lead matters, since near the end the computer prefers
    /// a card that wins the race.
    known: HashMap<(Position, u16, i32), Option<i32>>,
    /// Whether some line ends with the computer losing before the checks are counted.
    has_early_win: bool,
}

impl Search {
    fn new(choices: fn(&Saisho) -> Vec<Card>) -> Self {
        Self { choices, known: HashMap::new(), has_early_win: false }
    }

    fn of_every_move() -> Self {
        Self::new(|game| race::cards(game, true))
    }

    fn best_lead(&mut self, game: &Saisho) -> Option<i32> {
        if let Some(outcome) = game.outcome() {
            self.has_early_win |= matches!(outcome, Outcome::Win(PLAYER, reason) if reason != Reason::Checks);
            return lead_in(game);
        }
        let key = (game.position(), game.moves_played(), checks_ahead(game));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let cards = match game.position().turn() {
            PLAYER => (self.choices)(game),
            _ => Vec::from_iter(computers_card(game)),
        };
        let best = cards.iter().map(|card| self.best_lead(&card.after)).max().flatten();
        self.known.insert(key, best);
        best
    }
}

/// The greatest [`lead`] that the player can still finish with, found exactly.
pub fn best_lead(game: &Game) -> Option<i32> {
    Search::of_every_move().best_lead(saisho(game)?)
}

/// A move of the player's that keeps the [`best_lead`]. `None` once the race is over.
pub fn best_move(game: &Game) -> Option<Move> {
    let mut search = Search::of_every_move();
    let cards = race::cards(saisho(game)?, true);
    cards.iter().min_by_key(|card| Reverse(search.best_lead(&card.after))).map(|card| Move::Cube(card.chosen))
}

/// What each of the player's decisions so far has cost.
pub fn costs(game: &Game) -> Vec<Cost> {
    let mut search = Search::of_every_move();
    let turns = race::turns(game);
    let decisions = (1..turns.len()).filter(|&at| turns[at].was_chosen && turns[at].mover == PLAYER);
    let cost = |at: usize| {
        let before = &turns[at - 1].after;
        let after = Card::of(before, turns[at].played, true).and_then(|card| search.best_lead(&card.after));
        match search.best_lead(before).zip(after).map(|(before, after)| before - after) {
            Some(0) => Cost::Nothing,
            Some(1) => Cost::OneCheck,
            _ => Cost::More,
        }
    };
    decisions.map(cost).collect()
}

/// Whether the best lead is worth having, and is missed by always taking the best gain, however ties are broken. An
/// opening on which the computer can be checkmated is left out, since a lead could not be compared with that.
fn suits_a_day(opening: &Opening) -> bool {
    let Some(start) = opening.start() else { return false };
    let mut search = Search::of_every_move();
    let best = search.best_lead(&start);
    let greedy = Search::new(|game| favourites(game, 1)).best_lead(&start);
    best >= Some(LEAST_BEST_LEAD) && greedy < best && !search.has_early_win
}

/// The openings that suit a daily race, in the order of their days.
#[doc(hidden)]
pub fn select_openings() -> Vec<Opening> {
    let mut selected: Vec<Opening> = openings().iter().copied().filter(suits_a_day).collect();
    selected.shuffle(&mut ChaCha8Rng::seed_from_u64(SEED));
    selected
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way to finish a race, by trying each move and remembering nothing.
    fn endings(game: &Game) -> Vec<Game> {
        if game.outcome().is_some() {
            return vec![game.clone()];
        }
        let after = |chosen| {
            let mut next = game.clone();
            play(&mut next, chosen).unwrap();
            endings(&next)
        };
        game.legal_moves().into_iter().flat_map(after).collect()
    }

    #[test]
    fn the_days_have_the_openings_that_the_program_selects() {
        let selected = select_openings();
        assert!(selected.len() > 365);
        assert!((0..).zip(selected.iter().chain(&selected)).all(|(day, selected)| opening(day) == *selected));
    }

    #[test]
    fn on_every_day_the_best_moves_reach_the_best_lead_and_cost_nothing() {
        for opening in select_openings() {
            let mut game = opening.game(false).unwrap();
            let best = best_lead(&game);
            while let Some(chosen) = best_move(&game) {
                play(&mut game, chosen).unwrap();
            }
            assert_eq!(lead(&game), best, "{opening}");
            assert!(costs(&game).iter().all(|cost| *cost == Cost::Nothing), "{opening}");
        }
    }

    #[test]
    fn the_best_lead_and_the_costs_agree_with_trying_every_line() {
        let mut kinds_of_cost = Vec::new();
        for day in 0..25 {
            let start = opening(day).game(false).unwrap();
            let all = endings(&start);
            let best_after = |moves: &[Move]| all.iter().filter(|end| end.moves().starts_with(moves)).map(lead).max();
            assert_eq!(best_after(&[]), Some(best_lead(&start)));
            assert!(best_lead(&start) >= Some(2));
            for end in all.iter().step_by(all.len() / 20 + 1) {
                let turns = race::turns(end);
                let decisions = (0..turns.len()).filter(|&at| turns[at].was_chosen && turns[at].mover == PLAYER);
                for (at, cost) in decisions.zip(costs(end)) {
                    let [before, after] = [at, at + 1].map(|length| best_after(&end.moves()[..length]).flatten());
                    assert_eq!(cost == Cost::Nothing, after.is_some() && after == before);
                    assert_eq!(cost == Cost::OneCheck, after.is_some_and(|after| Some(after + 1) == before));
                    kinds_of_cost.push(cost);
                }
            }
        }
        assert!([Cost::Nothing, Cost::OneCheck, Cost::More].iter().all(|cost| kinds_of_cost.contains(cost)));
    }
}
