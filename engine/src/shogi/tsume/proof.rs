//! What is known of a position, and how that follows from what is known of its moves.

use saisho_rules::shogi::ShogiMove;

use super::node::Step;

/// The value of `Escape::plies` when there is no mate of any length.
pub(super) const FOREVER: u16 = u16::MAX;

/// Whether the attacker mates in the plies that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    /// There is a mate in at most this many plies.
    Mate(u16),
    Escape(Escape),
    Open(ProofNumbers),
}

impl Proof {
    /// The same result, counted from so many plies earlier.
    pub(super) fn plus(self, earlier: u16) -> Self {
        match self {
            Self::Mate(plies) => Self::Mate(plies + earlier),
            Self::Escape(escape) => Self::Escape(Escape { plies: escape.plies.saturating_add(earlier), ..escape }),
            open => open,
        }
    }
}

/// There is no mate within `plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Escape {
    pub(super) plies: u16,
    /// Set if the escape relies on repeating one of these positions of the path. On another path there may still be a
    /// mate.
    pub(super) repeats: Option<Span>,
}

/// Plies of the path from the root, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) first: u16,
    pub(super) last: u16,
}

/// Proof and disproof numbers: roughly how many positions must still be solved to show that the mover wins, or loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    pub(super) to_win: u32,
    pub(super) to_lose: u32,
}

impl ProofNumbers {
    /// A limit that is never reached.
    pub(super) const ENDLESS: Self = Self { to_win: u32::MAX, to_lose: u32::MAX };
}

/// A move, and what is known of the position after it. Its plies are counted from before the move.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) step: Step,
    pub(super) proof: Proof,
}

/// A position's proof, from its branches.
pub(super) struct Summary {
    pub(super) proof: Proof,
    /// The branch that wins, holds out longest, or is nearest to a win.
    pub(super) best: usize,
    /// The proof number of the second-best branch.
    pub(super) runner_up: u32,
}

impl Summary {
    /// Summarises the checks of the attacker's position at `ply`.
    pub(super) fn of_checks(branches: &[Branch], ply: u16) -> Self {
        if let Some((best, plies)) = mates(branches).min_by_key(|&(_, plies)| plies) {
            return Self::settled(Proof::Mate(plies), best);
        }
        Self::open(branches, false).unwrap_or_else(|| {
            let no_check = Escape { plies: FOREVER, repeats: None };
            let all = escapes(branches).fold(no_check, |all, (_, escape)| all.and(escape));
            Self::settled(Proof::Escape(all.seen_from(ply)), 0)
        })
    }

    /// Summarises the replies of the defender's position at `ply`.
    pub(super) fn of_replies(branches: &[Branch], ply: u16) -> Self {
        let escapes = escapes(branches).map(|(index, escape)| (index, escape.seen_from(ply)));
        let strength = |escape: &Escape| (escape.repeats.map_or(u16::MAX, |span| span.first), escape.plies);
        if let Some((best, escape)) = escapes.max_by_key(|(_, escape)| strength(escape)) {
            return Self::settled(Proof::Escape(escape), best);
        }
        Self::open(branches, true).unwrap_or_else(|| match mates(branches).max_by_key(|&(_, plies)| plies) {
            Some((best, plies)) => Self::settled(Proof::Mate(plies), best),
            None => Self::settled(Proof::Mate(0), 0),
        })
    }

    fn settled(proof: Proof, best: usize) -> Self {
        Self { proof, best, runner_up: u32::MAX }
    }

    /// Sums the proof numbers of the unsolved branches. Returns `None` if every branch is solved.
    fn open(branches: &[Branch], is_defence: bool) -> Option<Self> {
        let mut numbers = ProofNumbers { to_win: u32::MAX, to_lose: 0 };
        let mut best = None;
        let mut runner_up = u32::MAX;
        let mut blocked: u128 = 0;
        for (index, branch) in branches.iter().enumerate() {
            let Proof::Open(reply) = branch.proof else { continue };
            // Blocking drops on one square usually fail in the same way, so count only the first unsolved one.
            if is_defence && let ShogiMove::Drop { to, .. } = branch.step.chosen {
                if blocked >> to.index() & 1 == 1 {
                    continue;
                }
                blocked |= 1 << to.index();
            }
            numbers.to_lose = numbers.to_lose.saturating_add(reply.to_win).min(u32::MAX - 1);
            runner_up = runner_up.min(reply.to_lose.max(numbers.to_win));
            if reply.to_lose < numbers.to_win {
                (numbers.to_win, best) = (reply.to_lose, Some(index));
            }
        }
        Some(Self { proof: Proof::Open(numbers), best: best?, runner_up })
    }
}

impl Escape {
    /// Combines two escapes into the weaker claim that is true of both.
    fn and(self, other: Self) -> Self {
        let repeats = match (self.repeats, other.repeats) {
            (Some(one), Some(two)) => Some(Span { first: one.first.min(two.first), last: one.last.max(two.last) }),
            (one, two) => one.or(two),
        };
        Self { plies: self.plies.min(other.plies), repeats }
    }

    /// The same escape, seen from the parent position at `ply`. The shortest mate from a position never returns to it,
    /// so repeating that position stops being a condition.
    fn seen_from(self, ply: u16) -> Self {
        let earlier = self.repeats.filter(|span| span.first < ply);
        let repeats = earlier.map(|span| Span { last: span.last.min(ply - 1), ..span });
        Self { repeats, ..self }
    }
}

fn mates(branches: &[Branch]) -> impl Iterator<Item = (usize, u16)> {
    branches.iter().enumerate().filter_map(|(index, branch)| match branch.proof {
        Proof::Mate(plies) => Some((index, plies)),
        _ => None,
    })
}

fn escapes(branches: &[Branch]) -> impl Iterator<Item = (usize, Escape)> {
    branches.iter().enumerate().filter_map(|(index, branch)| match branch.proof {
        Proof::Escape(escape) => Some((index, escape)),
        _ => None,
    })
}
