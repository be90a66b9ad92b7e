//! Depth-first proof-number search for a mate within so many plies.

use saisho_rules::shogi::{Position, ShogiMove};

use super::memory::Memory;
use super::node::{Node, Step, Turn};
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
    pub(super) fn ask(&mut self, node: &Node, plies: u16, nodes: u64) -> (Proof, Option<Step>) {
        self.pause_at = self.budget.nodes.saturating_add(nodes);
        // Only the unbounded search needs to detect repetition. A smaller bound ends every cycle, and gives results
        // that hold on any path.
        self.sees_repetition = plies == MAX_PLIES;
        self.prove(node, plies, ProofNumbers::ENDLESS)
    }

    /// Works on a position until it is settled, or one of its numbers reaches its limit.
    fn prove(&mut self, node: &Node, left: u16, limits: ProofNumbers) -> (Proof, Option<Step>) {
        let ply = self.memory.enter(node.key());
        let nodes_before = self.budget.nodes;
        self.budget.spend_node();
        let mut branches = self.branches(node, left);
        let summarise = if node.turn == Turn::Defender { Summary::of_replies } else { Summary::of_checks };
        loop {
            let Summary { proof, best, runner_up } = summarise(&branches, ply);
            let may_go_on = !self.budget.is_spent && self.budget.nodes < self.pause_at;
            match (proof, branches.get(best)) {
                (Proof::Open(ours), Some(&Branch { step, proof: Proof::Open(theirs) }))
                    if may_go_on && ours.to_win < limits.to_win && ours.to_lose < limits.to_lose =>
                {
                    let its_limits = ProofNumbers {
                        to_win: (limits.to_lose - ours.to_lose).saturating_add(theirs.to_win),
                        // Stay in this branch until it is a quarter worse than the second best, to avoid switching back
                        // and forth.
                        to_lose: limits.to_win.min(runner_up.saturating_add(runner_up / 4 + 1)),
                    };
                    branches[best].proof =
                        self.prove(&node.after(step), left - step.plies, its_limits).0.plus(step.plies);
                }
                (_, branch) => {
                    self.memory.leave(left, proof, self.budget.nodes - nodes_before);
                    return (proof, branch.map(|branch| branch.step));
                }
            }
        }
    }

    fn branches(&self, node: &Node, left: u16) -> Vec<Branch> {
        let mut branches = Vec::new();
        node.for_each_step(|step, next| {
            let proof = match left.checked_sub(step.plies) {
                Some(left) => self.known_or_initial(next, left).plus(step.plies),
                None => Proof::Escape(Escape { plies: left, repeats: None }),
            };
            branches.push(Branch { step, proof });
        });
        branches
    }

    fn known_or_initial(&self, node: &Node, left: u16) -> Proof {
        let known = || self.memory.recall(node.key(), left, self.sees_repetition);
        match node.turn {
            // At the last ply, a look at the replies is quicker than one in the tables.
            Turn::Defender if left == 0 => match initial_proof(&node.position, left) {
                open @ Proof::Open(_) => known().unwrap_or(open),
                settled => settled,
            },
            Turn::Defender => known().unwrap_or_else(|| initial_proof(&node.position, left)),
            _ => known().unwrap_or(Proof::Open(ProofNumbers { to_win: 1, to_lose: 1 })),
        }
    }
}

/// The initial result for a position after a check. A check that leaves fewer replies is tried sooner, and all drops
/// count as one reply.
fn initial_proof(checked: &Position, left: u16) -> Proof {
    let (mut moves, mut drops) = (0, 0);
    checked.for_each_move(|reply| match reply {
        ShogiMove::Drop { .. } => drops = 1,
        _ => moves += 1,
    });
    match (moves, drops) {
        (0, 0) => Proof::Mate(0),
        (1.., _) if left == 0 => Proof::Escape(Escape { plies: 0, repeats: None }),
        _ => Proof::Open(ProofNumbers { to_win: 1, to_lose: moves + drops }),
    }
}
