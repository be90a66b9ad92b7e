//! The static evaluation: a sum of weights, so that `examples/tune` can fit them by regression.

mod king;
mod pieces;
mod terms;

use saisho_rules::Side;
use saisho_rules::shogi::bitboard::{Bitboard, far_ranks, squares};
use saisho_rules::shogi::{Piece, PieceKind, Position};

use self::king::KingAttack;
use self::terms::{CAMP_HOLES, HAND_COUNT, IN_HAND, LOOSE, PINNED, TEMPO, THREAT, WEIGHTS, class};
pub use self::terms::{TERMS, Term, WEIGHT_COUNT};
use super::score::DECISIVE;

/// Collects the weights that apply to one side: as their sum in play, and as a list for tuning.
trait Accumulator: Default {
    fn add_times(&mut self, weight: usize, times: i32);

    #[inline(always)]
    fn add(&mut self, weight: usize) {
        self.add_times(weight, 1);
    }
}

impl Accumulator for i32 {
    #[inline(always)]
    fn add_times(&mut self, weight: usize, times: i32) {
        *self += times * Self::from(WEIGHTS[weight % WEIGHTS.len()]);
    }
}

impl Accumulator for Vec<(usize, i32)> {
    fn add_times(&mut self, weight: usize, times: i32) {
        self.push((weight, times));
    }
}

/// The weights whose sum is the value to the player to move, each with how many times it counts.
pub fn weights_in(position: &Position) -> Vec<(usize, i32)> {
    let (_, [ours, theirs]) = tally::<Vec<_>>(position);
    ours.into_iter().chain(theirs.into_iter().map(|(weight, times)| (weight, -times))).collect()
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks {
    /// The squares that the king attacks.
    pub(super) ring: Bitboard,
    /// The squares that any piece but the king attacks.
    pub(super) guarded: Bitboard,
    /// The squares that any piece attacks.
    pub(super) attacked: Bitboard,
    guarded_twice: Bitboard,
    by_pawns: Bitboard,
    /// The squares attacked by lances, knights, silvers, golds and promoted minor pieces.
    by_minors: Bitboard,
    /// The squares attacked by bishops and horses, and those attacked by rooks and dragons.
    by_majors: [Bitboard; 2],
    /// How many attacks there are on the ring of the enemy king.
    ring_hits: usize,
}

impl Attacks {
    pub(super) fn attacked_twice(&self) -> Bitboard {
        self.guarded_twice | self.guarded & self.ring
    }
}

/// A position's static value, and the attack maps that were computed for it.
pub(super) struct Evaluation {
    /// The value for the player to move.
    pub(super) value: i32,
    pub(super) ours: Attacks,
    pub(super) theirs: Attacks,
}

impl Evaluation {
    pub(super) fn of(position: &Position) -> Self {
        let ([ours, theirs], [our_sum, their_sum]) = tally::<i32>(position);
        Self { value: (our_sum - their_sum).clamp(1 - DECISIVE / 2, DECISIVE / 2 - 1), ours, theirs }
    }
}

/// Each side's attacks and weights. Both arrays have the player to move first.
#[inline(always)]
fn tally<T: Accumulator>(position: &Position) -> ([Attacks; 2], [T; 2]) {
    let sides = [position.turn(), position.turn().opponent()];
    let mut tallies = [T::default(), T::default()];
    let attacks_by_side =
        [pieces::tally(position, sides[0], &mut tallies[0]), pieces::tally(position, sides[1], &mut tallies[1])];
    for (player, tally) in tallies.iter_mut().enumerate() {
        let us = sides[player];
        let ours = &attacks_by_side[player];
        let theirs = &attacks_by_side[1 - player];
        let force = hand(position, us, tally);
        if player == 0 {
            tally.add(TEMPO.at([0, 0, force]));
        }
        weaknesses(position, us, ours, theirs, tally);
        if position.has_king(us.opponent()) {
            KingAttack { position, us, ours, theirs, force, moving: 1 - player }.tally(tally);
        }
    }
    (attacks_by_side, tallies)
}

/// Counts the squares of a set, with a fast path for an empty one.
#[inline(always)]
fn count_sparse(set: Bitboard) -> usize {
    if set == 0 { 0 } else { set.count_ones() as usize }
}

/// Scores a hand, and returns its attacking strength from 0 to 7.
#[inline(always)]
fn hand(position: &Position, us: Side, tally: &mut impl Accumulator) -> usize {
    const FORCES: [usize; 7] = [1, 2, 3, 4, 5, 4, 6];
    let mut force = 0;
    for kind in PieceKind::IN_HAND {
        let count = usize::from(position.in_hand(us, kind));
        tally.add_times(IN_HAND.at([0, 0, kind as usize]), count as i32);
        tally.add(HAND_COUNT.at([0, kind as usize, count.min(6)]));
        force += FORCES[kind as usize] * count.min(2);
    }
    ((force + 1) / 3).min(7)
}

/// Scores our undefended and pinned pieces, our threats to enemy pieces, and the safe squares for drops in the enemy's
/// camp.
#[inline(always)]
fn weaknesses(position: &Position, us: Side, ours: &Attacks, theirs: &Attacks, tally: &mut impl Accumulator) {
    let classes = |set| squares(set).filter_map(|at| position.piece_at(at)).map(|it| class(position.variant(), it));
    let pawns = position.of_piece(Piece { side: us, kind: PieceKind::Pawn, promoted: false });
    classes(position.of_side(us) & !pawns & !ours.attacked).for_each(|class| tally.add(LOOSE.at([0, 0, class])));
    classes(position.pinned(us)).for_each(|class| tally.add(PINNED.at([0, 0, class])));

    let mut victims = position.of_side(us.opponent()) & ours.attacked;
    for (manner, struck) in [!theirs.attacked, ours.by_pawns, ours.by_minors, ours.attacked].into_iter().enumerate() {
        let moving = usize::from(us == position.turn());
        classes(victims & struck).for_each(|class| tally.add(THREAT.at([moving, manner, class])));
        victims &= !struck;
    }

    let holds = |kind| usize::from(position.in_hand(us, kind) > 0);
    let holes = (far_ranks(us, 3) & !position.occupied() & !theirs.attacked).count_ones() as usize;
    tally.add(CAMP_HOLES.at([0, holds(PieceKind::Bishop) + 2 * holds(PieceKind::Rook), (holes / 2).min(9)]));
}

#[cfg(test)]
mod tests {
    use saisho_rules::shogi::Variant;

    use super::*;

    fn position(sfen: &str) -> Position {
        Position::from_sfen(Variant::Void, sfen).unwrap().0
    }

    const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1+S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p";

    #[test]
    fn the_value_is_the_same_for_either_colour_and_in_a_mirror() {
        let turned = "lkB4nl/8r/1sg5p/p1p2Bpp1/1Ps2p3/Pp4P1P/3+s1PN2/KG1+p5/LN6L b GSN5Prg";
        let mirrored = "ln6l/kg1+P5/3+S1pn2/pP4p1p/1pS2P3/P1P2bPP1/1SG5P/8R/LKb4NL w RGgsn5p";
        let [value, turned, mirrored] =
            [MIDDLE_GAME, turned, mirrored].map(|sfen| Evaluation::of(&position(sfen)).value);
        assert_ne!(value, 0);
        assert_eq!((turned, mirrored), (value, value));
    }

    #[test]
    fn a_missing_king_is_on_no_square() {
        let value = |sfen| Evaluation::of(&Position::from_problem_sfen(Variant::Standard, sfen).unwrap().0).value;
        let [first, turned, mirrored] =
            ["6k1l/9/6+P2/9/9/9/9/9/B8 b Gs", "8b/9/9/9/9/9/2+p6/9/L1K6 w Sg", "l1k6/9/2+P6/9/9/9/9/9/8B b Gs"]
                .map(value);
        assert_eq!((turned, mirrored), (first, first));
    }

    #[test]
    fn the_tuner_sees_the_sum_that_the_search_does() {
        let position = position(MIDDLE_GAME);
        let listed = weights_in(&position).into_iter().map(|(weight, times)| times * i32::from(WEIGHTS[weight]));
        assert_eq!(listed.sum::<i32>(), Evaluation::of(&position).value);
    }
}
