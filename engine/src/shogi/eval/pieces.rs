//! Scores each piece on its own: its kind, its square, and its place relative to both kings.

use saisho_rules::Side;
use saisho_rules::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use saisho_rules::shogi::bitboard::{Bitboard, advance, bit, squares};
use saisho_rules::shogi::{Piece, PieceKind, Position, Square};

use super::king::{relative_square, surroundings};
use super::terms::{BESIEGER, BY_ENEMY_KING, BY_OWN_KING, MATERIAL, MOBILITY, PLACE, class};
use super::{Accumulator, Attacks, count_sparse};

/// Scores the pieces of one side, and gathers what they attack.
#[inline(always)]
pub(super) fn tally(position: &Position, us: Side, tally: &mut impl Accumulator) -> Attacks {
    let [king, enemy_king] = [us, us.opponent()].map(|side| position.has_king(side).then(|| position.king(side)));
    let ring = king.map_or(0, |king| surroundings(king)[0]);
    let [enemy_ring, enemy_outer_ring] = enemy_king.map_or([0; 2], |king| *surroundings(king));
    let unpromoted = |kind| Piece { side: us, kind, promoted: false };
    let pawns = position.of_piece(unpromoted(Pawn));
    let by_pawns = advance(us, pawns);
    let ring_hits = count_sparse(by_pawns & enemy_ring);
    tally.add_times(BESIEGER.at([0, 1, Pawn as usize]), ring_hits as i32);
    tally.add_times(BESIEGER.at([0, 0, Pawn as usize]), count_sparse(by_pawns & enemy_outer_ring) as i32);

    let mut scorer = PieceScorer {
        position,
        us,
        kings: [king, enemy_king].map(|king| king.map(|king| relative_square(us, king))),
        enemy_ring,
        enemy_zone: enemy_ring | enemy_outer_ring,
        unseen: position.of_side(us) ^ pawns ^ king.map_or(0, bit),
        attack_maps: Attacks { ring, by_pawns, guarded: by_pawns, ring_hits, ..Attacks::default() },
    };
    if let Some(king) = king {
        scorer.place(King as usize, king, tally);
    }
    for from in squares(pawns) {
        scorer.place(Pawn as usize, from, tally);
    }
    // With one call for each kind, each loop compiles to code that does not branch on the piece.
    scorer.add_unpromoted(Lance, tally);
    scorer.add_unpromoted(Knight, tally);
    scorer.add_unpromoted(Silver, tally);
    scorer.add_unpromoted(Gold, tally);
    scorer.add_unpromoted(Bishop, tally);
    scorer.add_unpromoted(Rook, tally);
    for from in squares(scorer.unseen) {
        if let Some(promoted) = position.piece_at(from) {
            scorer.add(promoted, class(position.variant(), promoted), from, tally);
        }
    }
    Attacks { attacked: scorer.attack_maps.guarded | scorer.attack_maps.ring, ..scorer.attack_maps }
}

struct PieceScorer<'a> {
    position: &'a Position,
    us: Side,
    /// The `relative_square` of our king and of theirs. A mating problem may lack one.
    kings: [Option<(usize, usize)>; 2],
    enemy_ring: Bitboard,
    enemy_zone: Bitboard,
    unseen: Bitboard,
    attack_maps: Attacks,
}

impl PieceScorer<'_> {
    #[inline(always)]
    fn place(&self, class: usize, at: Square, tally: &mut impl Accumulator) {
        let (file, ahead) = relative_square(self.us, at);
        let [own, enemy] = self.kings;
        tally.add(MATERIAL.at([0, 0, class]));
        tally.add(PLACE.at([class, file.min(8 - file), ahead]));
        if let Some(own) = own {
            tally.add(BY_OWN_KING.at([class, file.abs_diff(own.0), 8 + own.1 - ahead]));
        }
        if let Some(enemy) = enemy {
            tally.add(BY_ENEMY_KING.at([class, file.abs_diff(enemy.0), 8 + enemy.1 - ahead]));
        }
    }

    #[inline(always)]
    fn add_unpromoted(&mut self, kind: PieceKind, tally: &mut impl Accumulator) {
        let piece = Piece { side: self.us, kind, promoted: false };
        let all = self.position.of_piece(piece);
        self.unseen ^= all;
        for from in squares(all) {
            self.add(piece, kind as usize, from, tally);
        }
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, class: usize, from: Square, tally: &mut impl Accumulator) {
        self.place(class, from, tally);
        let position = self.position;
        let attack_maps = &mut self.attack_maps;
        let attacks = position.variant().attacks(piece, from, position.occupied());
        if matches!(piece.kind, Bishop | Rook) {
            attack_maps.by_majors[usize::from(piece.kind == Rook)] |= attacks;
            let moves = (attacks & !position.of_side(self.us)).count_ones() as usize;
            tally.add(MOBILITY.at([0, class, moves.min(16)]));
        } else {
            attack_maps.by_minors |= attacks;
        }
        attack_maps.guarded_twice |= attack_maps.guarded & attacks;
        attack_maps.guarded |= attacks;
        if attacks & self.enemy_zone != 0 {
            let hits = count_sparse(attacks & self.enemy_ring);
            attack_maps.ring_hits += hits;
            tally.add(BESIEGER.at([0, usize::from(hits > 0), class]));
        }
    }
}
