//! Explains why a shogi move, impasse declaration or position is refused.

use saisho_rules::MoveError;
use saisho_rules::shogi::{IllegalShogiMove, Impasse, PositionFault, SfenError, Variant};

use super::shogi_names::{how_it_moves, kind_name, piece_name, square_name};
use super::side_name;
use crate::text::{Locale, Text, say};

pub fn rule(locale: Locale, variant: Variant, rule: IllegalShogiMove) -> Text {
    use IllegalShogiMove as Rule;
    match rule {
        Rule::NoPieceAt(square) => say!(locale, "rule-no-piece-at", square = square_name(locale, square)),
        Rule::NoSuchPiece(piece) => say!(locale, "rule-no-such-piece", piece = piece_name(locale, variant, piece)),
        Rule::CannotReach(piece, square) => {
            let how = how_it_moves(locale, variant, piece);
            let piece = piece_name(locale, variant, piece);
            say!(locale, "rule-cannot-reach", piece = piece, square = square_name(locale, square), how = how)
        }
        Rule::Blocked(square) => say!(locale, "rule-blocked", square = square_name(locale, square)),
        Rule::OwnPieceAt(square) => say!(locale, "rule-own-piece", square = square_name(locale, square)),
        Rule::NothingToCapture(square) => say!(locale, "rule-nothing-to-capture", square = square_name(locale, square)),
        Rule::StaysInCheck => say!(locale, "rule-stays-in-check"),
        Rule::ExposesKing => say!(locale, "rule-exposes-king"),
        Rule::MustPromote(kind) => say!(locale, "rule-must-promote", piece = kind_name(locale, kind)),
        Rule::CannotPromote(piece) => say!(locale, "rule-cannot-promote", piece = piece_name(locale, variant, piece)),
        Rule::OutsideZone => say!(locale, "rule-outside-zone"),
        Rule::NotInHand(kind) => say!(locale, "rule-not-in-hand", piece = kind_name(locale, kind)),
        Rule::Occupied(square) => say!(locale, "rule-occupied", square = square_name(locale, square)),
        Rule::DeadDrop(kind) => say!(locale, "rule-dead-drop", piece = kind_name(locale, kind)),
        Rule::TwoPawns(file) => say!(locale, "rule-two-pawns", file = file),
        Rule::PawnDropMate => say!(locale, "rule-pawn-drop-mate"),
        Rule::CannotPass => say!(locale, "rule-cannot-pass"),
        Rule::NoLastMove => say!(locale, "rule-no-last-move"),
        other => Text::words(other.to_string()),
    }
}

/// Why a move in a record, or in the list after a position, cannot be played.
pub fn written_move(locale: Locale, number: usize, text: &str, error: &MoveError) -> Text {
    let why = match error {
        MoveError::Shogi(broken) => rule(locale, Variant::Standard, *broken),
        MoveError::Ambiguous(_) => say!(locale, "written-move-fault", fault = "ambiguous"),
        MoveError::GameOver => say!(locale, "written-move-fault", fault = "over"),
        _ => say!(locale, "written-move-fault", fault = "unreadable"),
    };
    say!(locale, "written-move", number = number, text = Text::quote(text), why = why)
}

pub fn short_claim(locale: Locale, claim: &Impasse) -> Text {
    say!(
        locale,
        "shogi-short-claim",
        king = match (claim.in_check, claim.king_in_zone) {
            (true, _) => "in-check",
            (false, true) => "inside",
            (false, false) => "outside",
        },
        pieces = claim.pieces,
        pieces_needed = Impasse::PIECES_NEEDED,
        points = claim.points,
        points_needed = claim.points_needed,
    )
}

fn fault(locale: Locale, fault: PositionFault) -> Text {
    match fault {
        PositionFault::Kings(side, count) => say!(locale, "fault-kings", side = side_name(locale, side), count = count),
        PositionFault::TooMany(kind, count) => {
            say!(locale, "fault-too-many", piece = kind_name(locale, kind), count = count, most = kind.in_a_set())
        }
        PositionFault::TwoPawns(side, file) => {
            say!(locale, "fault-two-pawns", side = side_name(locale, side), file = file)
        }
        PositionFault::DeadPiece(kind, square) => {
            say!(locale, "fault-dead-piece", piece = kind_name(locale, kind), square = square_name(locale, square))
        }
        PositionFault::NoSuchPromotion(kind, square) => {
            say!(locale, "fault-no-promotion", piece = kind_name(locale, kind), square = square_name(locale, square))
        }
        PositionFault::InCheckOutOfTurn(side) => say!(locale, "fault-in-check", side = side_name(locale, side)),
        other => Text::words(other.to_string()),
    }
}

pub fn explain_sfen(locale: Locale, error: &SfenError) -> Text {
    /// A board full of faults would not fit in a message.
    const MOST_FAULTS: usize = 12;
    let cause = match error {
        SfenError::Impossible(faults) => {
            let faults = faults.iter().take(MOST_FAULTS).map(|found| fault(locale, *found));
            return say!(locale, "sfen-impossible", faults = Text::join(faults, "; "));
        }
        SfenError::Move { number, text, error } => return written_move(locale, *number, text, error),
        SfenError::Link => return say!(locale, "sfen-link"),
        SfenError::RankCount(count) => say!(locale, "sfen-rank-count", count = *count),
        SfenError::RankLength { rank, squares } => say!(locale, "sfen-rank-length", rank = *rank, squares = *squares),
        SfenError::Piece(letter) => say!(locale, "sfen-piece", letter = Text::quote(&letter.to_string())),
        SfenError::Turn => say!(locale, "sfen-turn"),
        SfenError::Hands => say!(locale, "sfen-hands"),
        _ => say!(locale, "sfen-ending"),
    };
    say!(locale, "sfen-unreadable", cause = cause, example = saisho_rules::shogi::START_SFEN)
}
