//! Lines of moves on a study board: those around the shown position, and the computer's best.

use saisho_rules::Move;

use super::Shown;
use crate::chat::Control;
use crate::command::{MoveText, StudyStep};
use crate::features::coach::findings::{Outlook, describe};
use crate::games;
use crate::play::view::plans::describe_line;
use crate::text::{Locale, Span, Text, say};

/// The moves that the text shows on each side of the last one played.
const NEARBY: usize = 4;
/// The most alternative moves that the menu offers, and that the text names.
const MOST_ALTERNATIVES: usize = 16;
const MOST_NAMED: usize = 5;

pub struct MoveList {
    locale: Locale,
    first: usize,
    played: usize,
    last: usize,
    /// Moves of the current line with their numbers: as many as fit in a menu beside the alternatives.
    pub moves: Vec<(usize, Text)>,
    /// The moves from here that leave the line, in notation and in words.
    pub others: Vec<(String, Text)>,
}

impl MoveList {
    pub fn of(shown: &Shown) -> Self {
        let Shown { locale, study, ref line, .. } = *shown;
        let tree = &study.tree;
        let played = shown.played();
        let written = |node: usize| tree.node(node).map(|node| &*node.played);
        let others = tree.children(shown.study.node).filter(|child| Some(child) != line.get(played + 1));
        let others = others.take(MOST_ALTERNATIVES).filter_map(|child| {
            let chosen = shown.game.read_move(written(child)?).ok()?;
            Some((chosen.to_string(), games::narrator(locale, &shown.game).in_brief(chosen)))
        });
        let others = Vec::from_iter(others);
        let last = line.len() - 1;
        let room = Control::MENU_SIZE - others.len();
        let skipped = played.saturating_sub(room / 2).min(last.saturating_sub(room));
        let mut game = tree.game_at(line[skipped]).ok();
        let moves = (skipped + 1..=last).take(room).map_while(|number| {
            let game = game.as_mut()?;
            let chosen = game.read_move(written(line[number])?).ok()?;
            let told = games::narrator(locale, game).in_brief(chosen);
            game.play(chosen).ok().map(|()| (shown.number_of(number), told))
        });
        let [first, played, last] = [1, played, last].map(|place| shown.number_of(place));
        Self { locale, first, played, last, moves: Vec::from_iter(moves), others }
    }

    pub fn entry(&self, number: usize, told: &Text) -> Text {
        say!(self.locale, "study-move", number = number.to_string(), told = told.clone())
    }

    /// "… 11. P-7f · [12. P-3d] · 13. Bx2b+ …". The brackets show even where bold does not.
    pub fn nearby(&self) -> Text {
        let near = self.moves.iter().filter(|(number, _)| number.abs_diff(self.played) <= NEARBY);
        let entries = near.map(|(number, told)| match self.entry(*number, told) {
            entry if *number == self.played => say!(self.locale, "study-current-move", entry = entry),
            entry => entry,
        });
        let dots = |is_cut: bool| Text(Vec::from_iter(is_cut.then(|| Span::Words("…".to_owned()))));
        Text::sentences([
            dots(self.played > self.first + NEARBY),
            Text::join(entries, " · "),
            dots(self.played + NEARBY < self.last),
        ])
    }

    pub fn alternatives(&self) -> Text {
        if self.others.is_empty() {
            return Text::default();
        }
        let moves = Text::join(self.others.iter().take(MOST_NAMED).map(|(_, told)| told.clone()), " · ");
        let has_more = self.others.len() > MOST_NAMED;
        say!(self.locale, "study-variations", number = self.played + 1, moves = moves, more = has_more)
    }
}

/// What the computer expects from the shown position.
pub struct BestLine {
    pub moves: Vec<Move>,
    pub outlook: Outlook,
    /// It is a mate that leaves out drops which would only delay it.
    pub passes_over_drops: bool,
    /// It is a composer's line, and another defence lasts two plies longer.
    pub has_longer_variation: bool,
    /// If it starts along the board's current line: how many moves they share, and its first node off that line.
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
        let locale = shown.locale;
        let written = Vec::from_iter(self.moves.iter().map(ToString::to_string));
        // Mates are counted in plies here, as in the move list and in mating problems.
        let outlook = match self.outlook {
            Outlook::MatesIn(moves) => say!(locale, "study-mate", wins = true, plies = (2 * moves).saturating_sub(1)),
            Outlook::MatedIn(moves) => say!(locale, "study-mate", wins = false, plies = 2 * moves),
            other => describe(locale, other),
        };
        let side = games::side_name(locale, shown.game.turn());
        let best = say!(
            locale,
            "study-best",
            side = side,
            outlook = outlook,
            moves = describe_line(locale, &shown.game, &written).0
        );
        let parting =
            |(shared, _)| say!(locale, "study-best-parts", number = shown.number_of(shown.played() + shared + 1));
        let drops = if self.passes_over_drops { say!(locale, "futile-drops") } else { Text::default() };
        let longer = if self.has_longer_variation { say!(locale, "study-longer-variation") } else { Text::default() };
        Text::lines([best, drops, longer, self.parts_at.map(parting).unwrap_or_default()])
    }
}
