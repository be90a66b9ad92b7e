//! Races between simulated players, who avoid traps and see only so far.

use std::collections::HashMap;
use std::ops::AddAssign;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use saisho_rules::cube::CubeMove;
use saisho_rules::saisho::{Position, Saisho};
use saisho_rules::{Outcome, Reason, Side, race};

use super::Opening;

/// More than any gain in checks.
const MATE: i32 = 1000;
/// A race that is over by this move was no contest.
const EARLY: u16 = 6;

/// This many forced moves in a row leave the players watching.
const LONG_RUN: u32 = 7;

/// How some simulated races went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The races played.
    pub games: u32,
    /// Black's and White's wins, of any kind.
    pub wins: [u32; 2],
    /// The races that were won on the count.
    pub check_wins: u32,
    /// The races that were over by move 6.
    pub over_early: u32,
    /// The moves, in all the races, that had more than one legal choice.
    pub choices: u32,
    /// The runs of seven or more forced moves.
    pub long_runs: u32,
}

impl Tally {
    /// `count` as an average for each race.
    pub fn per_game(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.games)
    }

    /// Black's share of wins, less White's.
    pub fn black_edge(&self) -> f64 {
        self.per_game(self.wins[0]) - self.per_game(self.wins[1])
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins = [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]];
        self.check_wins += other.check_wins;
        self.over_early += other.over_early;
        self.choices += other.choices;
        self.long_runs += other.long_runs;
    }
}

/// What a move is worth to a mover who sees `sight` moves, this one included: a mate, or else the lead in checks.
fn merit(game: &Saisho, cube_move: CubeMove, sight: u16) -> i32 {
    let (mover, mut next) = (game.position().turn(), game.clone());
    if next.play(cube_move).is_err() {
        return -MATE;
    }
    if let Some(Outcome::Win(_, Reason::Checkmate | Reason::NoMove)) = next.outcome() {
        return MATE;
    }
    let replies = if sight > 1 { next.legal_moves() } else { Vec::new() };
    let lead = i32::from(next.checks_given(mover)) - i32::from(next.checks_given(mover.opponent()));
    replies.into_iter().map(|reply| -merit(&next, reply, sight - 1)).min().unwrap_or(lead)
}

/// The moves among which a player of this sight picks at random.
fn favourites(game: &Saisho, sight: u16) -> Vec<CubeMove> {
    let mut moves = game.legal_moves();
    if moves.iter().any(|&legal| !race::is_trap(game, legal)) {
        moves.retain(|&legal| !race::is_trap(game, legal));
    }
    if sight > 0 {
        let best = moves.iter().map(|&legal| merit(game, legal, sight)).max();
        moves.retain(|&legal| Some(merit(game, legal, sight)) == best);
    }
    moves
}

/// Plays `games` races from each opening, between a Black and a White of these `sights`.
///
/// A player avoids traps unless every move is one. Among the rest, sight 0 picks at random. Sight N looks N moves
/// ahead, its own included, prefers a mate and then the larger gain in checks, and breaks ties at random.
pub fn simulate(openings: &[Opening], sights: [u16; 2], games: u32, seed: u64) -> Tally {
    let (mut tally, mut chance) = (Tally::default(), ChaCha8Rng::seed_from_u64(seed));
    for opening in openings {
        let Ok(mut start) = Saisho::new(opening.cube, race::LENGTH) else { continue };
        if start.play(opening.drop).is_err() {
            continue;
        }
        // What a player likes does not depend on the score so far, so it is worked out once.
        let mut known: HashMap<(Position, u16), (bool, Vec<CubeMove>)> = HashMap::new();
        for _ in 0..games {
            let (mut game, mut forced) = (start.clone(), 0);
            loop {
                let sight = sights[game.position().turn().index()];
                let (has_choice, moves) = known
                    .entry((game.position(), game.moves_played()))
                    .or_insert_with(|| (game.legal_moves().len() > 1, favourites(&game, sight)));
                tally.choices += u32::from(*has_choice);
                if moves.choose(&mut chance).is_none_or(|&chosen| game.play(chosen).is_err()) {
                    break;
                }
                forced = if *has_choice { 0 } else { forced + 1 };
                tally.long_runs += u32::from(forced == LONG_RUN);
            }
            tally += result_of(&game);
        }
    }
    tally
}

fn result_of(game: &Saisho) -> Tally {
    let outcome = game.outcome();
    Tally {
        games: 1,
        wins: Side::BOTH.map(|side| u32::from(outcome.and_then(Outcome::winner) == Some(side))),
        check_wins: matches!(outcome, Some(Outcome::Win(_, Reason::Checks))).into(),
        over_early: (game.moves_played() <= EARLY).into(),
        ..Tally::default()
    }
}
