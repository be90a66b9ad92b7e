//! What shogi pieces are called, and how they move.

use saisho_rules::Side;
use saisho_rules::shogi::{Handicap, Notation, Piece, PieceKind, Square, Variant};

use crate::text::{Arg, Locale, Span, Text, say};

/// The Fluent selector for a piece.
fn piece_key(variant: Variant, piece: Piece) -> &'static str {
    match (piece.promoted, piece.kind, variant) {
        (false, kind, _) | (_, kind @ PieceKind::King, _) => kind.name(),
        (true, PieceKind::Pawn, _) => "tokin",
        (true, PieceKind::Bishop, _) => "horse",
        (true, PieceKind::Rook, _) => "dragon",
        (true, PieceKind::Gold, _) => "void-general",
        (true, PieceKind::Lance, Variant::Void) => "white-horse",
        (true, PieceKind::Knight, Variant::Void) => "chess-knight",
        (true, PieceKind::Silver, Variant::Void) => "king-silver",
        (true, PieceKind::Lance, _) => "promoted-lance",
        (true, PieceKind::Knight, _) => "promoted-knight",
        (true, PieceKind::Silver, _) => "promoted-silver",
    }
}

pub fn piece_name(locale: Locale, variant: Variant, piece: Piece) -> Text {
    say!(locale, "shogi-piece", piece = piece_key(variant, piece))
}

pub fn how_it_moves(locale: Locale, variant: Variant, piece: Piece) -> Text {
    say!(locale, "shogi-how-it-moves", piece = piece_key(variant, piece))
}

pub fn kind_name(locale: Locale, kind: PieceKind) -> Text {
    say!(locale, "shogi-piece", piece = kind.name())
}

/// How each unpromoted piece moves, or each promoted one.
pub fn piece_moves(locale: Locale, variant: Variant, promoted: bool) -> Text {
    let has_that_face = |kind: &PieceKind| {
        !promoted || *kind != PieceKind::King && (*kind != PieceKind::Gold || variant == Variant::Void)
    };
    Text::sentences(PieceKind::ALL.into_iter().filter(has_that_face).map(|kind| {
        let piece = Piece { side: Side::Black, kind, promoted };
        let how = how_it_moves(locale, variant, piece);
        say!(locale, "alt-piece-moves", piece = piece_name(locale, variant, piece), how = how)
    }))
}

/// The square in the reader's notation: `7f` or `７六`.
pub fn square_name(locale: Locale, square: Square) -> String {
    if locale.notation == Notation::Japanese { square.in_japanese() } else { square.to_string() }
}

pub fn handicap_name(locale: Locale, handicap: Handicap) -> Text {
    // A Fluent variant key cannot start with a digit, so `2-piece` is selected by the number 2.
    let name = handicap.name();
    let key = name.strip_suffix("-piece").and_then(|count| count.parse().ok()).map_or(Arg::Choice(name), Arg::Number);
    say!(locale, "handicap-name", handicap = key)
}

/// Rewrites each square in `text`, such as `7f`, in the reader's notation.
pub fn with_squares_renamed(locale: Locale, mut text: Text) -> Text {
    for span in &mut text.0 {
        if let Span::Words(written) = span {
            let runs = written.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
            let renamed = runs.map(|run| {
                let (word, rest) = run.split_at(run.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len());
                Square::from_name(word).map_or_else(|| run.to_owned(), |square| square_name(locale, square) + rest)
            });
            *written = renamed.collect();
        }
    }
    text
}
