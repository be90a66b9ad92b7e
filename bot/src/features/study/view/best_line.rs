//! What the computer expects from the position on a study board.

use saisho_rules::Move;

use super::Shown;
use crate::command::{MoveText, StudyStep};
use crate::features::coach::findings::Outlook;
use crate::features::coach::findings::describe;
use crate::games;
use crate::play::view::plans::told;
use crate::text::{Text, say};

pub struct BestLine {
    pub moves: Vec<Move>,
    pub outlook: Outlook,
    /// If it begins as the board's own line does: how many moves they share, and the node at which it goes its own way.
    pub parts_at: Option<(usize, usize)>,
}

impl BestLine {
    pub(super) fn first_move(&self) -> String {
        self.moves.first().map(ToString::to_string).unwrap_or_default()
    }

    /// The step after which "next" follows this line.
    pub(super) fn step(&self, from: StudyStep) -> StudyStep {
        match self.parts_at {
            Some((_, node)) => StudyStep { at: Some(node + 1), ..from },
            None => StudyStep { step: Some(MoveText(self.first_move())), ..from },
        }
    }

    pub(super) fn in_words(&self, shown: &Shown) -> Text {
        let (locale, written) = (shown.locale, Vec::from_iter(self.moves.iter().map(ToString::to_string)));
        // The move list counts both players' moves, and so does a mating problem.
        let outlook = match self.outlook {
            Outlook::MatesIn(moves) => say!(locale, "study-mate", wins = true, plies = (2 * moves).saturating_sub(1)),
            Outlook::MatedIn(moves) => say!(locale, "study-mate", wins = false, plies = 2 * moves),
            other => describe(locale, other),
        };
        let (side, moves) = (games::side_name(locale, shown.game.turn()), told(locale, &shown.game, &written).0);
        let parting = self
            .parts_at
            .map(|(shared, _)| say!(locale, "study-best-parts", number = shown.number_of(shown.played() + shared + 1)));
        Text::lines([
            say!(locale, "study-best", side = side, outlook = outlook, moves = moves),
            parting.unwrap_or_default(),
        ])
    }
}
