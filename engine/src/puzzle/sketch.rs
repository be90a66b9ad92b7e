//! Random positions that look like the end of a game: a king at home, a few guards, and attackers closing in.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use saisho_rules::Side;
use saisho_rules::shogi::PieceKind::{self, Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use saisho_rules::shogi::{Piece, Position, Square, Variant};

/// Pieces to draw from. One that is listed twice is twice as likely.
const GUARDS: &[PieceKind] = &[Pawn, Pawn, Pawn, Pawn, Lance, Knight, Silver, Silver, Gold, Gold];
const ATTACKERS: &[PieceKind] = &[Pawn, Lance, Knight, Silver, Silver, Gold, Bishop, Bishop, Rook, Rook];
const HELD: &[PieceKind] = &[Gold, Gold, Gold, Silver, Silver, Knight, Lance, Bishop, Rook];
const VOID_PROMOTIONS: &[PieceKind] = &[Gold, Gold, Silver, Knight, Lance];

/// A candidate position with Black to move, which may be illegal. White's hand is empty.
#[derive(Clone)]
pub(super) struct Sketch {
    variant: Variant,
    board: BTreeMap<Square, Piece>,
    hand: Vec<PieceKind>,
}

impl Sketch {
    pub(super) fn random(variant: Variant, rng: &mut impl Rng) -> Option<Self> {
        let mut sketch = Self { variant, board: BTreeMap::new(), hand: Vec::new() };
        let king = Square::new(*[1, 1, 2, 2, 2, 3, 4, 8, 9].choose(rng)?, *[1, 1, 2, 2, 3].choose(rng)?)?;
        sketch.put(Some(king), Side::White, King, false);
        sketch.put(Square::new(if king.file() < 5 { 8 } else { 2 }, 9), Side::Black, King, false);

        for _ in 0..rng.random_range(2..=4) {
            let kind = *GUARDS.choose(rng)?;
            let square = match kind {
                Lance => Square::new(if king.file() < 5 { 1 } else { 9 }, 1),
                Knight => Square::new(if king.file() < 5 { 2 } else { 8 }, 1),
                Pawn => near(king, 2, rng.random_range(3..=4), rng),
                _ => near(king, 2, rng.random_range(1..=3), rng),
            };
            sketch.put(square, Side::White, kind, false);
        }
        if variant == Variant::Void {
            let square = near(king, 2, rng.random_range(1..=4), rng);
            sketch.put(square, Side::Black, *VOID_PROMOTIONS.choose(rng)?, true);
        }
        for _ in 0..rng.random_range(2..=3) - u8::from(variant == Variant::Void) {
            let kind = *ATTACKERS.choose(rng)?;
            let rank = rng.random_range(1..=5);
            let promoted = rank <= 3 && variant.promotes(kind) && rng.random_ratio(2, 5);
            sketch.put(near(king, 3, rank, rng), Side::Black, kind, promoted);
        }
        for _ in 0..rng.random_range(0..=2) {
            sketch.hand.push(*HELD.choose(rng)?);
        }
        Some(sketch)
    }

    /// Places a piece, unless the square is taken or off the board.
    fn put(&mut self, square: Option<Square>, side: Side, kind: PieceKind, promoted: bool) {
        if let Some(square) = square {
            self.board.entry(square).or_insert(Piece { side, kind, promoted });
        }
    }

    /// Every sketch that results from removing one of Black's pieces other than the king.
    pub(super) fn with_one_attacker_removed(&self) -> impl Iterator<Item = Self> {
        let from_hand = (0..self.hand.len()).map(|at| {
            let mut less = self.clone();
            less.hand.remove(at);
            less
        });
        let attackers = self.board.iter().filter(|(_, piece)| piece.side == Side::Black && piece.kind != King);
        from_hand.chain(attackers.map(|(square, _)| {
            let mut less = self.clone();
            less.board.remove(square);
            less
        }))
    }

    /// The position, if it is possible and Black is not in check.
    pub(super) fn position(&self) -> Option<Position> {
        let name = |file, rank| {
            let piece = Square::new(file, rank).and_then(|square| self.board.get(&square));
            piece.map_or_else(|| "1".to_owned(), Piece::to_string)
        };
        let ranks: Vec<String> = (1..=9).map(|rank| (1..=9).rev().map(|file| name(file, rank)).collect()).collect();
        let hand: String = self.hand.iter().map(|kind| kind.letter()).collect();
        let (position, _) = Position::from_sfen(self.variant, &format!("{} b {hand}", ranks.join("/"))).ok()?;
        (!position.in_check()).then_some(position)
    }
}

/// A square on `rank`, at most `files` to the side of the king.
fn near(king: Square, files: u8, rank: u8, rng: &mut impl Rng) -> Option<Square> {
    Square::new(rng.random_range(king.file().saturating_sub(files).max(1)..=(king.file() + files).min(9)), rank)
}
