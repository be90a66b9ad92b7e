//! Writes the plain-text record.

use super::{VERSION, one_line};
use crate::{Game, GameKind, Outcome};

/// The record of a game, running or finished. `names` are Black's and White's, and any text is safe in them.
pub fn write(game: &Game, names: [&str; 2]) -> String {
    let [black, white] = names.map(one_line);
    let body = body(game);
    let kind = game.kind();
    let count = game.moves().len();
    let sum = checksum(game);
    let moves = if count == 1 { "move" } else { "moves" };
    format!(
        "Saisho record {VERSION}\nBlack: {black}\nWhite: {white}\nGame: {kind}\n{body}End: {count} {moves}, checksum {sum}\n"
    )
}

/// The lines between `Game:` and `End:`.
fn body(game: &Game) -> String {
    let setup = game.setup();
    let mut lines = Vec::new();
    lines.extend(setup.cube.map(|cube| format!("Cube: {cube}\n")));
    lines.extend(setup.length.map(|length| format!("Length: {length}\n")));
    lines.push(match setup.kind {
        GameKind::Saisho | GameKind::Bushi => format!("Fog: {}\n", if setup.fog { "yes" } else { "no" }),
        GameKind::Void | GameKind::Shogi => format!("Start: {}\n", setup.sfen.as_deref().unwrap_or("usual")),
    });
    // With a dot after the number, Markdown would make a list, and renumber it or drop the numbers from a copy.
    lines.extend((1..).zip(game.moves()).map(|(number, played)| format!("{number} {played}\n")));
    lines.push(format!("Result: {}\n", result(game.outcome())));
    lines.concat()
}

/// What follows `Result:`.
pub(super) fn result(outcome: Option<Outcome>) -> String {
    match outcome {
        None => "running".to_owned(),
        Some(Outcome::Aborted) => "aborted".to_owned(),
        Some(Outcome::Draw(reason)) => format!("draw by {}", reason.name()),
        Some(Outcome::Win(side, reason)) => format!("{side} wins by {}", reason.name()),
    }
}

/// The 32-bit FNV-1a hash of the lines from `Game:` to `Result:`, as they are written.
pub(super) fn checksum(game: &Game) -> String {
    let text = format!("Game: {}\n{}", game.kind(), body(game));
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}
