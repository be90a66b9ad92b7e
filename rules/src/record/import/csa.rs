//! Reads CSA, versions 1 to 3.

use super::board::Board;
use super::tree::Tree;
use super::{Imported, ending, name, unknown_line};
use crate::Side;
use crate::record::{RecordError, RecordFault, lines};
use crate::shogi::{Piece, Square};

/// Whether a line is distinctive enough to identify the text as CSA.
pub(super) fn identifies_format(line: &str) -> bool {
    let first = line.split([' ', ',']).next().unwrap_or_default();
    // An SFEN may start with `N+` or `P1` too.
    let is_sfen = first.matches('/').count() >= 8;
    !is_sfen && (first.starts_with('\'') || is_move(first) || (first.len() > 1 && starts_header(first)))
}

/// Whether a word starts a statement that belongs before the moves.
pub(super) fn starts_header(word: &str) -> bool {
    match word.as_bytes() {
        [b'V', b'1'..=b'3'] | [b'V', b'1'..=b'3', b'.', _] | [b'+' | b'-'] => true,
        [b'N' | b'P', b'+' | b'-', ..] | [b'$', b'A'..=b'Z', ..] => true,
        [b'P', b'I', rest @ ..] => matches!(rest, [] | [b'1'..=b'9' | b',', ..]),
        [b'P', b'1'..=b'9', rest @ ..] => matches!(rest, [] | [b'+' | b'-' | b'*', ..]),
        _ => false,
    }
}

/// Whether a word starts a statement that only describes the game: CSA's own `$`, or one that a server adds.
pub(super) fn is_information(word: &str) -> bool {
    let is_label = |label: &str| {
        label.starts_with(char::is_uppercase) && label.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
    };
    word.starts_with('$')
        || word.starts_with("I+")
        || word.starts_with("I-")
        || word.split_once(':').is_some_and(|(label, _)| is_label(label))
}

pub(super) fn is_move(statement: &str) -> bool {
    matches!(statement.as_bytes(), [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', ..])
}

pub(super) fn is_time(statement: &str) -> bool {
    statement.strip_prefix('T').is_some_and(|time| time.trim().parse::<f64>().is_ok())
}

fn is_play(statement: &str) -> bool {
    is_move(statement) || statement.starts_with('%')
}

/// The index of the first statement of each game after the first. One begins at a `/`, or at a header after a move.
fn later_games(statements: &[(usize, &str)]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut pending = None;
    let mut has_played = false;
    for (index, &(_, text)) in statements.iter().enumerate() {
        if text == "/" || has_played && text.starts_with(['V', 'N', 'P']) && starts_header(text) {
            pending = pending.or(Some(index));
            has_played = false;
        }
        if is_play(text) || text.starts_with('P') {
            starts.extend(pending.take());
            has_played |= is_play(text);
        }
    }
    starts
}

pub(super) fn read(text: &str) -> Result<Imported, RecordError> {
    let all = lines::numbered(text).flat_map(|(line, text)| statements(text).map(move |text| (line, text)));
    let all: Vec<_> = all.filter(|(_, text)| !text.starts_with('#')).collect();
    let later = later_games(&all);
    let mut statements = all.iter().copied().take(later.first().copied().unwrap_or(usize::MAX)).peekable();
    let mut head = Header::default();
    while let Some((line, text)) = statements.next_if(|(_, text)| !is_play(text)) {
        head.read(text, line).map_err(|fault| fault.at(line))?;
    }
    let mut tree = head.tree(statements.peek().map(|&(_, text)| text))?;
    for (line, text) in statements {
        if is_move(text) {
            tree.play(text, side(text), line)?;
        } else if let Some(word) = text.strip_prefix('%').and_then(|word| ending::of_csa(word, tree.position().turn()))
        {
            tree.end(word, None);
        } else if let Some(comment) = comment(text) {
            tree.comment(comment);
        } else if let Some(remark) = text.strip_prefix('\'') {
            match ending::of_floodgate(remark) {
                Some((word, winner)) => tree.end(word, Some(winner)),
                None => tree.refine_result(remark),
            }
        } else if !(tree.has_ended() || is_time(text) || is_information(text) || text == "/") {
            return Err(unknown_line(text).at(line));
        }
    }
    Ok(Imported { games: 1 + later.len(), ..tree.finish(head.names)? })
}

/// Splits a line into statements at its commas. A comma in a comment never splits, and one in a name or a header's
/// value splits only if a valid statement follows it.
fn statements(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    let all = std::iter::from_fn(move || {
        let text = rest.take()?.trim_start();
        let mut cuts = text.match_indices(',').map(|(place, _)| (&text[..place], &text[place + 1..]));
        let parts = match text.as_bytes().first() {
            Some(b'\'' | b'#') => None,
            Some(b'N' | b'$') => cuts.find(|(_, rest)| {
                let next = rest.split([',', ' ']).next().unwrap_or_default();
                starts_header(next) || (is_move(next) && next.len() == 7)
            }),
            _ => cuts.next(),
        };
        rest = parts.map(|(_, rest)| rest);
        Some(parts.map_or(text, |(first, _)| first).trim_end())
    });
    all.filter(|text| !text.is_empty())
}

/// The text of a comment on the game (`'*`). A plain `'` starts a remark about the file, which is not kept.
fn comment(statement: &str) -> Option<&str> {
    statement.strip_prefix("'*")
}

/// The side that a leading `+` or `-` stands for.
fn side(text: &str) -> Option<Side> {
    match text.as_bytes().first()? {
        b'+' => Some(Side::Black),
        b'-' => Some(Side::White),
        _ => None,
    }
}

/// The header: everything before the first move.
#[derive(Default)]
struct Header<'a> {
    names: [Option<String>; 2],
    comments: Vec<&'a str>,
    board: Board,
    has_rank: [bool; 9],
    /// The number of the last line that placed pieces.
    board_line: Option<usize>,
    turn: Option<Side>,
}

impl<'a> Header<'a> {
    fn read(&mut self, text: &'a str, line: usize) -> Result<(), RecordFault> {
        match text.as_bytes() {
            [b'\'', ..] => self.comments.extend(comment(text)),
            [b'V', b'0'..=b'9', ..] | [b'/'] => {}
            [b'N', sign @ (b'+' | b'-'), ..] => self.names[usize::from(*sign == b'-')] = name(&text[2..]),
            [b'+' | b'-'] => self.turn = side(text),
            _ if is_information(text) => self.turn = self.turn.or(text.strip_prefix("To_Move:").and_then(side)),
            [b'P', ..] => {
                self.board_line = Some(line);
                self.place_pieces(&text[1..].replace(char::is_whitespace, "")).ok_or(RecordFault::Diagram)?;
            }
            _ if is_time(text) => {}
            _ => return Err(unknown_line(text)),
        }
        Ok(())
    }

    /// Places the pieces of a `P` statement. `text` has no `P` and no spaces, since editors and chats do not preserve
    /// spaces.
    fn place_pieces(&mut self, text: &str) -> Option<()> {
        let (kind, rest) = text.split_at_checked(1)?;
        if let Ok(rank @ 1..=9) = kind.parse::<usize>() {
            self.board.ranks[rank - 1] = cells(rest)?;
            self.has_rank[rank - 1] = true;
            return Some(());
        }
        let owner = side(kind);
        if owner.is_none() {
            (kind == "I").then(|| self.board.place_start_position())?;
        }
        for start in (0..rest.len()).step_by(4) {
            let place = rest.get(start..start + 2)?.parse::<u8>().ok()?;
            let code = rest.get(start + 2..start + 4)?;
            let piece = Piece::from_csa_name(code, owner.unwrap_or(Side::White));
            match (owner, Square::new(place / 10, place % 10)) {
                (None, Some(square)) => {
                    let kind = piece?.kind;
                    self.board.at(square).take().filter(|removed| removed.kind == kind)?;
                }
                (Some(_), Some(square)) => *self.board.at(square) = Some(piece?),
                (Some(_), None) if place == 0 && code == "AL" => self.board.holds_the_rest = owner,
                (Some(owner), None) if place == 0 => self.board.give(owner, piece.filter(|it| !it.promoted)?.kind, 1),
                _ => return None,
            }
        }
        Some(())
    }

    /// Starts the tree of moves from this header. `next` is the first move or the ending, if there is one.
    fn tree(&mut self, next: Option<&str>) -> Result<Tree, RecordError> {
        let line = self.board_line.unwrap_or(1);
        if self.board_line.is_none() {
            next.ok_or(RecordFault::UnknownFormat.at(1))?;
            self.board.place_start_position();
        } else if self.has_rank.contains(&true) && self.has_rank.contains(&false) {
            return Err(RecordFault::Diagram.at(line));
        }
        let mut tree = Tree::new(&self.board.sfen(self.turn.or(next.and_then(side)).unwrap_or(Side::Black)), line)?;
        self.comments.iter().for_each(|comment| tree.comment(comment));
        Ok(tree)
    }
}

/// Reads the squares of a rank such as `*-HI*****-KA*`.
fn cells(mut text: &str) -> Option<[Option<Piece>; 9]> {
    let mut cells = [None; 9];
    for cell in &mut cells {
        if let Some(rest) = text.strip_prefix('*') {
            text = rest;
        } else {
            *cell = Some(Piece::from_csa_name(text.get(1..3)?, side(text)?)?);
            text = &text[3..];
        }
    }
    text.is_empty().then_some(cells)
}
