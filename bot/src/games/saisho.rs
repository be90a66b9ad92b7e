//! Saisho Shogi in words.

use saisho_rules::cube::{CubeMove, IllegalCubeMove, Orientation};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Move, MoveError, Outcome, Reason, Side};

use super::cubes::CubeGame;
use super::narrator::check;
use super::{Choice, Narrator, Step};
use crate::domain::Deal;
use crate::text::{Text, either, say};

pub struct SaishoNarrator<'a> {
    pub table: CubeGame<'a>,
    pub state: &'a Saisho,
}

impl SaishoNarrator<'_> {
    /// Each legal move, and how the cube lies after it.
    fn results(&self) -> impl Iterator<Item = (CubeMove, Orientation)> {
        self.state
            .position()
            .successors(self.table.cube)
            .filter_map(|(cube_move, next)| Some((cube_move, next.orientation()?)))
    }
}

impl Narrator for SaishoNarrator<'_> {
    fn settings(&self, deal: Deal, with_code: bool) -> Text {
        say!(
            self.table.locale,
            "saisho-settings",
            cube = self.table.settings(deal, with_code),
            length = self.state.length()
        )
    }

    fn aim(&self) -> Text {
        say!(self.table.locale, "saisho-aim", length = self.state.length())
    }

    fn progress(&self) -> Text {
        let number = self.state.moves_played() + u16::from(self.table.game.outcome().is_none());
        say!(self.table.locale, "saisho-progress", number = number, length = self.state.length())
    }

    fn last_move(&self, names: &[Text; 2], seat: Side) -> Text {
        let CubeGame { locale, game, .. } = self.table;
        let checked_self = !game.moves().is_empty() && self.state.in_check(game.turn().opponent());
        let checked = match (checked_self, game.in_check()) {
            (false, _) => check(locale, game),
            (true, false) => say!(locale, "saisho-self-check", scorer = names[game.turn().index()].clone()),
            (true, true) if game.outcome().is_none() => say!(locale, "saisho-both-checked"),
            (true, true) => Text::default(),
        };
        Text::sentences([self.table.last_move(names, seat), checked])
    }

    fn score(&self, names: &[Text; 2]) -> Text {
        let [black, white] = Side::BOTH.map(|side| self.state.checks_given(side));
        let (leader, more, fewer) = (names[usize::from(white > black)].clone(), black.max(white), black.min(white));
        let is_in_the_result = self.state.outcome().and_then(Outcome::reason) == Some(Reason::Checks);
        if more == 0 || is_in_the_result {
            return Text::default();
        }
        say!(self.table.locale, "saisho-score", level = black == white, leader = leader, more = more, fewer = fewer)
    }

    fn prompt(&self) -> Text {
        self.table.prompt(self.state.position().forced_roll(self.table.cube).map(CubeMove::Roll))
    }

    fn barred_moves(&self) -> Text {
        let CubeGame { locale, game, cube, .. } = self.table;
        let barred_by = |(rule, name): (IllegalCubeMove, &'static str)| {
            let is_barred = |cube_move: &CubeMove| self.state.position().after(cube, *cube_move) == Err(rule.into());
            let barred: Vec<Text> =
                CubeMove::TURNS.into_iter().filter(is_barred).map(|barred| self.table.label(barred)).collect();
            (!barred.is_empty() && game.outcome().is_none())
                .then(|| say!(locale, "saisho-missing-move", label = either(locale, barred), rule = name))
        };
        let rules = [(IllegalCubeMove::Undo, "undo"), (IllegalCubeMove::SelfCheckmate, "self-mate")];
        Text::sentences(rules.into_iter().filter_map(barred_by))
    }

    fn why_over(&self, names: &[Text; 2]) -> Text {
        let rule = match self.state.outcome().and_then(Outcome::reason) {
            Some(Reason::Checkmate) => "checkmate",
            Some(Reason::NoMove) if self.table.game.in_check() => "forced-self-mate",
            Some(Reason::NoMove) => "all-barred",
            _ => return Text::default(),
        };
        say!(self.table.locale, "saisho-why-over", rule = rule, loser = names[self.table.game.turn().index()].clone())
    }

    fn position(&self, seat: Side) -> Text {
        let (table, position) = (&self.table, self.state.position());
        let view = position
            .orientation()
            .map_or_else(|| say!(table.locale, "alt-empty-square"), |lie| table.view(lie, seat, false));

        Text::sentences([view, table.options(self.results(), seat), self.barred_moves()])
    }

    fn choice(&self, chosen: Move) -> Choice {
        self.table.choice(chosen)
    }

    fn effect(&self, chosen: Move) -> Text {
        self.table.effect(chosen, self.results())
    }

    fn step(&self, path: &str) -> Option<Step> {
        self.table.step(path)
    }

    fn explain(&self, typed: &str, error: &MoveError) -> Text {
        match error {
            MoveError::Cube(IllegalCubeMove::Forced(_)) => self.prompt(),
            _ => self.table.explain(typed, error),
        }
    }
}
