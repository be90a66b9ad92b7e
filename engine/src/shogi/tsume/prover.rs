//! Depth-first proof-number search for a mate within so many plies. With an odd number left, the attacker is to move.

use saisho_rules::shogi::{Position, ShogiMove};

use super::checks::for_each_check;
use super::memory::Memory;
use super::proof::{Branch, Escape, Proof, ProofNumbers, Summary};
use crate::shogi::limits::Budget;

/// The longest mate that is looked for.
pub(super) const MAX_PLIES: u16 = 999;

pub(super) struct Prover<'a> {
    pub(super) budget: Budget<'a>,
    memory: Memory,
    /// The node count at which the current `ask` gives up and returns an open result.
    pause_at: u64,
    sees_repetition: bool,
}

impl<'a> Prover<'a> {
    pub(super) fn new(mut budget: Budget<'a>, bytes: usize) -> Self {
        budget.has_answer = true;
        Self { budget, memory: Memory::new(bytes), pause_at: 0, sees_repetition: false }
    }

    /// Searches up to `nodes` positions for a mate within `plies`. Also returns the move that the result depends on.
    pub(super) fn ask(&mut self, position: &Position, plies: u16, nodes: u64) -> (Proof, Option<ShogiMove>) {
        self.pause_at = self.budget.nodes.saturating_add(nodes);
        // Only the unbounded search needs to detect repetition. A smaller bound ends every cycle, and gives results
        // that hold on any path.
        self.sees_repetition = plies == MAX_PLIES;
        self.prove(position, plies, ProofNumbers::ENDLESS)
    }

    /// Works on a position until it is settled, or one of its numbers reaches its limit.
    fn prove(&mut self, position: &Position, left: u16, limits: ProofNumbers) -> (Proof, Option<ShogiMove>) {
        let ply = self.memory.enter(position.key());
        let nodes_before = self.budget.nodes;
        self.budget.spend_node();
        let mut branches = self.branches(position, left);
        let summarise = if left % 2 == 1 { Summary::of_checks } else { Summary::of_replies };
        loop {
            let Summary { proof, best, runner_up } = summarise(&branches, ply);
            let may_go_on = !self.budget.is_spent && self.budget.nodes < self.pause_at;
            match (proof, branches.get(best)) {
                (Proof::Open(ours), Some(&Branch { chosen, proof: Proof::Open(theirs) }))
                    if may_go_on && ours.to_win < limits.to_win && ours.to_lose < limits.to_lose =>
                {
                    let its_limits = ProofNumbers {
                        to_win: (limits.to_lose - ours.to_lose).saturating_add(theirs.to_win),
                        // Stay in this branch until it is a quarter worse than the second best, to avoid switching back
                        // and forth.
                        to_lose: limits.to_win.min(runner_up.saturating_add(runner_up / 4 + 1)),
                    };
                    branches[best].proof = self.prove(&position.after_legal(chosen), left - 1, its_limits).0;
                }
                (_, branch) => {
                    self.memory.leave(left, proof, self.budget.nodes - nodes_before);
                    return (proof, branch.map(|branch| branch.chosen));
                }
            }
        }
    }

    fn branches(&self, position: &Position, left: u16) -> Vec<Branch> {
        let mut branches = Vec::new();
        let recall = |next: &Position| self.memory.recall(next.key(), left - 1, self.sees_repetition);
        if left % 2 == 1 {
            for_each_check(position, |chosen, next| {
                let known = if left == 1 { None } else { recall(next) };
                branches.push(Branch { chosen, proof: known.unwrap_or_else(|| initial_proof(next, left - 1)) });
            });
        } else {
            position.for_each_move(|chosen| {
                let untried = Proof::Open(ProofNumbers { to_win: 1, to_lose: 1 });
                branches.push(Branch { chosen, proof: recall(&position.after_legal(chosen)).unwrap_or(untried) });
            });
        }
        branches
    }
}

/// The initial result for a position after a check. A check that leaves fewer replies is tried sooner, and all drops
/// count as one reply.
fn initial_proof(checked: &Position, left: u16) -> Proof {
    if left == 0 {
        return if checked.has_move() { Proof::Escape(Escape { plies: 0, repeats: None }) } else { Proof::Mate(0) };
    }
    let (mut moves, mut drops) = (0, 0);
    checked.for_each_move(|reply| match reply {
        ShogiMove::Drop { .. } => drops = 1,
        _ => moves += 1,
    });
    if moves + drops == 0 { Proof::Mate(0) } else { Proof::Open(ProofNumbers { to_win: 1, to_lose: moves + drops }) }
}
