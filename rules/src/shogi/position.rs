//! A position: the board, both hands and the player to move.

use super::bitboard::{Bitboard, bit, squares};
use super::{IllegalShogiMove, Piece, PieceKind, ShogiMove, Square, Variant};
use crate::Side;

/// Zobrist keys: a fixed random number for each piece on each square and in each hand, and one for White to move.
static KEYS: [[u64; 82]; 33] = {
    let mut keys = [[0; 82]; 33];
    let mut entry = 0;
    while entry < 33 * 82 {
        // SplitMix64.
        let mut key = (entry as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[entry / 82][entry % 82] = key ^ (key >> 31);
        entry += 1;
    }
    keys
};
const IN_HAND: usize = 81;

/// A position that has been checked to be playable. It is small enough to copy for each node of a search.
///
/// Two are equal when board, hands and player to move are: exactly what counts toward repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    variant: Variant,
    turn: Side,
    by_side: [Bitboard; 2],
    by_kind: [Bitboard; 8],
    promoted: Bitboard,
    /// The pieces that attack the mover's king.
    checkers: Bitboard,
    /// 0 for an empty square, or else one more than the piece's index.
    board: [u8; 81],
    kings: [Square; 2],
    hands: [[u8; 8]; 2],
    key: u64,
}

impl Position {
    pub(super) fn empty(variant: Variant, turn: Side) -> Self {
        Self {
            variant,
            turn,
            by_side: [0; 2],
            by_kind: [0; 8],
            promoted: 0,
            checkers: 0,
            board: [0; 81],
            kings: [Square::at(0); 2],
            hands: [[0; 8]; 2],
            key: 0,
        }
    }

    /// Which promotions are in use.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The player to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// What stands on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()].checked_sub(1).map(|index| Piece::from_index(usize::from(index) % 32))
    }

    /// Every piece on the board, in the order of the squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        squares(self.occupied()).filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// How many pieces of a kind `side` has in hand.
    #[inline]
    pub fn in_hand(&self, side: Side, kind: PieceKind) -> u8 {
        self.hands[side.index()][kind as usize]
    }

    /// Whether `side` has a king. Only the attacker in a problem may lack one.
    #[inline]
    pub fn has_king(&self, side: Side) -> bool {
        self.of_kind(side, PieceKind::King) != 0
    }

    /// The square of the king of `side`. It is meaningless unless [`Position::has_king`] is true.
    #[inline]
    pub fn king(&self, side: Side) -> Square {
        self.kings[side.index()]
    }

    /// Whether the player to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers != 0
    }

    /// A hash that equal positions share.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key ^ if self.turn == Side::White { KEYS[32][0] } else { 0 }
    }

    /// The position after a move, or the rule that the move breaks.
    pub fn after(&self, chosen: ShogiMove) -> Result<Self, IllegalShogiMove> {
        if self.is_legal(chosen) { Ok(self.after_legal(chosen)) } else { Err(self.rule_broken_by(chosen)) }
    }

    /// The position after a move that is known to be legal. It does not check the move.
    ///
    /// A search may also play a pass as a null move when it is not in check. Any other illegal move gives a meaningless
    /// position, whose methods may panic.
    #[inline]
    #[must_use]
    #[doc(hidden)]
    pub fn after_legal(&self, chosen: ShogiMove) -> Self {
        let mut next = *self;
        match chosen {
            ShogiMove::Board { from, to, promote } => next.shift(from, to, promote),
            ShogiMove::Through { from, via, to } => {
                next.capture(via);
                next.shift(from, to, false);
            }
            ShogiMove::Drop { kind, to } => {
                next.change_hand(self.turn, kind, -1);
                next.put(to, Piece { side: self.turn, kind, promoted: false });
            }
            ShogiMove::Pass => {}
        }
        next.turn = self.turn.opponent();
        next.find_checkers();
        next
    }

    #[inline]
    pub(super) fn find_checkers(&mut self) {
        self.checkers = self.attackers_of_king(self.turn, self.occupied());
    }

    #[inline]
    pub(super) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether `side` has anything in hand.
    #[inline]
    pub(super) fn has_hand(&self, side: Side) -> bool {
        self.hands[side.index()] != [0; 8]
    }

    #[inline(always)]
    fn shift(&mut self, from: Square, to: Square, promote: bool) {
        if let Some(piece) = self.lift(from) {
            self.capture(to);
            self.put(to, Piece { promoted: piece.promoted || promote, ..piece });
        }
    }

    #[inline(always)]
    fn capture(&mut self, square: Square) {
        if let Some(taken) = self.lift(square) {
            self.change_hand(self.turn, taken.kind, 1);
        }
    }

    #[inline]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_side[piece.side.index()] ^= bit(square);
        self.by_kind[piece.kind as usize] ^= bit(square);
        self.promoted ^= if piece.promoted { bit(square) } else { 0 };
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        self.toggle(square, piece);
        self.board[square.index()] = piece.index() as u8 + 1;
        if piece.kind == PieceKind::King {
            self.kings[piece.side.index()] = square;
        }
        self.key = self.key.wrapping_add(KEYS[piece.index()][square.index()]);
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) -> Option<Piece> {
        let piece = self.piece_at(square)?;
        self.toggle(square, piece);
        self.board[square.index()] = 0;
        self.key = self.key.wrapping_sub(KEYS[piece.index()][square.index()]);
        Some(piece)
    }

    /// Adds pieces to a hand, or takes them away. It does not check that the set has that many.
    #[inline]
    #[doc(hidden)]
    pub fn change_hand(&mut self, side: Side, kind: PieceKind, change: i8) {
        let count = &mut self.hands[side.index()][kind as usize];
        *count = count.saturating_add_signed(change);
        let key = KEYS[Piece { side, kind, promoted: false }.index()][IN_HAND];
        self.key = self.key.wrapping_add(key.wrapping_mul(i64::from(change).cast_unsigned()));
    }

    /// The squares that hold a piece.
    #[inline]
    #[doc(hidden)]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    /// The squares that hold a piece of `side`.
    #[inline]
    #[doc(hidden)]
    pub fn of_side(&self, side: Side) -> Bitboard {
        self.by_side[side.index()]
    }

    /// The squares that hold a piece of this side and kind, promoted or not.
    #[inline]
    pub(super) fn of_kind(&self, side: Side, kind: PieceKind) -> Bitboard {
        self.of_side(side) & self.by_kind[kind as usize]
    }

    /// The squares that hold exactly this piece: the same side, kind and promotion.
    #[inline]
    #[doc(hidden)]
    pub fn of_piece(&self, piece: Piece) -> Bitboard {
        self.of_kind(piece.side, piece.kind) & if piece.promoted { self.promoted } else { !self.promoted }
    }

    #[inline]
    pub(super) fn promoted(&self) -> Bitboard {
        self.promoted
    }
}
