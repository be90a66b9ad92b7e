//! Why a shogi move, claim or position is refused.

use saisho_rules::MoveError;
use saisho_rules::shogi::{IllegalShogiMove, Impasse, PositionFault, SfenError, Variant};

use super::shogi_names::{how_it_moves, kind_name, piece_name, square_name};
use super::side_name;
use crate::text::{Text, Words, say};

pub fn rule(words: Words, variant: Variant, rule: IllegalShogiMove) -> Text {
    use IllegalShogiMove as Rule;
    match rule {
        Rule::NoPieceAt(square) => say!(words, "rule-no-piece-at", square = square_name(words, square)),
        Rule::NoSuchPiece(piece) => say!(words, "rule-no-such-piece", piece = piece_name(words, variant, piece)),
        Rule::CannotReach(piece, square) => {
            say!(
                words,
                "rule-cannot-reach",
                piece = piece_name(words, variant, piece),
                square = square_name(words, square),
                how = how_it_moves(words, variant, piece)
            )
        }
        Rule::Blocked(square) => say!(words, "rule-blocked", square = square_name(words, square)),
        Rule::OwnPieceAt(square) => say!(words, "rule-own-piece", square = square_name(words, square)),
        Rule::NothingToCapture(square) => say!(words, "rule-nothing-to-capture", square = square_name(words, square)),
        Rule::StaysInCheck => say!(words, "rule-stays-in-check"),
        Rule::ExposesKing => say!(words, "rule-exposes-king"),
        Rule::MustPromote(kind) => say!(words, "rule-must-promote", piece = kind_name(words, kind)),
        Rule::CannotPromote(piece) => say!(words, "rule-cannot-promote", piece = piece_name(words, variant, piece)),
        Rule::OutsideZone => say!(words, "rule-outside-zone"),
        Rule::NotInHand(kind) => say!(words, "rule-not-in-hand", piece = kind_name(words, kind)),
        Rule::Occupied(square) => say!(words, "rule-occupied", square = square_name(words, square)),
        Rule::DeadDrop(kind) => say!(words, "rule-dead-drop", piece = kind_name(words, kind)),
        Rule::TwoPawns(file) => say!(words, "rule-two-pawns", file = file),
        Rule::PawnDropMate => say!(words, "rule-pawn-drop-mate"),
        Rule::CannotPass => say!(words, "rule-cannot-pass"),
        Rule::NoLastMove => say!(words, "rule-no-last-move"),
        other => Text::words(other.to_string()),
    }
}

/// Why a move in a record, or in the list after a position, cannot be played.
pub fn written_move(words: Words, number: usize, text: &str, error: &MoveError) -> Text {
    let why = match error {
        MoveError::Shogi(broken) => rule(words, Variant::Standard, *broken),
        MoveError::Ambiguous(_) => say!(words, "written-move-fault", fault = "ambiguous"),
        MoveError::GameOver => say!(words, "written-move-fault", fault = "over"),
        _ => say!(words, "written-move-fault", fault = "unreadable"),
    };
    say!(words, "written-move", number = number, text = Text::quote(text), why = why)
}

pub fn short_claim(words: Words, claim: &Impasse) -> Text {
    say!(
        words,
        "shogi-short-claim",
        king = if claim.in_check {
            "in-check"
        } else if claim.king_in_zone {
            "inside"
        } else {
            "outside"
        },
        pieces = claim.pieces,
        pieces_needed = Impasse::PIECES_NEEDED,
        points = claim.points,
        points_needed = claim.points_needed,
    )
}

fn fault(words: Words, fault: PositionFault) -> Text {
    match fault {
        PositionFault::Kings(side, count) => say!(words, "fault-kings", side = side_name(words, side), count = count),
        PositionFault::TooMany(kind, count) => {
            say!(words, "fault-too-many", piece = kind_name(words, kind), count = count, most = kind.in_a_set())
        }
        PositionFault::TwoPawns(side, file) => {
            say!(words, "fault-two-pawns", side = side_name(words, side), file = file)
        }
        PositionFault::DeadPiece(kind, square) => {
            say!(words, "fault-dead-piece", piece = kind_name(words, kind), square = square_name(words, square))
        }
        PositionFault::NoSuchPromotion(kind, square) => {
            say!(words, "fault-no-promotion", piece = kind_name(words, kind), square = square_name(words, square))
        }
        PositionFault::InCheckOutOfTurn(side) => say!(words, "fault-in-check", side = side_name(words, side)),
        other => Text::words(other.to_string()),
    }
}

pub fn explain_sfen(words: Words, error: &SfenError) -> Text {
    /// A board full of faults would not fit in a message.
    const MOST_FAULTS: usize = 12;
    let cause = match error {
        SfenError::Impossible(faults) => {
            return say!(
                words,
                "sfen-impossible",
                faults = Text::join(faults.iter().take(MOST_FAULTS).map(|found| fault(words, *found)), "; ")
            );
        }
        SfenError::Move { number, text, error } => return written_move(words, *number, text, error),
        SfenError::Link => return say!(words, "sfen-link"),
        SfenError::RankCount(count) => say!(words, "sfen-rank-count", count = *count),
        SfenError::RankLength { rank, squares } => say!(words, "sfen-rank-length", rank = *rank, squares = *squares),
        SfenError::Piece(letter) => say!(words, "sfen-piece", letter = Text::quote(&letter.to_string())),
        SfenError::Turn => say!(words, "sfen-turn"),
        SfenError::Hands => say!(words, "sfen-hands"),
        _ => say!(words, "sfen-ending"),
    };
    say!(words, "sfen-unreadable", cause = cause, example = saisho_rules::shogi::START_SFEN)
}
