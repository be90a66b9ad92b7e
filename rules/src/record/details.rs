//! What the writers of KIF and CSA share.

use super::one_line;
use crate::shogi::{START_SFEN, Shogi, Variant};
use crate::{Game, GameKind};

/// What a record says about a game besides its moves.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// Black's name and White's. Any text is safe here.
    pub names: [String; 2],
    /// When the game began, as `2026/12/27 06:40:00`.
    pub started: Option<String>,
    /// When it ended, in the same form.
    pub ended: Option<String>,
    /// The seconds spent on each move; empty if they are unknown.
    pub seconds: Vec<u64>,
}

impl Details {
    /// The start and end dates that are known, each as a line that begins with its label.
    pub(super) fn dates(&self, labels: [&str; 2]) -> Vec<String> {
        let dates = labels.into_iter().zip([&self.started, &self.ended]);
        dates.filter_map(|(label, date)| Some(format!("{label}{}", one_line(date.as_ref()?)))).collect()
    }
}

/// A game of standard shogi before its first move; `None` for any other game.
pub(super) fn start_of(game: &Game) -> Option<Shogi> {
    let sfen = game.setup().sfen.as_deref().unwrap_or(START_SFEN);
    Shogi::problem(Variant::Standard, sfen).ok().filter(|_| game.kind() == GameKind::Shogi)
}

/// The SFEN that the game starts from, unless that is the usual start.
pub(super) fn unusual_start(game: &Game) -> Option<&str> {
    game.setup().sfen.as_deref().filter(|&sfen| sfen != START_SFEN)
}
