//! Finds the line that a problem's composer means: one that ends with the attacker's hand empty.
//!
//! Other defences may last as long, and leave a piece over. By an old custom they may even last two plies longer.

use saisho_rules::shogi::{PieceKind, Position, ShogiMove};

use super::node::{Node, Turn};
use super::proof::Proof;
use super::prover::Prover;

/// The work that goes into each search for such a line.
const MOST_NODES: u64 = 100_000;

/// Whether the position is set out as a composer's is: the attacker has no king, and the defender has all spare pieces.
pub(super) fn is_composed(position: &Position) -> bool {
    let attacker = position.turn();
    let in_hands =
        PieceKind::IN_HAND.map(|kind| position.in_hand(attacker, kind) + position.in_hand(attacker.opponent(), kind));
    !position.has_king(attacker) && position.pieces().count() + usize::from(in_hands.iter().sum::<u8>()) == 39
}

pub(super) fn leaves_a_piece_over(position: &Position, line: &[ShogiMove]) -> bool {
    let end = line.iter().fold(*position, |position, &played| position.after_legal(played));
    PieceKind::IN_HAND.into_iter().any(|kind| end.in_hand(position.turn(), kind) > 0)
}

struct Search<'p, 'a> {
    prover: &'p mut Prover<'a>,
    /// How many plies longer another defence may last.
    slack: u16,
    last_node: u64,
}

/// A line of exactly `plies` that uses every piece, with each other defence mated within `slack` more.
pub(super) fn line(prover: &mut Prover<'_>, position: &Position, plies: u16, slack: u16) -> Option<Vec<ShogiMove>> {
    let last_node = prover.budget.nodes + MOST_NODES;
    Search { prover, slack, last_node }.attack(position, plies)
}

impl Search<'_, '_> {
    /// `None` once the work is used up.
    fn is_mate(&mut self, node: &Node, plies: u16) -> Option<bool> {
        match self.prover.ask(node, plies, self.last_node.checked_sub(self.prover.budget.nodes)?).0 {
            Proof::Open(_) => None,
            proof => Some(matches!(proof, Proof::Mate(_))),
        }
    }

    fn attack(&mut self, position: &Position, plies: u16) -> Option<Vec<ShogiMove>> {
        let node = Node { position: *position, turn: Turn::Attacker };
        for (step, checked) in node.steps() {
            let rest = match plies {
                1 => (!leaves_a_piece_over(position, &[step.chosen]) && self.is_mate(&checked, 0)?).then(Vec::new),
                _ => {
                    self.is_mate(&checked, plies - 1 + self.slack)?.then(|| self.defence(&checked, plies - 1)).flatten()
                }
            };
            if let Some(rest) = rest {
                return Some([vec![step.chosen], rest].concat());
            }
        }
        None
    }

    fn defence(&mut self, checked: &Node, plies: u16) -> Option<Vec<ShogiMove>> {
        for (step, next) in checked.steps() {
            let is_mated_sooner = match plies.checked_sub(2 + step.plies) {
                Some(sooner) => self.is_mate(&next, sooner)?,
                None => false,
            };
            if !is_mated_sooner && let Some(rest) = self.attack(&next.position, plies - 1) {
                return Some([vec![step.chosen], rest].concat());
            }
        }
        None
    }
}
