//! Game records: a plain-text format for every game, and KIF, KI2, CSA and JKF for standard shogi.
//! `docs/records.md` describes them.
//!
//! ```
//! use saisho_rules::{Game, GameKind, Setup, record};
//!
//! let game = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f", "3c3d"])?;
//! let text = record::write(&game, ["Aiko", "Ben"]);
//! assert_eq!(record::read(&text)?.moves(), game.moves());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csa;
mod details;
mod error;
mod import;
mod kif;
mod lines;
mod reader;
mod writer;

pub use csa::csa;
pub use details::Details;
pub use error::{RecordError, RecordFault};
pub use import::{Imported, MOST_BYTES, Node, decode, import, split_moves};
pub use kif::kif_with;
pub use reader::read;
pub use writer::write;

/// The version of the format, which a record's first line gives.
const VERSION: u32 = 1;

/// A name on one line, without control characters or marks that change the text's direction.
fn one_line(name: &str) -> String {
    let is_direction_mark = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = name.split(|c: char| c.is_whitespace() || c.is_control() || is_direction_mark(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
