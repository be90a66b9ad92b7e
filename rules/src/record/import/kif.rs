//! Reads KIF and KI2.

use super::diagram::Start;
use super::kif_line::{self, Line};
use super::tree::Tree;
use super::{Imported, ending, name, unknown_line};
use crate::Side;
use crate::record::{RecordError, RecordFault, lines};

pub(super) fn read(text: &str) -> Result<Imported, RecordError> {
    let mut lines = lines::numbered(text).map(|(number, text)| (number, text.trim())).peekable();
    let is_move =
        |text| matches!(Line::of(text), Line::Numbered(..) | Line::Moves | Line::Summary | Line::Variation(_));
    let mut head = Header::default();
    while let Some((number, text)) = lines.next_if(|&(_, text)| !is_move(text)) {
        head.read(text, number).map_err(|fault| fault.at(number))?;
    }
    let first = lines.peek().map(|&(_, text)| Line::of(text));
    if first.is_none() && !head.has_heading && !head.start.is_stated() {
        return Err(RecordFault::UnknownFormat.at(1));
    }
    let has_diagram = head.start.diagram_line.is_some();
    let first_mover = lines.peek().and_then(|(_, text)| text.chars().find_map(kif_line::mover));
    let tree = head.start.into_tree(first_mover)?;
    // Numbering can start mid-game only after a diagram. A handicap game may start at 2, counting Black's skipped move.
    let first_number = match first {
        Some(Line::Numbered(number, _)) if has_diagram => number,
        Some(Line::Numbered(2, _)) if tree.position().turn() == Side::White => 2,
        _ => 1,
    };
    let mut moves = Moves { tree, first_number, verifies_move_count: !has_diagram };
    head.comments.into_iter().for_each(|comment| moves.tree.comment(comment));
    lines.try_for_each(|(number, text)| moves.read(text, number))?;
    moves.tree.finish(head.names)
}

/// The header: everything before the first move.
#[derive(Default)]
struct Header<'a> {
    start: Start,
    names: [Option<String>; 2],
    comments: Vec<&'a str>,
    has_heading: bool,
}

impl<'a> Header<'a> {
    fn read(&mut self, text: &'a str, line: usize) -> Result<(), RecordFault> {
        match Line::of(text) {
            Line::Comment(comment) => self.comments.push(comment),
            Line::Header(label, value) => self.header(label, value, line).ok_or(RecordFault::Diagram)?,
            Line::Edge => self.start.diagram_line = Some(line),
            Line::Rank => {
                self.start.diagram_line = Some(line);
                self.start.add_rank(text).ok_or(RecordFault::Diagram)?;
            }
            Line::Turn(side) => self.start.turn = Some(side),
            Line::Heading => self.has_heading = true,
            // An unknown line at the top may be a title. Further down it could be a damaged first move, so refuse it.
            Line::Unknown if self.has_heading || self.start.is_stated() || kif_line::holds_move(text) => {
                return Err(unknown_line(text));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads one header line. Returns `None` for a hand that cannot be read.
    fn header(&mut self, label: &str, value: &str, line: usize) -> Option<()> {
        if let Some(owner) = label.strip_suffix("持駒").or_else(|| label.strip_suffix("持ち駒")) {
            return self.start.add_hand(side(owner.trim_end_matches('の')).unwrap_or(Side::Black), value);
        }
        match (label, side(label)) {
            ("手合割" | "手合", _) => self.start.handicap = Some((value.to_owned(), line)),
            ("手番", _) => self.start.turn = side(value.trim_end_matches('番')),
            (_, Some(side)) => self.names[side.index()] = name(value),
            _ => {}
        }
        Some(())
    }
}

fn side(title: &str) -> Option<Side> {
    match title {
        "先手" | "下手" | "攻方" | "詰方" => Some(Side::Black),
        "後手" | "上手" | "玉方" | "受方" => Some(Side::White),
        _ => None,
    }
}

struct Moves {
    tree: Tree,
    /// The number that the record gives its first move.
    first_number: usize,
    /// Whether the closing line's move count can be verified. It can in a main line with no diagram, where the count is
    /// known to run from the start position.
    verifies_move_count: bool,
}

impl Moves {
    fn read(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        match Line::of(text) {
            Line::Skipped => {}
            // 81Dojo gives these endings only as comments.
            Line::Comment("反則手にて終局") => self.tree.end("反則勝ち", None),
            Line::Comment("時間切れにて終局") => self.tree.end("時間切れ", None),
            Line::Comment("接続切れにて終局") => self.tree.end("接続切れ", None),
            Line::Comment(comment) => {
                self.tree.comment(comment);
                self.tree.refine_result(comment);
            }
            Line::Numbered(found, written) => {
                let expected = self.first_number + self.tree.depth();
                let written = kif_line::without_time(written);
                // Programs differ on whether an ending has a number of its own.
                let is_close = found.abs_diff(expected) == 1 && ending::leading_word(written).is_some();
                if found != expected && !is_close && !self.tree.has_ended() {
                    return Err(RecordFault::MoveNumber { expected, found }.at(line));
                }
                self.play(written, line)?;
            }
            Line::Moves => {
                for part in kif_line::split_moves(text) {
                    match Line::of(part) {
                        Line::Summary => self.close(part, line)?,
                        _ => self.play(kif_line::without_time(part), line)?,
                    }
                }
            }
            Line::Summary => self.close(text, line)?,
            Line::Variation(number) => {
                self.verifies_move_count = false;
                if !self.tree.branch(number.checked_sub(self.first_number).unwrap_or(usize::MAX))? {
                    return Err(RecordFault::Variation(number).at(line));
                }
            }
            Line::Header("手合割", _) | Line::Heading if self.tree.has_ended() => {
                return Err(RecordFault::AfterResult.at(line));
            }
            Line::Header(..) if self.tree.has_ended() => {}
            // Some programs repeat the heading over each variation.
            Line::Heading => {}
            _ => return Err(unknown_line(text).at(line)),
        }
        Ok(())
    }

    /// Reads the closing line (`まで…`). KI2 has no move numbers, so only this line's count can show that moves were
    /// lost.
    fn close(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        let found = self.tree.depth();
        // Allow one extra, since some programs count the ending, or an illegal move that they leave out.
        let is_more = |&stated: &usize| self.verifies_move_count && stated > found + self.first_number;
        if let Some(stated) = ending::stated_count(text).filter(is_more) {
            return Err(RecordFault::MoveCount { stated, found }.at(line));
        }
        let (word, winner) = ending::summary(text);
        self.tree.end(word, winner);
        Ok(())
    }

    fn play(&mut self, written: &str, line: usize) -> Result<(), RecordError> {
        let mover = written.chars().next().and_then(kif_line::mover);
        let unmarked = written.trim_start_matches(|c| kif_line::mover(c).is_some());
        match ending::leading_word(unmarked) {
            Some(word) => self.tree.end(word, None),
            None => self.tree.play(written, mover, line)?,
        }
        Ok(())
    }
}
