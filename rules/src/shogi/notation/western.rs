//! Western notation. Loosely typed USI is read here too, as Western notation that names no piece.

use super::pattern::{Name, Pattern, Promotion, Route};
use super::scanner::Scanner;
use crate::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use crate::shogi::{Piece, Position, ShogiMove};

const NAMES: &[(&str, Name)] = &[
    ("p pawn", Name::plain(Pawn)),
    ("l lance", Name::plain(Lance)),
    ("n knight", Name::plain(Knight)),
    ("s silver silvergeneral", Name::plain(Silver)),
    ("g gold goldgeneral", Name::plain(Gold)),
    ("b bishop", Name::plain(Bishop)),
    ("r rook", Name::plain(Rook)),
    ("k king", Name::plain(King)),
    ("t tokin", Name::promoted(Pawn)),
    ("h horse dragonhorse", Name::promoted(Bishop)),
    ("d dragon dragonking", Name::promoted(Rook)),
    ("whitehorse", Name::promoted(Lance)),
    ("v void voidgeneral", Name::promoted(Gold)),
];
const PROMOTIONS: &[(&str, Promotion)] = &[
    ("+ promote promotes promoting promotion andpromote andpromotes", Promotion::Taken),
    ("= unpromoted nopromote nopromotion withoutpromoting withoutpromotion", Promotion::Declined),
];
const DROP: &str = "* ' ’ ‘ ′ ʼ ` @ drop drops dropped";
const CAPTURE: &str = "x × take takes capture captures";
const FILLER: &str = "to on at > →";
const IN_PLACE: &str = "x! ×! igui";

/// Reads `[piece] [origin] [x via] [x or *] square [+ or =]`.
pub(super) fn read(text: &str) -> Option<Pattern> {
    read_with_squares(text).or_else(|| read_with_file(text))
}

/// Reads a move whose origin is a file alone, such as `S6-57`.
fn read_with_file(text: &str) -> Option<Pattern> {
    let (piece, rest) = text.split_at(text.find(|c| matches!(c, '1'..='9'))?);
    let (file, path) = rest.split_at(1);
    let pattern = read_with_squares(&format!("{piece}{path}"))?;
    let is_whole = path.starts_with(['-', 'x', '×']) && pattern.name.is_some() && pattern.from.is_none();
    (is_whole && pattern.route != Route::Drop).then(|| Pattern { from_file: file.parse().ok(), ..pattern })
}

fn read_with_squares(text: &str) -> Option<Pattern> {
    let mut scanner = Scanner::new(text);
    let pattern = if scanner.take("pass") { Pattern::pass() } else { read_move(&mut scanner, text.contains('-'))? };
    scanner.is_done().then_some(pattern)
}

fn read_move(scanner: &mut Scanner, has_hyphen: bool) -> Option<Pattern> {
    let drop_comes_first = scanner.take("drop");
    let name = if scanner.take("+ promoted") {
        Some(Name::promoted(scanner.meaning(NAMES)?.kind))
    } else if scanner.take("igui") {
        return Some(Pattern { route: Route::InPlace, ..Pattern::default() });
    } else {
        scanner.meaning(NAMES)
    };
    let mut pattern = Pattern { name, ..Pattern::default() };
    if scanner.take(DROP) || drop_comes_first {
        scanner.take(FILLER);
        (pattern.route, pattern.to) = (Route::Drop, Some(scanner.square()?));
    } else {
        // A hyphen is too common a separator to rule out a capture, but `S-52` is surely no drop.
        pattern.route = if has_hyphen && name.is_some() { Route::Board } else { Route::Unstated };
        read_path(scanner, &mut pattern)?;
    }
    let is_usi = name.is_none() && pattern.from.is_some();
    let default_promotion = if is_usi { Promotion::Declined } else { Promotion::Unstated };
    pattern.promotion = scanner.meaning(PROMOTIONS).unwrap_or(default_promotion);
    Some(pattern)
}

fn read_path(scanner: &mut Scanner, pattern: &mut Pattern) -> Option<()> {
    scanner.take("from");
    // Each square, and whether it is marked as a capture.
    let mut stops = Vec::new();
    loop {
        if scanner.take(IN_PLACE) {
            pattern.from = match stops[..] {
                [] => None,
                [(from, false)] => Some(from),
                _ => return None,
            };
            (pattern.route, pattern.to) = (Route::InPlace, scanner.square());
            return Some(());
        }
        let captures = scanner.take(CAPTURE);
        let square_is_due = scanner.take(FILLER) || captures;
        match scanner.square() {
            Some(square) => stops.push((square, captures)),
            None if square_is_due => return None,
            None => break,
        }
    }
    let (to, captures) = stops.pop()?;
    (pattern.to, pattern.captures) = (Some(to), captures);
    match stops[..] {
        [] => {}
        [(from, false)] => pattern.from = Some(from),
        [(via, true)] => pattern.route = Route::Via(via),
        [(from, false), (via, _)] => (pattern.from, pattern.route) = (Some(from), Route::Via(via)),
        _ => return None,
    }
    Some(())
}

pub(super) fn write(position: &Position, chosen: ShogiMove) -> String {
    let sign = |to| if position.has_enemy_at(to) { 'x' } else { '-' };
    match (chosen, position.describe(chosen).piece) {
        (ShogiMove::Board { from, to, promote }, Some(piece)) => {
            let origin = if position.rivals(piece, to).len() > 1 { from.to_string() } else { String::new() };
            let promotion = match promote {
                true => "+",
                false if position.could_promote(from, to) => "=",
                false => "",
            };
            format!("{}{origin}{}{to}{promotion}", letters(piece), sign(to))
        }
        // The origin is implied by the captured square. `x!` is chu shogi's sign for a capture in place.
        (ShogiMove::Through { from, via, to }, _) if to == from => format!("+Gx!{via}"),
        (ShogiMove::Through { via, to, .. }, _) => format!("+Gx{via}{}{to}", sign(to)),
        // A drop and a pass are written as in USI.
        _ => chosen.to_string(),
    }
}

fn letters(piece: Piece) -> String {
    piece.to_string().to_ascii_uppercase()
}
