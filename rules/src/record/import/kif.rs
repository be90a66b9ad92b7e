//! Reads KIF and KI2.

use super::diagram::Start;
use super::kif_line::{self, Line, side};
use super::tree::Tree;
use super::{Imported, ending, kif_games, name, unknown_line};
use crate::Side;
use crate::record::{RecordError, RecordFault, lines};

pub(super) fn read(text: &str) -> Result<Imported, RecordError> {
    let mut lines: Vec<(usize, &str)> = lines::numbered(text).map(|(number, text)| (number, text.trim())).collect();
    let later = kif_games::later_games(&lines);
    lines.truncate(later.first().copied().unwrap_or(usize::MAX));
    let is_move =
        |text| matches!(Line::of(text), Line::Numbered(..) | Line::Moves | Line::Summary | Line::Variation(_));
    let (above, lines) = lines.split_at(lines.iter().position(|&(_, text)| is_move(text)).unwrap_or(lines.len()));
    let mut head = Header::default();
    for &(number, text) in above {
        head.read(text, number).map_err(|fault| fault.at(number))?;
    }
    let first = lines.first().map(|&(_, text)| Line::of(text));
    if first.is_none() && !head.has_heading && !head.start.is_stated() {
        return Err(RecordFault::UnknownFormat.at(1));
    }
    let has_diagram = head.start.diagram_line.is_some();
    let tree = head.start.into_tree(lines.first().and_then(|(_, text)| kif_line::moves_on(text).first().copied()))?;
    // Numbering can start mid-game only after a diagram. A handicap game may start at 2, counting Black's skipped move.
    let first_number = match first {
        Some(Line::Numbered(number, _)) if has_diagram => number,
        Some(Line::Numbered(2, _)) if tree.position().turn() == Side::White => 2,
        _ => 1,
    };
    let mut moves = Moves { tree, first_number, last_number: None, verifies_move_count: !has_diagram, footer: None };
    head.comments.into_iter().for_each(|comment| moves.tree.comment(comment));
    for (index, &(number, text)) in lines.iter().enumerate() {
        moves.read(text, number, &lines[index + 1..])?;
    }
    Ok(Imported { games: 1 + later.len(), ..moves.tree.finish(head.names)? })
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
        let title = kif_line::hand_owner(label).unwrap_or(label);
        self.start.has_handicap_titles |= ["上手", "下手"].contains(&title);
        if kif_line::hand_owner(label).is_some() {
            return self.start.add_hand(side(title).unwrap_or(Side::Black), value);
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

struct Moves {
    tree: Tree,
    /// The number that the record gives its first move.
    first_number: usize,
    /// Whether the closing line's move count can be verified. It can in a main line with no diagram, where the count is
    /// known to run from the start position.
    verifies_move_count: bool,
    /// The number written before the last move of this line of play.
    last_number: Option<usize>,
    /// The error for a line that means nothing. It is only a footer, unless a move follows it.
    footer: Option<RecordError>,
}

impl Moves {
    fn read(&mut self, text: &str, line: usize, rest: &[(usize, &str)]) -> Result<(), RecordError> {
        match Line::of(text) {
            // Some programs repeat the heading over each variation.
            Line::Skipped | Line::Heading => {}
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
                // A number may be typed twice, and those after it may follow on from it. No move is lost by that.
                let follows_on = self.last_number.replace(found).is_some_and(|last| found == last || found == last + 1);
                if found != expected && !is_close && !follows_on && !self.tree.has_ended() {
                    return Err(RecordFault::MoveNumber { expected, found }.at(line));
                }
                if text.ends_with('+') {
                    self.tree.expect_variation();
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
                (self.verifies_move_count, self.last_number, self.footer) = (false, None, None);
                let own = rest.iter().take_while(|(_, text)| !matches!(Line::of(text), Line::Variation(_)));
                let moves: Vec<&str> = own.flat_map(|(_, text)| kif_line::moves_on(text)).collect();
                let depth = number.checked_sub(self.first_number).unwrap_or(usize::MAX);
                if !self.tree.branch(depth, &moves, line)? {
                    return Err(RecordFault::Variation(number).at(line));
                }
            }
            _ if self.tree.has_ended() => {}
            Line::Unknown if kif_line::may_be_damaged_move(text) => return Err(unknown_line(text).at(line)),
            _ => self.footer = self.footer.take().or_else(|| Some(unknown_line(text).at(line))),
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
            None => self.footer.take().map_or_else(|| self.tree.play(written, mover, line), Err)?,
        }
        Ok(())
    }
}
