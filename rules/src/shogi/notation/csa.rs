//! Moves and pieces as CSA files spell them.

use super::pattern::{Name, Pattern, Promotion, Route};
use super::scanner::Scanner;
use crate::Side;
use crate::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use crate::shogi::{Piece, Position, ShogiMove};

const NAMES: &[(&str, Name)] = &[
    ("fu", Name::plain(Pawn)),
    ("ky", Name::plain(Lance)),
    ("ke", Name::plain(Knight)),
    ("gi", Name::plain(Silver)),
    ("ki", Name::plain(Gold)),
    ("ka", Name::plain(Bishop)),
    ("hi", Name::plain(Rook)),
    ("ou", Name::plain(King)),
    ("to", Name::promoted(Pawn)),
    ("ny", Name::promoted(Lance)),
    ("nk", Name::promoted(Knight)),
    ("ng", Name::promoted(Silver)),
    ("um", Name::promoted(Bishop)),
    ("ry", Name::promoted(Rook)),
];

/// Reads `[sign] origin square piece`. CSA names the piece as it is after the move, so the board is needed to tell
/// whether it promotes.
pub(super) fn read(text: &str, position: &Position) -> Option<Pattern> {
    let mut scanner = Scanner::new(text);
    scanner.take("+");
    let from = if scanner.take("00") { None } else { Some(scanner.square()?) };
    let to = scanner.square()?;
    let name = scanner.meaning(NAMES)?;
    let promotes = name.promoted && from.and_then(|from| position.piece_at(from)).is_none_or(|piece| !piece.promoted);
    let (route, promotion) = match from {
        _ if promotes => (from.map_or(Route::Drop, |_| Route::Board), Promotion::Taken),
        Some(_) => (Route::Board, Promotion::Declined),
        None => (Route::Drop, Promotion::Unstated),
    };
    let name = Some(if promotes { Name::plain(name.kind) } else { name });
    scanner.is_done().then(|| Pattern { name, from, to: Some(to), route, promotion, ..Pattern::default() })
}

impl Piece {
    /// Two letters, such as `FU`. A void general has none.
    pub(crate) fn csa_name(self) -> String {
        NAMES.iter().filter(|(_, name)| *name == Name::of(self)).map(|(code, _)| code.to_ascii_uppercase()).collect()
    }

    /// The inverse of [`Piece::csa_name`].
    pub(crate) fn from_csa_name(code: &str, side: Side) -> Option<Self> {
        let (_, name) = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(code))?;
        Some(Self { side, kind: name.kind, promoted: name.promoted })
    }
}

impl Position {
    /// A legal move without its sign, such as `7776FU`. CSA has no way to write a void general's own moves.
    pub(crate) fn csa_move(&self, chosen: ShogiMove) -> Option<String> {
        let piece = self.describe(chosen).piece?;
        let (from, to, promote) = match chosen {
            ShogiMove::Board { from, to, promote } => (from.file() * 10 + from.rank(), to, promote),
            ShogiMove::Drop { to, .. } => (0, to, false),
            ShogiMove::Through { .. } | ShogiMove::Pass => return None,
        };
        let name = Piece { promoted: piece.promoted || promote, ..piece }.csa_name();
        Some(format!("{from:02}{}{}{name}", to.file(), to.rank()))
    }
}
