//! The start position of a KIF or KI2 file: its handicap line (手合割), or its board diagram and hands.

use super::board::Board;
use super::tree::Tree;
use super::{kif_line, presets};
use crate::Side;
use crate::input::{compact_lowercase, excerpt};
use crate::record::{RecordError, RecordFault};
use crate::shogi::Piece;

#[derive(Default)]
pub(super) struct Start {
    /// The handicap's name, and the number of the line that gave it.
    pub(super) handicap: Option<(String, usize)>,
    pub(super) turn: Option<Side>,
    /// The players are called 上手 and 下手.
    pub(super) has_handicap_titles: bool,
    /// The number of the last line that belonged to a board diagram.
    pub(super) diagram_line: Option<usize>,
    board: Board,
    ranks: usize,
}

impl Start {
    /// Reads a rank such as `|v香 ・ ・ ・ ・ ・ ・ ・ と|一`.
    pub(super) fn add_rank(&mut self, text: &str) -> Option<()> {
        let text = compact_lowercase(text);
        let mut marks = text.split('|').nth(1)?.chars().filter(|&mark| mark != '^');
        let mut cells = Vec::new();
        while let Some(mark) = marks.next() {
            cells.push(match mark {
                '・' => None,
                'v' => Some(Piece::from_kanji(marks.next()?, Side::White)?),
                _ => Some(Piece::from_kanji(mark, Side::Black)?),
            });
        }
        *self.board.ranks.get_mut(self.ranks)? = cells.try_into().ok()?;
        self.ranks += 1;
        Some(())
    }

    /// Reads a hand such as `飛 金二 歩十七`.
    pub(super) fn add_hand(&mut self, side: Side, text: &str) -> Option<()> {
        let text = compact_lowercase(text).replace(['、', '・'], "");
        if text.starts_with("残") {
            self.board.holds_the_rest = Some(side);
            return Some(());
        }
        let mut rest = if matches!(text.as_str(), "なし" | "無し" | "ナシ") { "" } else { &text };
        while let Some(kanji) = rest.chars().next() {
            let piece = Piece::from_kanji(kanji, side).filter(|piece| !piece.promoted)?;
            let after = &rest[kanji.len_utf8()..];
            rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '十' || NUMERALS.contains(&c));
            self.board.give(side, piece.kind, count(&after[..after.len() - rest.len()])?);
        }
        Some(())
    }

    /// Whether the record has said anything about its start.
    pub(super) fn is_stated(&self) -> bool {
        self.handicap.is_some() || self.diagram_line.is_some()
    }

    /// Starts the tree of moves. `first_move` helps to tell whose turn it is, if a diagram does not say.
    pub(super) fn into_tree(mut self, first_move: Option<&str>) -> Result<Tree, RecordError> {
        let (name, name_line) = self.handicap.unwrap_or((String::new(), 1));
        let preset = presets::of_kif(&name);
        let Some(line) = self.diagram_line else {
            let sfen = preset.ok_or_else(|| RecordFault::UnknownHandicap(excerpt(&name)).at(name_line))?;
            let turn = self.board.place_pieces(&sfen);
            return Tree::new(&self.board.sfen(self.turn.or(turn).unwrap_or(Side::Black)), name_line);
        };
        if self.ranks != 9 {
            return Err(RecordFault::Diagram.at(line));
        }
        // If the diagram is just the named handicap's position, White starts even when the record does not say so.
        let mut named = Board::default();
        let named_turn = preset.and_then(|sfen| named.place_pieces(&sfen)).filter(|_| named.ranks == self.board.ranks);
        let marked = first_move.and_then(|written| kif_line::mover(written.chars().next()?));
        let with_turn = |turn| Tree::new(&self.board.sfen(turn), line);
        if let Some(turn) = self.turn.or(marked).or(named_turn) {
            return with_turn(turn);
        }
        // Whoever gives a handicap moves first, unless this is a mating problem or the first move cannot be theirs.
        let giver_first = self.has_handicap_titles.then(|| with_turn(Side::White).ok()).flatten();
        let is_possible =
            |tree: &Tree| tree.position().has_king(Side::Black) && first_move.is_none_or(|it| tree.can_play(it));
        giver_first.filter(is_possible).map_or_else(|| with_turn(Side::Black), Ok)
    }
}

/// The kanji for one to nine.
pub(super) const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// A number of pieces in kanji or digits. No number means one.
fn count(text: &str) -> Option<usize> {
    let units = |text: &str| NUMERALS.iter().position(|&numeral| text.chars().eq([numeral])).map(|place| place + 1);
    match text.strip_prefix('十') {
        Some("") => Some(10),
        Some(rest) => Some(10 + units(rest)?),
        None if text.is_empty() => Some(1),
        None => units(text).or_else(|| text.parse::<u8>().ok().map(usize::from)),
    }
}
