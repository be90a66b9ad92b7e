//! The positions of a mate search, and the moves between them with the plies that each counts as.

use saisho_rules::shogi::{Position, ShogiMove, Square};

use super::checks::for_each_check;
use super::futile::captures_without_gain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Attacker,
    /// The attacker is to move, and the defender has just dropped a piece here. That drop is not counted yet.
    AttackerAfterDrop(Square),
    Defender,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) turn: Turn,
}

/// A move, and how many plies it adds to a mate's length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) chosen: ShogiMove,
    /// A drop counts together with the check after it, as 2. If that takes it without using it, both count as 0.
    pub(super) plies: u16,
}

impl Node {
    pub(super) fn key(&self) -> u64 {
        match self.turn {
            Turn::AttackerAfterDrop(square) => self.position.key().rotate_left(1) ^ (square.index() as u64 + 1) << 56,
            Turn::Attacker | Turn::Defender => self.position.key(),
        }
    }

    pub(super) fn for_each_step(&self, mut visit: impl FnMut(Step, &Self)) {
        let mut check =
            |chosen, plies, position| visit(Step { chosen, plies }, &Self { position, turn: Turn::Defender });
        match self.turn {
            Turn::Attacker => for_each_check(&self.position, |chosen, next| check(chosen, 1, *next)),
            Turn::AttackerAfterDrop(square) => {
                captures_without_gain(&self.position, square).for_each(|(chosen, next)| check(chosen, 0, next));
                for_each_check(&self.position, |chosen, next| check(chosen, 2, *next));
            }
            Turn::Defender => self.position.for_each_move(|chosen| {
                let step = Step { chosen, plies: u16::from(!matches!(chosen, ShogiMove::Drop { .. })) };
                visit(step, &self.after(step));
            }),
        }
    }

    /// The steps in the order in which a player would think of them: captures, promotions, other moves, and then drops.
    pub(super) fn steps(&self) -> Vec<(Step, Self)> {
        let mut steps = Vec::new();
        self.for_each_step(|step, next| steps.push((step, *next)));
        steps.sort_by_key(|(step, _)| match step.chosen {
            ShogiMove::Board { to, promote, .. } => (false, self.position.piece_at(to).is_none(), !promote),
            other => (matches!(other, ShogiMove::Drop { .. }), true, true),
        });
        steps
    }

    pub(super) fn after(&self, Step { chosen, plies }: Step) -> Self {
        let position = self.position.after_legal(chosen);
        match (self.turn, chosen) {
            (Turn::Defender, ShogiMove::Drop { to, .. }) => Self { position, turn: Turn::AttackerAfterDrop(to) },
            (Turn::Defender, _) => Self { position, turn: Turn::Attacker },
            (Turn::AttackerAfterDrop(square), _) if plies == 0 => {
                let capture = captures_without_gain(&self.position, square).find(|(capture, _)| *capture == chosen);
                Self { position: capture.map_or(position, |(_, next)| next), turn: Turn::Defender }
            }
            _ => Self { position, turn: Turn::Defender },
        }
    }
}
