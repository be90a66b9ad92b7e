//! Solves mating problems, in which every move of the attacker gives check, by depth-first proof-number search.

use std::collections::HashMap;

use saisho_rules::shogi::{Position, ShogiMove};

use super::limits::Budget;

const MOST_PLIES: usize = 127;
const NEVER: u32 = u32::MAX / 4;
/// What a known position costs in memory, with the slack of a growing hash map.
const BYTES_A_POSITION: usize = 80;

/// The answer to a mating problem.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Solution {
    /// A forced mate, not always the shortest.
    Mate(Vec<ShogiMove>),
    NoMate,
    /// Time or memory ran out.
    Unknown,
}

/// How many positions must still be settled to show that the mover wins, or loses.
#[derive(Clone, Copy)]
struct Proof {
    to_win: u32,
    to_lose: u32,
    /// Once it is settled, the plies to the end.
    plies: u16,
}

const UNTRIED: Proof = Proof { to_win: 1, to_lose: 1, plies: 0 };
const WON: Proof = Proof { to_win: 0, to_lose: NEVER, plies: 0 };

struct Solver<'a> {
    budget: Budget<'a>,
    /// By [`entry`].
    known: HashMap<u64, Proof>,
    capacity: usize,
    path: Vec<u64>,
    was_cut_short: bool,
}

/// With the ply in the key, no position can depend on itself.
fn entry(key: u64, ply: usize) -> u64 {
    key.wrapping_add(ply as u64)
}

/// Whether the player to move can mate by checks alone.
pub(super) fn solve(position: &Position, budget: Budget<'_>, megabytes: usize) -> Solution {
    let capacity = (megabytes << 20) / BYTES_A_POSITION;
    let mut solver = Solver { budget, known: HashMap::new(), capacity, path: Vec::new(), was_cut_short: false };
    solver.budget.has_answer = true;
    match solver.prove(position, NEVER, NEVER) {
        Proof { to_win: 0, .. } => Solution::Mate(solver.line(*position)),
        Proof { to_lose: 0, .. } if !solver.was_cut_short => Solution::NoMate,
        _ => Solution::Unknown,
    }
}

/// The attacker's checks or the defender's replies, with the keys that they lead to.
fn options(position: &Position, ply: usize) -> Vec<(ShogiMove, u64)> {
    let mut options = Vec::new();
    position.for_each_move(|found| {
        let next = position.after_legal(found);
        if ply % 2 == 1 || next.in_check() {
            options.push((found, next.key()));
        }
    });
    options
}

impl Solver<'_> {
    /// Works on a position until one of its numbers reaches its limit.
    fn prove(&mut self, position: &Position, win_limit: u32, lose_limit: u32) -> Proof {
        let ply = self.path.len();
        let options = options(position, ply);
        self.was_cut_short |= ply >= MOST_PLIES && !options.is_empty();
        // A check that repeats a position gets nowhere.
        let defender_holds =
            ply % 2 == 1 && !options.is_empty() && (ply >= MOST_PLIES || self.path.contains(&position.key()));
        self.path.push(position.key());
        let proof = loop {
            let (proof, easiest, next_easiest) = self.combine(&options, ply);
            if defender_holds {
                break WON;
            }
            let must_stop = self.budget.spend_node() || self.known.len() >= self.capacity;
            if proof.to_win >= win_limit || proof.to_lose >= lose_limit || must_stop {
                break proof;
            }
            let (chosen, key) = options[easiest];
            let its_win_limit = lose_limit - proof.to_lose + self.look_up(key, ply + 1).to_win;
            // Staying a quarter longer than it is the easiest saves going back and forth.
            let its_lose_limit = win_limit.min(next_easiest + next_easiest / 4 + 1);
            self.prove(&position.after_legal(chosen), its_win_limit, its_lose_limit);
        };
        self.path.pop();
        self.known.insert(entry(position.key(), ply), proof);
        proof
    }

    fn look_up(&self, key: u64, ply: usize) -> Proof {
        self.known.get(&entry(key, ply)).copied().unwrap_or(UNTRIED)
    }

    /// A position's numbers, the option that is nearest to a win, and how near the next one is.
    fn combine(&self, options: &[(ShogiMove, u64)], ply: usize) -> (Proof, usize, u32) {
        let (mut proof, mut easiest, mut next_easiest) = (Proof { to_win: NEVER, to_lose: 0, plies: 0 }, 0, NEVER);
        for (index, &(_, key)) in options.iter().enumerate() {
            let reply = self.look_up(key, ply + 1);
            proof.to_lose = (proof.to_lose + reply.to_win).min(NEVER - 1);
            proof.plies = proof.plies.max(reply.plies + 1);
            next_easiest = next_easiest.min(reply.to_lose.max(proof.to_win));
            if reply.to_lose == 0 {
                return (Proof { plies: reply.plies + 1, ..WON }, index, NEVER);
            } else if reply.to_lose < proof.to_win {
                (proof.to_win, easiest) = (reply.to_lose, index);
            }
        }
        (proof, easiest, next_easiest)
    }

    /// The quickest proven check against the longest defence, move by move.
    fn line(&self, mut position: Position) -> Vec<ShogiMove> {
        let mut line = Vec::new();
        loop {
            let ply = line.len();
            let replies = options(&position, ply).into_iter().map(|(chosen, key)| (chosen, self.look_up(key, ply + 1)));
            let best = match ply % 2 {
                0 => replies.filter(|(_, reply)| reply.to_lose == 0).min_by_key(|(_, reply)| reply.plies),
                _ => replies.max_by_key(|(_, reply)| reply.plies),
            };
            let Some((chosen, _)) = best else { return line };
            line.push(chosen);
            position = position.after_legal(chosen);
        }
    }
}
