//! Words that both cube games share.

use saisho_rules::cube::{Cube, CubeCodeError, CubeMove, Direction, Orientation, Roll, Weapon};
use saisho_rules::{Game, Move, Side};

use super::Choice;
use crate::text::{Text, Words, either, say};

/// A direction as `seat` sees it, for messages to select on.
fn way(direction: Direction, seat: Side) -> &'static str {
    match direction.seen_from(seat) {
        Direction::North => "away",
        Direction::East => "right",
        Direction::South => "near",
        Direction::West => "left",
    }
}

/// "looks right, flame at you".
pub fn face(words: Words, game: &Game, cube: &Cube, lie: Orientation, seat: Side) -> Text {
    let direction = |direction| say!(words, "cube-way", way = way(direction, seat));
    let aimed = Direction::ALL.into_iter().filter(|&target| cube.points(lie, target));
    say!(
        words,
        "cube-face",
        game = game.kind().name(),
        look = direction(lie.look()),
        count = if cube.weapon(lie) == Weapon::Three { 3_u8 } else { 1 },
        weapons = Text::join(aimed.map(direction), ", "),
    )
}

pub fn move_name(cube_move: CubeMove) -> &'static str {
    match cube_move {
        CubeMove::Drop(_) => "drop",
        CubeMove::Roll(roll) => roll.name(),
        CubeMove::Rotate => "rotate",
    }
}

fn dropped_as(cube_move: CubeMove) -> String {
    match cube_move {
        CubeMove::Drop(lie) => lie.to_string(),
        CubeMove::Roll(_) | CubeMove::Rotate => String::new(),
    }
}

fn command(cube_move: CubeMove) -> String {
    match cube_move {
        CubeMove::Drop(lie) => format!("drop {lie}"),
        CubeMove::Roll(roll) => format!("roll {}", roll.name()),
        CubeMove::Rotate => "rotate".to_owned(),
    }
}

pub fn cube_moves(moves: &[Move]) -> impl DoubleEndedIterator<Item = CubeMove> {
    moves.iter().filter_map(|any| match any {
        Move::Cube(cube_move) => Some(*cube_move),
        _ => None,
    })
}

pub fn choice(words: Words, game: &Game, cube: &Cube, chosen: Move) -> Choice {
    let cube_move = cube_moves(&[chosen]).next().unwrap_or(CubeMove::Rotate);
    let (detail, emoji) = match cube_move {
        CubeMove::Drop(lie) => (
            Some(say!(
                words,
                "cube-drop-detail",
                number = lie.face(),
                face = face(words, game, cube, lie, game.turn())
            )),
            None,
        ),
        CubeMove::Roll(Roll::Left) => (None, Some("⬅️")),
        CubeMove::Roll(Roll::Front) => (None, Some("⬆️")),
        CubeMove::Roll(Roll::Right) => (None, Some("➡️")),
        CubeMove::Rotate => (None, Some("🔄")),
    };
    let label = say!(words, "cube-move-label", name = move_name(cube_move), position = dropped_as(cube_move));
    Choice { chosen, label, detail, emoji, command: command(cube_move) }
}

/// Where a move's button goes, so that the left roll is on the left.
pub fn button_order(chosen: Move) -> u8 {
    match chosen {
        Move::Cube(CubeMove::Roll(Roll::Left)) => 0,
        Move::Cube(CubeMove::Roll(Roll::Front)) => 1,
        Move::Cube(CubeMove::Roll(Roll::Right)) => 2,
        _ => 3,
    }
}

pub fn last_move(words: Words, game: &Game, mover: Text) -> Text {
    cube_moves(game.moves()).next_back().map_or_else(Text::default, |last| {
        say!(words, "cube-moved", mover = mover, name = move_name(last), position = dropped_as(last))
    })
}

/// "You can /roll left or /rotate."
pub fn what_is_legal(words: Words, game: &Game) -> Text {
    let legal: Vec<CubeMove> = cube_moves(&game.legal_moves()).collect();
    match legal.first() {
        Some(&first @ CubeMove::Drop(_)) => {
            let positions = legal.iter().map(|&drop| Text::words(dropped_as(drop)));
            say!(words, "cube-can-drop", positions = either(words, positions), example = Text::command(command(first)))
        }
        _ => say!(words, "cube-can-play", commands = either(words, legal.into_iter().map(command).map(Text::command))),
    }
}

/// Each legal drop with what it shows, as shortly as alt text needs it.
pub fn drops(words: Words, game: &Game, cube: &Cube, seat: Side) -> Text {
    let legal = game.legal_moves();
    let described = cube_moves(&legal).filter_map(|cube_move| match cube_move {
        CubeMove::Drop(lie) => {
            Some(say!(words, "alt-drop", position = lie.to_string(), face = face(words, game, cube, lie, seat)))
        }
        CubeMove::Roll(_) | CubeMove::Rotate => None,
    });
    let described = Text::join(described, "; ");
    if described.0.is_empty() { described } else { say!(words, "alt-drops", drops = described) }
}

pub fn settings(words: Words, cube: &Cube, shuffled: bool) -> Text {
    let origin = match (shuffled, *cube == Cube::CLASSIC) {
        (true, _) => "shuffled",
        (false, true) => "classic",
        (false, false) => "custom",
    };
    say!(words, "cube-settings", origin = origin, code = cube.to_string())
}

pub fn explain_code(words: Words, typed: &str, error: &CubeCodeError) -> Text {
    let fault = match error {
        CubeCodeError::Face { number, text } => {
            say!(words, "cube-code-face", number = *number, face = Text::quote(text))
        }
        CubeCodeError::FaceCount(count) => say!(words, "cube-code-count", count = *count),
        _ => Text::default(),
    };
    Text::sentences([
        say!(words, "cube-code-refused", typed = Text::quote(typed)),
        fault,
        say!(words, "cube-code-help"),
    ])
}
