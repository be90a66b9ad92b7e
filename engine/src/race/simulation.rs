//! Races between simulated players.

use std::collections::HashMap;
use std::ops::AddAssign;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use saisho_rules::race::{self, Card};
use saisho_rules::saisho::{Position, Saisho};
use saisho_rules::{Outcome, Reason, Side};

use super::Opening;
use super::player::favourites;

/// A player with no more decisions than this has hardly played.
const FEW_DECISIONS: u32 = 2;

/// Totals over a set of simulated races.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The races played.
    pub games: u32,
    /// Black's and White's wins, of any kind.
    pub wins: [u32; 2],
    /// The races that were won on the count of checks.
    pub check_wins: u32,
    /// Black's and White's decisions, in all the races.
    pub decisions: [u32; 2],
    /// The decisions whose cards all showed the same gain and the same next player.
    pub blind_decisions: u32,
    /// The races in which a player had two decisions or fewer.
    pub one_sided: u32,
}

impl Tally {
    /// `count` as an average for each race.
    pub fn per_game(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.games)
    }

    /// Black's share of wins minus White's.
    pub fn black_edge(&self) -> f64 {
        self.per_game(self.wins[0]) - self.per_game(self.wins[1])
    }

    /// The share of decisions that are [blind](Self::blind_decisions).
    pub fn blind_share(&self) -> f64 {
        f64::from(self.blind_decisions) / f64::from(self.decisions[0] + self.decisions[1])
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        self.check_wins += other.check_wins;
        self.decisions = [0, 1].map(|side| self.decisions[side] + other.decisions[side]);
        self.blind_decisions += other.blind_decisions;
        self.one_sided += other.one_sided;
    }
}

/// The cards that a simulated player prefers in one position, and whether all the safe cards there look the same.
struct Decision {
    favourites: Vec<Card>,
    is_blind: bool,
}

impl Decision {
    fn at(game: &Saisho, depth: u16) -> Self {
        let mut cards = race::cards(game, true);
        cards.retain(|card| !card.is_trap);
        let look_of = |card: &Card| (i32::from(card.gained) - i32::from(card.conceded), card.next);
        Self {
            favourites: favourites(game, depth),
            is_blind: cards.iter().all(|card| look_of(card) == look_of(&cards[0])),
        }
    }
}

/// Plays `games` races from each opening, between a Black and a White of these `depths`.
///
/// A player avoids traps unless every move is one. Among the rest, depth 0 picks at random. Depth N looks N decisions
/// ahead, either player's, prefers a win and then the best gain in checks, and breaks ties at random.
pub fn simulate(openings: &[Opening], depths: [u16; 2], games: u32, seed: u64) -> Tally {
    let mut tally = Tally::default();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for start in openings.iter().filter_map(|opening| opening.start()) {
        let mut known: HashMap<(Position, u16, [u16; 2]), Decision> = HashMap::new();
        for _ in 0..games {
            let mut game = start.clone();
            let mut race = Tally { games: 1, ..Tally::default() };
            loop {
                let mover = game.position().turn().index();
                let key = (game.position(), game.moves_played(), Side::BOTH.map(|side| game.checks_given(side)));
                let decision = known.entry(key).or_insert_with(|| Decision::at(&game, depths[mover]));
                let Some(card) = decision.favourites.choose(&mut rng) else { break };
                race.decisions[mover] += 1;
                race.blind_decisions += u32::from(decision.is_blind);
                game = card.after.clone();
            }
            let outcome = game.outcome();
            race.wins = Side::BOTH.map(|side| u32::from(outcome.and_then(Outcome::winner) == Some(side)));
            race.check_wins = matches!(outcome, Some(Outcome::Win(_, Reason::Checks))).into();
            race.one_sided = race.decisions.iter().any(|&decisions| decisions <= FEW_DECISIONS).into();
            tally += race;
        }
    }
    tally
}
