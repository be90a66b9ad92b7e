//! The names, commands and emoji of cube moves, which Saisho and Bushi share.

use saisho_rules::Side;
use saisho_rules::cube::{CubeCodeError, CubeMove, Roll};

use crate::command::{self, Command, MoveText};
use crate::text::{Locale, Text, say};

/// The reaction emoji for each roll and for the rotation.
const REACTIONS: [(&str, CubeMove); 4] = [
    ("⬅️", CubeMove::Roll(Roll::Left)),
    ("⬆️", CubeMove::Roll(Roll::Front)),
    ("➡️", CubeMove::Roll(Roll::Right)),
    ("🔄", CubeMove::Rotate),
];

/// The command that a reaction to a board stands for.
pub fn command_of_reaction(emoji: &str) -> Option<Command> {
    // Clients differ on whether an arrow ends in a variation selector, and on which emoji they call "clockwise".
    let bare = |emoji: &str| emoji.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).replace('🔃', "🔄");
    REACTIONS.into_iter().find(|(known, _)| bare(known) == bare(emoji)).map(|(_, cube_move)| command_of(cube_move))
}

pub fn emoji_of(cube_move: CubeMove) -> Option<&'static str> {
    REACTIONS.into_iter().find(|(_, plays)| *plays == cube_move).map(|(emoji, _)| emoji)
}

pub fn move_name(cube_move: CubeMove) -> &'static str {
    match cube_move {
        CubeMove::Drop(_) => "drop",
        CubeMove::Roll(roll) => roll.name(),
        CubeMove::Rotate => "rotate",
    }
}

/// The name of a move as it looks from `seat`. The other player's left is the reader's right.
pub fn as_seen(cube_move: CubeMove, mover: Side, seat: Side) -> &'static str {
    match cube_move {
        CubeMove::Roll(Roll::Left) if mover != seat => "to-your-right",
        CubeMove::Roll(Roll::Right) if mover != seat => "to-your-left",
        CubeMove::Roll(Roll::Front) if mover != seat => "toward-you",
        _ => move_name(cube_move),
    }
}

pub fn command_of(cube_move: CubeMove) -> Command {
    match cube_move {
        CubeMove::Drop(face) => command::Drop { position: MoveText(face.to_string()), id: None, exercise: None }.into(),
        CubeMove::Roll(direction) => command::Roll { direction, id: None, exercise: None }.into(),
        CubeMove::Rotate => command::Rotate::default().into(),
    }
}

pub fn explain_code(locale: Locale, typed: &str, error: &CubeCodeError) -> Text {
    let fault = match error {
        CubeCodeError::Face { number, text } => {
            say!(locale, "cube-code-face", number = *number, face = Text::quote(text))
        }
        CubeCodeError::FaceCount(count) => say!(locale, "cube-code-count", count = *count),
        _ => Text::default(),
    };
    let refusal = say!(locale, "cube-code-refused", typed = Text::quote(typed));
    Text::sentences([refusal, fault, say!(locale, "cube-code-help")])
}
