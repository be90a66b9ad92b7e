//! Moves and board diagrams as KIF files spell them.

use super::japanese::{NAMES, name, square};
use super::scanner::KANJI_NUMERALS;
use crate::Side;
use crate::shogi::PieceKind::{Knight, Lance, Silver};
use crate::shogi::{Piece, PieceKind, Position, Shogi, ShogiMove, Square};

const FILES: &str = "  ９ ８ ７ ６ ５ ４ ３ ２ １";
const EDGE: &str = "+---------------------------+";

impl Shogi {
    /// A legal move, such as `７六歩(77)`. KIF has no way to write a void general's own moves.
    pub(crate) fn kif_move(&self, chosen: ShogiMove) -> Option<String> {
        let piece = name(self.position().describe(chosen).piece?);
        match chosen {
            ShogiMove::Board { from, to, promote } => {
                let to = if self.last_destination() == Some(to) { "同\u{3000}".to_owned() } else { square(to) };
                Some(format!("{to}{piece}{}({}{})", if promote { "成" } else { "" }, from.file(), from.rank()))
            }
            ShogiMove::Drop { to, .. } => Some(format!("{}{piece}打", square(to))),
            ShogiMove::Through { .. } | ShogiMove::Pass => None,
        }
    }
}

impl Piece {
    /// The name that a Japanese move gives the piece.
    pub(crate) fn japanese_name(self) -> &'static str {
        name(self)
    }

    /// The piece that one character stands for in a diagram.
    pub(crate) fn from_kanji(kanji: char, side: Side) -> Option<Self> {
        let (_, name) = NAMES.iter().find(|(words, _)| words.split(' ').any(|word| word.chars().eq([kanji])))?;
        Some(Self { side, kind: name.kind, promoted: name.promoted })
    }
}

impl Position {
    /// The lines of a board diagram, with the hands and the player to move.
    pub(crate) fn kif_diagram(&self) -> Vec<String> {
        let mut lines = vec![format!("後手の持駒：{}", self.kif_hand(Side::White)), FILES.into(), EDGE.into()];
        for (rank, numeral) in (1..).zip(KANJI_NUMERALS) {
            let squares = (1..=9).rev().filter_map(|file| Square::new(file, rank));
            let cells: String = squares.map(|square| cell(self.piece_at(square))).collect();
            lines.push(format!("|{cells}|{numeral}"));
        }
        lines.extend([EDGE.into(), format!("先手の持駒：{}", self.kif_hand(Side::Black))]);
        if self.turn() == Side::White {
            lines.push("後手番".into());
        }
        lines
    }

    fn kif_hand(&self, side: Side) -> String {
        let entry = |kind| {
            let count = usize::from(self.in_hand(side, kind));
            let mut entry = name(Piece { side, kind, promoted: false }).to_owned();
            entry.extend((count >= 10).then_some('十'));
            if count > 1 {
                entry.extend((count % 10).checked_sub(1).map(|place| KANJI_NUMERALS[place]));
            }
            (count > 0).then_some(entry)
        };
        let entries: Vec<_> = PieceKind::IN_HAND.into_iter().filter_map(entry).collect();
        if entries.is_empty() { "なし".to_owned() } else { entries.join("\u{3000}") }
    }
}

/// A square of a diagram, which has room for one kanji.
fn cell(piece: Option<Piece>) -> String {
    let Some(piece) = piece else { return " ・".to_owned() };
    let kanji = match (piece.kind, piece.promoted) {
        (Lance, true) => "杏",
        (Knight, true) => "圭",
        (Silver, true) => "全",
        _ => name(piece),
    };
    format!("{}{kanji}", if piece.side == Side::White { 'v' } else { ' ' })
}
