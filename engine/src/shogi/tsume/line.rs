//! Reads the moves of a proven mate out of the prover. What its tables have forgotten is proved again.

use saisho_rules::shogi::{Position, ShogiMove};

use super::node::{Node, Step, Turn};
use super::proof::Proof;
use super::prover::Prover;

/// The work that goes into tidying a line that is not known to be the shortest, at each move.
const TIDYING_NODES: u64 = 2_000;

pub(super) struct LineReader<'p, 'a> {
    pub(super) prover: &'p mut Prover<'a>,
    /// Whether the mate is known to take all the plies that are left. Each reply is then a longest defence.
    pub(super) is_shortest: bool,
}

impl LineReader<'_, '_> {
    /// The length of a mate within `left` plies, and its first step.
    fn mate(&mut self, node: &Node, left: u16, nodes: u64) -> Option<(u16, Option<Step>)> {
        let (Proof::Mate(plies), step) = self.prover.ask(node, left, nodes) else { return None };
        Some((plies, step))
    }

    fn tidying_nodes(&self) -> u64 {
        if self.is_shortest { u64::MAX } else { TIDYING_NODES }
    }

    fn starting_with(&mut self, position: &Position, check: ShogiMove, left: u16) -> Option<Vec<ShogiMove>> {
        Some([vec![check], self.defence(&position.after_legal(check), left)?].concat())
    }

    /// A player promotes, unless that spoils the mate.
    fn promoting_if_possible(&mut self, position: &Position, check: ShogiMove, left: u16) -> ShogiMove {
        let ShogiMove::Board { from, to, promote: false } = check else { return check };
        let promoting = ShogiMove::Board { from, to, promote: true };
        let checked = position.after(promoting).ok().filter(Position::in_check);
        let nodes = self.tidying_nodes();
        let mate = checked.and_then(|position| self.mate(&Node { position, turn: Turn::Defender }, left, nodes));
        if mate.is_some() { promoting } else { check }
    }

    /// The line from a position in which the attacker is to move.
    pub(super) fn attack(&mut self, position: &Position, left: u16) -> Option<Vec<ShogiMove>> {
        let node = Node { position: *position, turn: Turn::Attacker };
        let (plies, first) = self.mate(&node, left, u64::MAX)?;
        let check = self.promoting_if_possible(position, first?.chosen, plies - 1);
        let mut line = self.starting_with(position, check, plies - 1)?;
        // A line is longer than its count if it has to show a drop that is taken and never used. Another may not.
        for (Step { chosen: check, .. }, next) in node.steps() {
            if self.is_shortest && line.len() > usize::from(plies) && self.mate(&next, plies - 1, u64::MAX).is_some() {
                line =
                    self.starting_with(position, check, plies - 1).filter(|it| it.len() < line.len()).unwrap_or(line);
            }
        }
        Some(line)
    }

    /// The plies that the mate takes after this reply, with the reply itself. For a shortest mate, that is exact only
    /// if it is all that are left.
    fn length_after(&mut self, step: Step, next: &Node, left: u16) -> Option<u16> {
        if !self.is_shortest {
            return Some(self.mate(next, left - step.plies, u64::MAX)?.0 + step.plies);
        }
        let Some(sooner) = left.checked_sub(2 + step.plies) else { return Some(left) };
        match self.prover.ask(next, sooner, u64::MAX).0 {
            Proof::Mate(_) => Some(0),
            Proof::Escape(_) => Some(left),
            Proof::Open(_) => None,
        }
    }

    /// The line from a position in which the defender is to move. It is empty if every reply is a futile drop.
    pub(super) fn defence(&mut self, position: &Position, left: u16) -> Option<Vec<ShogiMove>> {
        if left == 0 {
            return Some(Vec::new());
        }
        let steps = Node { position: *position, turn: Turn::Defender }.steps();
        let mut longest = Vec::new();
        let mut plies = 0;
        for (step, next) in steps {
            let length = self.length_after(step, &next, left)?;
            if length > plies {
                (plies, longest) = (length, Vec::new());
            }
            longest.extend((length == plies && plies > 0).then_some((step.chosen, next)));
            if length == left && step.plies > 0 {
                break;
            }
        }
        let nodes = self.tidying_nodes();
        for (reply, next) in &longest {
            if next.turn == Turn::Attacker
                || self.mate(&Node { turn: Turn::Attacker, ..*next }, plies - 1, nodes).is_some()
            {
                return Some([vec![*reply], self.attack(&next.position, plies - 1)?].concat());
            }
        }
        // Only a drop that is taken holds out this long. It does more than delay the mate, so it is shown.
        let Some((drop, next)) = longest.first() else { return Some(Vec::new()) };
        let check = self.mate(next, plies, u64::MAX)?.1?;
        Some([vec![*drop], self.starting_with(&next.position, check.chosen, plies - check.plies)?].concat())
    }
}
