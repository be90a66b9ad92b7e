//! Solves mating problems, in which every move of the attacker gives check.

mod checks;
mod futile;
mod intended;
mod line;
mod memory;
mod node;
mod proof;
mod prover;
mod table;

use saisho_rules::shogi::{Position, ShogiMove};

pub(crate) use self::futile::captures_without_gain;
use self::line::LineReader;
use self::node::{Node, Turn};
use self::proof::{Escape, FOREVER, Proof};
use self::prover::{MAX_PLIES, Prover};
use super::limits::{Budget, Limits, Signals};
use crate::prospect::TABLE_MEGABYTES;

/// Every length up to this is ruled out before a longer mate is given, if the limits allow.
const SURELY_SHORTEST: u16 = 11;
/// The work that goes into shortening a longer mate, so that a search with no limit still ends.
const SHORTENING_NODES: u64 = 2_000_000;
const FIRST_TURN_NODES: u64 = 2_000;

/// A forced mate, and what its length leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The moves of both players.
    pub line: Vec<ShogiMove>,
    /// The defender could drop a piece in the way somewhere, which does not lengthen the mate as composers count it.
    pub passes_over_drops: bool,
    /// Another defence lasts two plies longer, and leaves the attacker with a piece over.
    pub has_longer_variation: bool,
}

/// The answer to a mating problem.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Solution {
    Mate(Mate),
    /// It is proved that there is no mate of any length.
    NoMate,
    /// A limit was reached.
    Unknown,
}

impl Solution {
    fn into_mate(self) -> Option<Mate> {
        if let Self::Mate(mate) = self { Some(mate) } else { None }
    }
}

/// A forced mate by checks alone for the player to move, or `None` if there is none or the limits came first.
///
/// A mate of up to 11 plies is the shortest, against the longest defence, unless the limits end the search between
/// finding it and showing that. A longer one is shortened as far as a few seconds' work allows. It takes 8 MB,
/// which it frees.
///
/// It counts as composers do: a drop is no defence if taking it mates just the same, without using the piece that was
/// taken. So after the line's last move, such drops may still be legal. If the attacker has no king and the defender
/// has all the spare pieces, a line that leaves no piece over is preferred, even to one that is two plies longer.
///
/// ```
/// use saisho_engine::shogi::{Limits, shortest_mate};
/// use saisho_rules::shogi::{Shogi, Variant};
///
/// let problem = Shogi::problem(Variant::Standard, "4k4/9/4P4/9/9/9/9/9/9 b G").unwrap();
/// assert_eq!(shortest_mate(problem.position(), Limits::nodes(1_000)).unwrap()[0].to_string(), "G*5b");
/// ```
pub fn shortest_mate(position: &Position, limits: Limits) -> Option<Vec<ShogiMove>> {
    best_attack(position, limits).map(|mate| mate.line)
}

/// As [`shortest_mate`], and says what the count leaves out.
pub fn best_attack(position: &Position, limits: Limits) -> Option<Mate> {
    solve(position, Budget::new(limits, &Signals::default()), TABLE_MEGABYTES).into_mate()
}

/// As [`best_attack`], for a player who is in check and is to be mated. It has no moves if only futile drops are left.
pub fn longest_defence(position: &Position, limits: Limits) -> Option<Mate> {
    let root = position.in_check().then_some(Node { position: *position, turn: Turn::Defender })?;
    solve_from(root, Budget::new(limits, &Signals::default()), TABLE_MEGABYTES).into_mate()
}

/// As [`shortest_mate`], in tables of `megabytes` at most.
pub(super) fn solve(position: &Position, budget: Budget<'_>, megabytes: usize) -> Solution {
    solve_from(Node { position: *position, turn: Turn::Attacker }, budget, megabytes)
}

fn solve_from(root: Node, budget: Budget<'_>, megabytes: usize) -> Solution {
    // Use a smaller table for a short search, since clearing a large one would take all its time.
    let usable = usize::try_from(budget.limits.time.as_millis() / 10).unwrap_or(usize::MAX).max(1);
    let prover = Prover::new(budget, megabytes.min(usable) << 20);
    Solver { prover, root: &root, min_plies: u16::from(root.turn == Turn::Attacker) }.solve()
}

struct Solver<'a> {
    prover: Prover<'a>,
    root: &'a Node,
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
        self.shorten(plies).map_or(Solution::Unknown, |line| Solution::Mate(self.as_intended(line)))
    }

    /// Gives a composed problem the line that its composer means, if the shortest mate leaves a piece over.
    fn as_intended(&mut self, shortest: Vec<ShogiMove>) -> Mate {
        let position = &self.root.position;
        let plies = self.min_plies;
        let may_differ = self.root.turn == Turn::Attacker
            && intended::is_composed(position)
            && intended::leaves_a_piece_over(position, &shortest);
        let mut slacks = [0, 2].into_iter().filter(|slack| may_differ && plies > *slack);
        let found =
            slacks.find_map(|slack| Some((intended::line(&mut self.prover, position, plies - slack, slack)?, slack)));
        let (line, slack) = found.unwrap_or((shortest, 0));
        Mate { passes_over_drops: futile::passes_over_drops(position, &line), has_longer_variation: slack > 0, line }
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

    /// The moves of a proven mate within `plies`. If the limits leave no time to find the longest defence, any will do.
    fn line(&mut self, plies: u16) -> Option<Vec<ShogiMove>> {
        let Node { position, turn } = self.root;
        let mut read = |is_shortest| {
            let mut reader = LineReader { prover: &mut self.prover, is_shortest };
            if *turn == Turn::Defender { reader.defence(position, plies) } else { reader.attack(position, plies) }
        };
        (plies <= self.min_plies).then(|| read(true)).flatten().or_else(|| read(false))
    }
}
