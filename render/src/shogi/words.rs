//! The words that only shogi needs.

use saisho_rules::shogi::{Played, ShogiMove};

use crate::Language;

crate::locale::messages! {
    "shogi.ftl";
    MoveNumber = "shogi-move-number",
    MovesPlayed = "shogi-moves-played",
    EmptyHand = "shogi-empty-hand",
    Played = "shogi-played",
    Dropped = "shogi-dropped",
    TookInPlace = "shogi-took-in-place",
    Passed = "shogi-passed",
    DiagramHand = "shogi-diagram-hand",
    DiagramNothing = "shogi-diagram-nothing",
    DiagramLast = "shogi-diagram-last",
    DiagramLetters = "shogi-diagram-letters",
    KeyLeft = "shogi-key-left",
    KeyArrived = "shogi-key-arrived",
    KeyTaken = "shogi-key-taken",
    KeyCheck = "shogi-key-check",
    KeySelected = "shogi-key-selected",
    KeyTarget = "shogi-key-target",
    KeyCapture = "shogi-key-capture",
    KeyCaptureInPlace = "shogi-key-capture-in-place",
}

/// A move in words, to be shown after the player's name.
pub(super) fn played(played: Played, language: Language, japanese_ranks: bool) -> String {
    let name = |square| <[char; 2]>::from(super::scene::coordinates(square, japanese_ranks)).iter().collect::<String>();
    let link = if played.captured.is_some() { " × " } else { "–" };
    let path = match played.chosen {
        ShogiMove::Pass => return Message::Passed.text(language),
        ShogiMove::Drop { to, .. } => return Message::Dropped.with(language, &[("square", &name(to))]),
        ShogiMove::Through { from, via, to } if from == to => {
            return Message::TookInPlace.with(language, &[("square", &name(via))]);
        }
        ShogiMove::Through { from, via, to } => format!("{} × {}{link}{}", name(from), name(via), name(to)),
        ShogiMove::Board { from, to, promote } => {
            format!("{}{link}{}{}", name(from), name(to), if promote { "+" } else { "" })
        }
        other => other.to_string(),
    };
    Message::Played.with(language, &[("move", &path)])
}
