//! Solves mating problems, in which every move of the attacker gives check.

mod checks;
mod memory;
mod proof;
mod prover;
mod table;

use saisho_rules::shogi::{Position, ShogiMove};

use self::proof::{Escape, FOREVER, Proof};
use self::prover::{MAX_PLIES, Prover};
use super::limits::{Budget, Limits, Signals};
use crate::prospect::TABLE_MEGABYTES;

/// Every length up to this is ruled out before a longer mate is given, if the limits allow.
const SURELY_SHORTEST: u16 = 11;
/// The work that goes into shortening a longer mate, so that a search with no limit still ends.
const SHORTENING_NODES: u64 = 2_000_000;
const FIRST_TURN_NODES: u64 = 2_000;

/// The answer to a mating problem.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Solution {
    Mate(Vec<ShogiMove>),
    /// It is proved that there is no mate of any length.
    NoMate,
    /// A limit was reached.
    Unknown,
}

/// A forced mate by checks alone for the player to move, or `None` if there is none or the limits came first.
///
/// A mate of up to 11 plies is the shortest, against the longest defence, unless the limits end the search between
/// finding it and showing that. A longer one is shortened as far as a few seconds' work allows. Every legal reply
/// counts, even a drop that only delays the mate. It takes 8 MB, which it frees.
///
/// ```
/// use saisho_engine::shogi::{Limits, shortest_mate};
/// use saisho_rules::shogi::{Shogi, Variant};
///
/// let problem = Shogi::problem(Variant::Standard, "4k4/9/4P4/9/9/9/9/9/9 b G").unwrap();
/// assert_eq!(shortest_mate(problem.position(), Limits::nodes(1_000)).unwrap()[0].to_string(), "G*5b");
/// ```
pub fn shortest_mate(position: &Position, limits: Limits) -> Option<Vec<ShogiMove>> {
    match solve(position, Budget::new(limits, &Signals::default()), TABLE_MEGABYTES) {
        Solution::Mate(line) => Some(line),
        Solution::NoMate | Solution::Unknown => None,
    }
}

/// As [`shortest_mate`], in tables of `megabytes` at most.
pub(super) fn solve(position: &Position, budget: Budget<'_>, megabytes: usize) -> Solution {
    // Use a smaller table for a short search, since clearing a large one would take all its time.
    let usable = usize::try_from(budget.limits.time.as_millis() / 10).unwrap_or(usize::MAX).max(1);
    let prover = Prover::new(budget, megabytes.min(usable) << 20);
    Solver { prover, root: position, min_plies: 1 }.solve()
}

struct Solver<'a> {
    prover: Prover<'a>,
    root: &'a Position,
    /// A proved lower bound on the mate's length.
    min_plies: u16,
}

impl Solver<'_> {
    /// Alternates two searches with growing budgets. The unbounded search can overlook a short mate for a long time,
    /// and the length-by-length search never reaches a long one.
    fn solve(&mut self) -> Solution {
        let mut nodes = FIRST_TURN_NODES;
        let plies = loop {
            if let Some(plies) = self.try_each_length(SURELY_SHORTEST, nodes) {
                break plies;
            }
            match self.prover.ask(self.root, MAX_PLIES, nodes).0 {
                Proof::Mate(plies) => break plies,
                Proof::Escape(Escape { plies: FOREVER, .. }) => return Solution::NoMate,
                Proof::Open(_) if !self.prover.budget.is_spent => nodes = nodes.saturating_mul(2),
                _ => return Solution::Unknown,
            }
        };
        self.shorten(plies).map_or(Solution::Unknown, Solution::Mate)
    }

    /// Rules out one length after another, up to `most`, and gives the first that has a mate.
    fn try_each_length(&mut self, most: u16, nodes: u64) -> Option<u16> {
        while self.min_plies <= most {
            match self.prover.ask(self.root, self.min_plies, nodes).0 {
                Proof::Mate(plies) => return Some(plies),
                Proof::Escape(_) => self.min_plies += 2,
                Proof::Open(_) => break,
            }
        }
        None
    }

    /// Looks for shorter mates than `plies`, and returns the shortest line found. Each line is extracted as soon as it
    /// is proved, since the next search may hit the limits.
    fn shorten(&mut self, mut plies: u16) -> Option<Vec<ShogiMove>> {
        let mut line = self.line(plies)?;
        if plies <= self.min_plies {
            return Some(line);
        }
        plies = self.try_each_length(SURELY_SHORTEST.min(plies - 2), u64::MAX).unwrap_or(plies);
        let last_node = self.prover.budget.nodes + SHORTENING_NODES;
        while plies > self.min_plies {
            match self.prover.ask(self.root, plies - 2, last_node.saturating_sub(self.prover.budget.nodes)).0 {
                Proof::Mate(fewer) => (plies, line) = (fewer, self.line(fewer).unwrap_or(line)),
                Proof::Escape(_) => self.min_plies = plies,
                Proof::Open(_) => return Some(line),
            }
        }
        Some(self.line(plies).unwrap_or(line))
    }

    /// The moves of a proven mate within `left` plies. What the tables have forgotten is proved again.
    fn line(&mut self, mut left: u16) -> Option<Vec<ShogiMove>> {
        let is_shortest = left <= self.min_plies;
        let mut position = *self.root;
        let mut line = Vec::new();
        while left > 0 {
            // The longest defence is the one that escapes every shorter mate.
            let wants_escape = is_shortest && left.is_multiple_of(2) && left > 2;
            let (proof, chosen) = self.prover.ask(&position, if wants_escape { left - 2 } else { left }, u64::MAX);
            left = match proof {
                Proof::Mate(plies) => plies.checked_sub(1)?,
                Proof::Escape(_) if wants_escape => left - 1,
                _ => return None,
            };
            line.push(chosen?);
            position = position.after_legal(chosen?);
        }
        Some(line)
    }
}
