//! Saisho Shogi in words.

use saisho_rules::cube::{CubeMove, IllegalCubeMove, Orientation};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Move, MoveError, Side};

use super::cubes::CubeGame;
use super::narrator::check;
use super::{Choice, Narrator, Step};
use crate::text::{Text, say};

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
    fn settings(&self, shuffled: bool) -> Text {
        say!(self.table.words, "saisho-settings", cube = self.table.settings(shuffled), length = self.state.length())
    }

    fn aim(&self) -> Text {
        say!(self.table.words, "saisho-aim", length = self.state.length())
    }

    fn progress(&self) -> Text {
        let number = self.state.moves_played() + u16::from(self.table.game.outcome().is_none());
        say!(self.table.words, "saisho-progress", number = number, length = self.state.length())
    }

    fn last_move(&self, mover: Text) -> Text {
        let CubeGame { words, game, .. } = self.table;
        let checked_self = game.outcome().is_none() && self.state.in_check(game.turn().opponent());
        let checked = match (checked_self, game.in_check()) {
            (false, _) => check(words, game),
            (true, false) => say!(words, "saisho-self-check"),
            (true, true) => say!(words, "saisho-both-checked"),
        };
        Text::sentences([self.table.last_move(mover), checked])
    }

    fn score(&self, [black, white]: [Text; 2]) -> Text {
        if self.state.moves_played() == 0 {
            return Text::default();
        }
        let [by_black, by_white] = Side::BOTH.map(|side| self.state.checks_given(side));
        say!(self.table.words, "saisho-score", black = black, white = white, by_black = by_black, by_white = by_white)
    }

    fn prompt(&self) -> Text {
        self.table.prompt(self.state.position().forced_roll(self.table.cube).map(CubeMove::Roll))
    }

    fn position(&self, seat: Side) -> Text {
        let (table, position) = (&self.table, self.state.position());
        let view = position
            .orientation()
            .map_or_else(|| say!(table.words, "alt-empty-square"), |lie| table.view(lie, seat, false));

        Text::sentences([view, table.options(self.results(), seat)])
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
