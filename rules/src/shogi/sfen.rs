//! Reads, checks and prints SFEN. Reading one is the only way to make a [`Position`].

use std::fmt::Write;

use super::bitboard::{file_of, has_several};
use super::{Piece, PieceKind, Position, PositionText, Shogi, Square, Variant};
use crate::input::excerpt;
use crate::{MoveError, Side};

/// The usual start position.
pub const START_SFEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

/// Why a text is not a playable position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SfenError {
    /// The board has this many ranks instead of nine.
    #[error("an SFEN's board has 9 ranks between slashes, but this one has {0}")]
    RankCount(usize),
    /// A rank is too long or too short.
    #[error("rank {rank} of the SFEN has {squares} squares, not 9")]
    RankLength {
        /// From 1 to 9.
        rank: u8,
        /// The number of squares that the rank has.
        squares: usize,
    },
    /// This character of the board is not a piece.
    #[error("the SFEN's board has `{0}` where a piece should be")]
    Piece(char),
    /// The player to move is missing or unreadable.
    #[error("an SFEN's board must be followed by b or w, for the player to move")]
    Turn,
    /// The hands cannot be read.
    #[error("an SFEN's hands must be - or pieces with counts, such as R2Pb")]
    Hands,
    /// What follows the hands is not one move number.
    #[error("an SFEN must end with its hands, or with a move number")]
    MoveNumber,
    /// The text can be read, but no game could reach the position.
    #[error("the position is impossible: {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    Impossible(Vec<PositionFault>),
    /// One of the moves after the position cannot be played.
    #[error("move {number} ({text}) is refused: {error}")]
    Move {
        /// The move's number in the list, from 1.
        number: usize,
        /// The start of what was written.
        text: String,
        /// What is wrong with it.
        error: MoveError,
    },
    /// The text is a link that contains no position.
    #[error("the link holds no SFEN, and links are never opened")]
    Link,
}

/// One reason why a position is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionFault {
    /// The side has this many kings instead of one.
    #[error("{0} has {1} kings")]
    Kings(Side, u32),
    /// There are this many pieces of a kind, which is more than a set has.
    #[error("there are {count} {name}s, and a set has {most}", count = .1, name = .0.name(), most = .0.in_a_set())]
    TooMany(PieceKind, u32),
    /// The side has two unpromoted pawns on this file.
    #[error("{0} has two unpromoted pawns on file {1}")]
    TwoPawns(Side, u8),
    /// The piece on this square could never move.
    #[error("the {name} on {at} could never move", name = .0.name(), at = .1)]
    DeadPiece(PieceKind, Square),
    /// The piece on this square is promoted, and has no promoted form in this game.
    #[error("the {name} on {at} cannot be promoted in this game", name = .0.name(), at = .1)]
    NoSuchPromotion(PieceKind, Square),
    /// This side is in check, and it is not their turn.
    #[error("{0} is in check but not to move")]
    InCheckOutOfTurn(Side),
}

fn read_piece(letter: char, promoted: bool) -> Option<Piece> {
    let side = if letter.is_ascii_uppercase() { Side::Black } else { Side::White };
    Some(Piece { side, kind: PieceKind::from_letter(letter)?, promoted })
}

fn read_board(text: &str) -> Result<Vec<(Square, Piece)>, SfenError> {
    let ranks: Vec<&str> = text.split('/').collect();
    if ranks.len() != 9 {
        return Err(SfenError::RankCount(ranks.len()));
    }
    let mut pieces = Vec::new();
    for (rank, text) in (1..).zip(ranks) {
        let mut row: Vec<Option<Piece>> = Vec::new();
        let mut letters = text.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '1'..='9' => row.extend(('1'..=letter).map(|_| None)),
                _ => {
                    let name = if letter == '+' { letters.next().unwrap_or(letter) } else { letter };
                    row.push(Some(read_piece(name, letter == '+').ok_or(SfenError::Piece(name))?));
                }
            }
        }
        if row.len() != 9 {
            return Err(SfenError::RankLength { rank, squares: row.len() });
        }
        pieces.extend((1..=9).rev().zip(row).filter_map(|(file, piece)| Square::new(file, rank).zip(piece)));
    }
    Ok(pieces)
}

fn read_hands(text: &str) -> Option<Vec<(Piece, i8)>> {
    let entries = text.split_inclusive(|c: char| !c.is_ascii_digit()).filter(|_| text != "-");
    entries
        .map(|entry| {
            let letter = entry.chars().next_back()?;
            let piece = read_piece(letter, false).filter(|piece| piece.kind != PieceKind::King)?;
            let count = entry.strip_suffix(letter)?;
            Some((piece, if count.is_empty() { 1 } else { count.parse().ok().filter(|&count| count > 0)? }))
        })
        .collect()
}

impl Position {
    /// Reads a position and its move number. The hands and the number may be left off, and `startpos` is the usual start.
    ///
    /// The text may also be a USI `position` command or a lishogi analysis link, may have underscores for spaces, and
    /// may end with `moves` and a list of them. The result is the position after those moves.
    pub fn from_sfen(variant: Variant, sfen: &str) -> Result<(Self, u32), SfenError> {
        Self::read(variant, sfen, false)
    }

    /// As [`Position::from_sfen`], but one side may lack its king, as the attacker in a mating problem does.
    pub fn from_problem_sfen(variant: Variant, sfen: &str) -> Result<(Self, u32), SfenError> {
        Self::read(variant, sfen, true)
    }

    fn read(variant: Variant, text: &str, is_problem: bool) -> Result<(Self, u32), SfenError> {
        let text = PositionText::read(text)?;
        let mut reached = Self::read_fields(variant, &text.sfen, is_problem)?;
        for (number, written) in (1..).zip(&text.moves) {
            // Start a new game for each move, so that a repetition among these moves does not end it.
            let mut game = Shogi::starting_at(reached);
            game.read_move(written).and_then(|found| game.play(found)).map_err(|error| SfenError::Move {
                number,
                text: excerpt(written),
                error,
            })?;
            reached = (*game.position(), game.move_number());
        }
        Ok(reached)
    }

    fn read_fields(variant: Variant, sfen: &str, is_problem: bool) -> Result<(Self, u32), SfenError> {
        let fields: Vec<&str> = sfen.split_whitespace().collect();
        let pieces = read_board(fields.first().copied().unwrap_or_default())?;
        let turn = match fields.get(1).copied() {
            Some("b" | "B") => Side::Black,
            Some("w" | "W") => Side::White,
            _ => return Err(SfenError::Turn),
        };
        let hands = read_hands(fields.get(2).copied().unwrap_or("-")).ok_or(SfenError::Hands)?;
        let number = match fields.get(3..).unwrap_or_default() {
            [] => 1,
            [number] => number.parse::<u16>().map_err(|_| SfenError::MoveNumber)?.max(1),
            _ => return Err(SfenError::MoveNumber),
        };

        let mut position = Self::empty(variant, turn);
        pieces.into_iter().for_each(|(square, piece)| position.put(square, piece));
        hands.into_iter().for_each(|(piece, count)| position.change_hand(piece.side, piece.kind, count));
        position.find_checkers();
        match position.faults(is_problem) {
            faults if faults.is_empty() => Ok((position, number.into())),
            faults => Err(SfenError::Impossible(faults)),
        }
    }

    fn faults(&self, is_problem: bool) -> Vec<PositionFault> {
        let kings = |side| self.of_kind(side, PieceKind::King).count_ones();
        let mut faults: Vec<_> = Side::BOTH
            .into_iter()
            .filter(|&side| kings(side) != 1 && !(is_problem && kings(side) == 0 && kings(side.opponent()) == 1))
            .map(|side| PositionFault::Kings(side, kings(side)))
            .collect();
        for kind in PieceKind::IN_HAND {
            let count = Side::BOTH
                .into_iter()
                .map(|side| self.of_kind(side, kind).count_ones() + u32::from(self.in_hand(side, kind)))
                .sum();
            if count > kind.in_a_set().into() {
                faults.push(PositionFault::TooMany(kind, count));
            }
        }
        for side in Side::BOTH {
            let pawns = self.of_piece(Piece { side, kind: PieceKind::Pawn, promoted: false });
            let doubled = Square::all().filter(|top| top.rank() == 1 && has_several(pawns & file_of(*top)));
            faults.extend(doubled.map(|top| PositionFault::TwoPawns(side, top.file())));
        }
        for (square, piece) in self.pieces() {
            if piece.promoted && !self.variant().promotes(piece.kind) {
                faults.push(PositionFault::NoSuchPromotion(piece.kind, square));
            } else if !piece.promoted && square.ranks_ahead(piece.side) < piece.kind.dead_ranks() {
                faults.push(PositionFault::DeadPiece(piece.kind, square));
            }
        }
        let waiting = self.turn().opponent();
        if kings(waiting) == 1 && self.attackers(self.king(waiting), self.turn(), self.occupied()) != 0 {
            faults.push(PositionFault::InCheckOutOfTurn(waiting));
        }
        faults
    }

    /// The position as an SFEN with this move number.
    pub fn to_sfen(&self, move_number: u32) -> String {
        let rank_text = |rank| {
            let squares = (1..=9).rev().filter_map(|file| Square::new(file, rank));
            let spelled_out: String = squares
                .map(|square| self.piece_at(square).map_or_else(|| "1".to_owned(), |piece| piece.to_string()))
                .collect();
            (2..=9).rev().fold(spelled_out, |text, run| text.replace(&"1".repeat(run), &run.to_string()))
        };
        let mut hands = String::new();
        for piece in
            Side::BOTH.into_iter().flat_map(|side| PieceKind::IN_HAND.map(|kind| Piece { side, kind, promoted: false }))
        {
            // Writing to a string cannot fail.
            let _ = match self.in_hand(piece.side, piece.kind) {
                0 => Ok(()),
                1 => write!(hands, "{piece}"),
                count => write!(hands, "{count}{piece}"),
            };
        }
        let board = (1..=9).map(rank_text).collect::<Vec<_>>().join("/");
        let turn = if self.turn() == Side::Black { 'b' } else { 'w' };
        format!("{board} {turn} {} {move_number}", if hands.is_empty() { "-" } else { &hands })
    }
}
