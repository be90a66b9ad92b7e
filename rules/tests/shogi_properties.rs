//! Shogi's fast code against a slow, obvious reading of the rules, on seeded random positions.

mod random;

use std::collections::HashSet;

use random::for_each_position;
use saisho_rules::Side;
use saisho_rules::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use saisho_rules::shogi::{Piece, PieceKind, Position, ShogiMove, Square, Variant};

/// A position as plain arrays. It shares no movement code with the crate.
#[derive(Clone, Debug, PartialEq)]
struct Slow {
    is_void: bool,
    turn: Side,
    board: [Option<Piece>; 81],
    hands: [[u8; 8]; 2],
}

/// How far `to` is from `from`: in files either way, and in ranks forward.
fn offset(side: Side, from: Square, to: Square) -> (u8, i8) {
    let down = to.rank() as i8 - from.rank() as i8;
    (from.file().abs_diff(to.file()), if side == Side::White { down } else { -down })
}

/// 1 for the rank farthest from `side`.
fn rank_for(side: Side, square: Square) -> u8 {
    if side == Side::Black { square.rank() } else { 10 - square.rank() }
}

fn could_never_move(piece: Piece, at: Square) -> bool {
    !piece.promoted && matches!((piece.kind, rank_for(piece.side, at)), (Pawn | Lance, 1) | (Knight, 1 | 2))
}

impl Slow {
    fn of(position: &Position) -> Self {
        let mut board = [None; 81];
        Square::all().for_each(|square| board[square.index()] = position.piece_at(square));
        let hands = Side::BOTH.map(|side| PieceKind::ALL.map(|kind| position.in_hand(side, kind)));
        Self { is_void: position.variant() == Variant::Void, turn: position.turn(), board, hands }
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    fn holds(&self, side: Side, square: Square) -> bool {
        self.at(square).is_some_and(|piece| piece.side == side)
    }

    fn is_clear_between(&self, from: Square, to: Square) -> bool {
        let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
        (1..files.abs().max(ranks.abs())).all(|steps| {
            let file = from.file().wrapping_add_signed(steps * files.signum());
            let rank = from.rank().wrapping_add_signed(steps * ranks.signum());
            self.at(Square::new(file, rank).unwrap()).is_none()
        })
    }

    fn attacks(&self, from: Square, to: Square) -> bool {
        let Some(piece) = self.at(from).filter(|_| from != to) else { return false };
        let (across, ahead) = offset(piece.side, from, to);
        let along = ahead.unsigned_abs();
        let adjacent = across.max(along) == 1;
        let straight = across == 0 || along == 0;
        let diagonal = across == along;
        let slides = |on_its_line: bool| on_its_line && self.is_clear_between(from, to);
        match (piece.kind, piece.promoted) {
            (King, _) => adjacent,
            (Pawn, false) => (across, ahead) == (0, 1),
            (Lance, false) => slides(across == 0 && ahead > 0),
            (Knight, false) => (across, ahead) == (1, 2),
            (Silver, false) => adjacent && (diagonal || ahead == 1),
            (Bishop, promoted) => slides(diagonal) || promoted && adjacent,
            (Rook, promoted) => slides(straight) || promoted && adjacent,
            (Lance, true) if self.is_void => slides(across == 0 || diagonal && ahead > 0),
            (Knight, true) if self.is_void => across * along == 2,
            (Silver, true) if self.is_void => adjacent,
            (Gold, true) => across + along == 1 || across + (ahead - 1).unsigned_abs() == 1,
            _ => adjacent && (straight || ahead == 1),
        }
    }

    fn in_check(&self, side: Side) -> bool {
        let king = Square::all().find(|&at| self.at(at) == Some(Piece { side, kind: King, promoted: false })).unwrap();
        Square::all().any(|from| self.holds(side.opponent(), from) && self.attacks(from, king))
    }

    fn after(&self, chosen: ShogiMove) -> Self {
        let mut next = Self { turn: self.turn.opponent(), ..self.clone() };
        let hand = &mut next.hands[self.turn.index()];
        let (from, path, promote) = match chosen {
            ShogiMove::Board { from, to, promote } => (from, [to, to], promote),
            ShogiMove::Through { from, via, to } => (from, [via, to], false),
            ShogiMove::Drop { kind, to } => {
                hand[kind as usize] -= 1;
                next.board[to.index()] = Some(Piece { side: self.turn, kind, promoted: false });
                return next;
            }
            ShogiMove::Pass => return next,
            _ => panic!("the rules have no move like {chosen}"),
        };
        let piece = next.board[from.index()].take().unwrap();
        for taken in path.into_iter().filter_map(|square| next.board[square.index()].take()) {
            hand[taken.kind as usize] += 1;
        }
        next.board[path[1].index()] = Some(Piece { promoted: piece.promoted || promote, ..piece });
        next
    }

    fn moves_from(&self, from: Square, piece: Piece, moves: &mut Vec<ShogiMove>) {
        let us = self.turn;
        let can_promote = !piece.promoted && piece.kind != King && (piece.kind != Gold || self.is_void);
        for to in Square::all().filter(|&to| self.attacks(from, to) && !self.holds(us, to)) {
            if !could_never_move(piece, to) {
                moves.push(ShogiMove::Board { from, to, promote: false });
            }
            if can_promote && rank_for(us, from).min(rank_for(us, to)) <= 3 {
                moves.push(ShogiMove::Board { from, to, promote: true });
            }
        }
        if (piece.kind, piece.promoted) != (Gold, true) {
            return;
        }
        let Some(via) = Square::all().find(|&via| offset(us, from, via) == (0, 1)) else { return };
        moves.push(ShogiMove::Pass);
        for to in Square::all().filter(|&to| matches!(offset(us, via, to), (1, 0) | (0, 1 | -1))) {
            if self.holds(us.opponent(), via) && (to == from || !self.holds(us, to)) {
                moves.push(ShogiMove::Through { from, via, to });
            }
        }
    }

    fn may_drop(&self, kind: PieceKind, to: Square) -> bool {
        let piece = Piece { side: self.turn, kind, promoted: false };
        let doubles = || (1..=9).any(|rank| self.at(Square::new(to.file(), rank).unwrap()) == Some(piece));
        let mates = || {
            let next = self.after(ShogiMove::Drop { kind, to });
            !next.in_check(self.turn) && next.in_check(next.turn) && next.legal_moves().is_empty()
        };
        self.hands[self.turn.index()][kind as usize] > 0
            && self.at(to).is_none()
            && !could_never_move(piece, to)
            && !(kind == Pawn && (doubles() || mates()))
    }

    fn legal_moves(&self) -> HashSet<ShogiMove> {
        let mut moves = Vec::new();
        for square in Square::all() {
            if let Some(piece) = self.at(square).filter(|piece| piece.side == self.turn) {
                self.moves_from(square, piece, &mut moves);
            }
            let droppable = PieceKind::ALL.into_iter().filter(|&kind| self.may_drop(kind, square));
            moves.extend(droppable.map(|kind| ShogiMove::Drop { kind, to: square }));
        }
        moves.into_iter().filter(|&candidate| !self.after(candidate).in_check(self.turn)).collect()
    }
}

#[test]
fn an_sfen_reads_back_as_the_same_position() {
    for_each_position(1, 500, |game| {
        let position = game.position();
        let sfen = game.sfen();
        let (read, number) = Position::from_sfen(position.variant(), &sfen).unwrap();
        assert_eq!((&read, read.key(), number), (position, position.key(), game.move_number()), "{sfen}");
    });
}

#[test]
fn the_generator_agrees_with_a_slow_obvious_one() {
    let mut checks = 0;
    let mut captures_on_the_way = 0;
    for_each_position(2, 2000, |game| {
        let position = game.position();
        let slow = Slow::of(game.position());
        let sfen = game.sfen();
        let moves = position.legal_moves();
        let expected = slow.legal_moves();
        let found: HashSet<_> = moves.iter().copied().collect();
        assert_eq!(found.symmetric_difference(&expected).next(), None, "{:?} {sfen}", position.variant());
        assert_eq!(moves.len(), expected.len(), "a move is listed twice in {sfen}");
        assert_eq!((position.has_move(), position.perft(1)), (!moves.is_empty(), moves.len() as u64), "{sfen}");
        assert_eq!(position.in_check(), slow.in_check(slow.turn), "{sfen}");
        for chosen in moves {
            assert_eq!(Slow::of(&position.after_legal(chosen)), slow.after(chosen), "{chosen} in {sfen}");
            captures_on_the_way += u32::from(matches!(chosen, ShogiMove::Through { .. }));
        }
        checks += u32::from(position.in_check());
    });
    assert!(checks > 1000 && captures_on_the_way > 1000, "too tame: {checks} and {captures_on_the_way}");
}

/// Every board move and drop, and every path of three squares whose first step is to a neighbour of a gold.
fn conceivable_moves(position: &Position) -> Vec<ShogiMove> {
    let mut moves = vec![ShogiMove::Pass];
    for to in Square::all() {
        moves.extend(PieceKind::ALL.map(|kind| ShogiMove::Drop { kind, to }));
        moves
            .extend(Square::all().flat_map(|from| [false, true].map(|promote| ShogiMove::Board { from, to, promote })));
    }
    for (from, _) in position.pieces().filter(|(_, piece)| piece.kind == Gold) {
        for via in Square::all().filter(|&via| matches!(offset(Side::Black, from, via), (0 | 1, -1..=1))) {
            moves.extend(Square::all().map(|to| ShogiMove::Through { from, via, to }));
        }
    }
    moves
}

#[test]
fn just_the_generated_moves_are_accepted() {
    let mut seen = 0;
    for_each_position(3, 300, |game| {
        seen += 1;
        // Each position has some 15,000 conceivable moves, so only a sample is tried.
        if seen % 37 != 0 {
            return;
        }
        let position = game.position();
        let legal = position.legal_moves();
        for attempt in conceivable_moves(position) {
            let expected = legal.contains(&attempt).then(|| position.after_legal(attempt));
            assert_eq!(position.is_legal(attempt), expected.is_some(), "{attempt} in {}", game.sfen());
            assert_eq!(position.after(attempt).ok(), expected, "{attempt} in {}", game.sfen());
        }
    });
}

#[test]
fn a_game_remembers_the_position_before_its_last_move() {
    for_each_position(11, 20, |game| {
        let Some(&chosen) = game.legal_moves().first() else { return };
        let mut next = game.clone();
        next.play(chosen).unwrap();
        let before = next.before_last_move().unwrap();
        assert_eq!((before.sfen(), before.last_move()), (game.sfen(), game.last_move()));
        assert!(before.before_last_move().is_none());
    });
}
