//! What there is to show of a game, decided once for both the picture and the diagram.

use saisho_rules::shogi::{Origin, PieceKind, Position, Shogi, ShogiMove, Square};
use saisho_rules::{Game, Outcome, Side};

use super::words::{self, Message};
use crate::names::Names;
use crate::words::{self as common, Message as Common};
use crate::{Language, View};

/// A mark on a square. If a square has two, the one that is listed later is more important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Mark {
    /// The last move began here.
    Left,
    /// The last move ended here.
    Arrived,
    /// The last move captured here, and did not stay.
    Taken,
    Check,
    Selected,
    /// An empty square that the selected piece can go to.
    Target,
    Capture,
    /// The selected void general can capture here and be back where it began.
    CaptureInPlace,
}

pub(super) struct Scene<'a> {
    pub language: Language,
    pub position: &'a Position,
    pub names: Names,
    pub seat: Side,
    pub japanese_ranks: bool,
    pub outcome: Option<Outcome>,
    pub headline: String,
    pub move_number: String,
    /// The last move, in words.
    pub last_move: Option<String>,
    /// Sorted, with no repeats.
    pub marks: Vec<(Mark, Square)>,
    selected: Option<Origin>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(game: &Game, shogi: &'a Shogi, view: &View) -> Self {
        let position = shogi.position();
        let outcome = game.outcome();
        let language = view.language;
        let names = Names::new(view);
        let mut marks = match view.selected {
            Some(origin) if outcome.is_none() => selection_marks(position, origin),
            _ => Vec::new(),
        };
        if let Some(only) = view.destination {
            marks.retain(|&(_, square)| square == only || view.selected == Some(Origin::Square(square)));
        }
        let selected = view.selected.filter(|_| !marks.is_empty());
        marks.extend(shogi.last_move().into_iter().flat_map(|played| last_move_marks(played.chosen)));
        marks.extend(position.in_check().then(|| (Mark::Check, position.king(position.turn()))));
        marks.sort_unstable();
        marks.dedup();
        Self {
            language,
            position,
            seat: view.seat.unwrap_or(position.turn()),
            japanese_ranks: view.japanese_ranks,
            outcome,
            headline: outcome.map_or_else(
                || whose_move(position, &names, language),
                |outcome| common::outcome(language, &names, outcome),
            ),
            move_number: move_number(shogi.move_number(), outcome, language),
            last_move: shogi.last_move().map(|played| words::played(played, language, view.japanese_ranks)),
            names,
            marks,
            selected,
        }
    }

    /// Each kind that `side` holds, and how many.
    pub(super) fn hand(&self, side: Side) -> impl Iterator<Item = (PieceKind, u8)> {
        let held = PieceKind::IN_HAND.map(|kind| (kind, self.position.in_hand(side, kind)));
        held.into_iter().filter(|&(_, count)| count > 0)
    }

    pub(super) fn is_selected_in_hand(&self, side: Side, kind: PieceKind) -> bool {
        side == self.position.turn() && self.selected == Some(Origin::Hand(kind))
    }
}

/// The column and row of a square, from 0 at the top left as `seat` sees the board.
pub(super) fn place(square: Square, seat: Side) -> (u8, u8) {
    match seat {
        Side::Black => (9 - square.file(), square.rank() - 1),
        Side::White => (square.file() - 1, 9 - square.rank()),
    }
}

/// The name of a square's file, and of its rank.
pub(super) fn coordinates(square: Square, japanese_ranks: bool) -> (char, char) {
    let kanji = square.in_japanese().pop().filter(|_| japanese_ranks);
    (char::from(b'0' + square.file()), kanji.unwrap_or(char::from(b'a' + square.rank() - 1)))
}

fn whose_move(position: &Position, names: &Names, language: Language) -> String {
    let message = if position.in_check() { Common::ToMoveInCheck } else { Common::ToMove };
    message.with(language, &[("side", names.of(position.turn()))])
}

fn move_number(next: u32, outcome: Option<Outcome>, language: Language) -> String {
    match outcome {
        None => Message::MoveNumber.with(language, &[("number", &next.to_string())]),
        Some(_) if next <= 1 => String::new(),
        Some(_) => Message::MovesPlayed.with(language, &[("number", &(next - 1).to_string())]),
    }
}

fn last_move_marks(chosen: ShogiMove) -> Vec<(Mark, Square)> {
    let mut marks = Vec::from_iter(chosen.destination().map(|to| (Mark::Arrived, to)));
    if let Some(Origin::Square(from)) = chosen.origin()
        && chosen.destination() != Some(from)
    {
        marks.push((Mark::Left, from));
    }
    if let ShogiMove::Through { via, .. } = chosen {
        marks.push((Mark::Taken, via));
    }
    marks
}

/// Empty if the piece has no legal move.
fn selection_marks(position: &Position, origin: Origin) -> Vec<(Mark, Square)> {
    let landing = |to| (if position.piece_at(to).is_some() { Mark::Capture } else { Mark::Target }, to);
    let mut marks = Vec::new();
    for chosen in position.legal_moves().into_iter().filter(|chosen| chosen.origin() == Some(origin)) {
        match chosen {
            ShogiMove::Through { from, via, to } if from == to => marks.push((Mark::CaptureInPlace, via)),
            ShogiMove::Through { via, to, .. } => marks.extend([(Mark::Capture, via), landing(to)]),
            _ => marks.extend(chosen.destination().map(landing)),
        }
        if let Origin::Square(from) = origin {
            marks.push((Mark::Selected, from));
        }
    }
    marks
}
