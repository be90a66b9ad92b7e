//! Bushi Shogi in words.

use saisho_rules::bushi::Bushi;
use saisho_rules::cube::{CubeMove, IllegalCubeMove, Orientation};
use saisho_rules::{Move, MoveError, Side};

use super::cubes::{CubeGame, move_name};
use super::narrator::check;
use super::{Choice, Narrator, Step, side_name};
use crate::domain::Deal;
use crate::text::{Text, say};

pub struct BushiNarrator<'a> {
    pub table: CubeGame<'a>,
    pub state: &'a Bushi,
}

impl BushiNarrator<'_> {
    /// Each legal move, and how the mover's cube lies after it.
    fn results(&self) -> impl Iterator<Item = (CubeMove, Orientation)> {
        let position = self.state.position();
        position
            .successors(self.table.cube)
            .filter_map(move |(cube_move, next)| Some((cube_move, next.orientation(position.turn())?)))
    }
}

impl Narrator for BushiNarrator<'_> {
    fn settings(&self, deal: Deal, with_code: bool) -> Text {
        say!(self.table.locale, "bushi-settings", cube = self.table.settings(deal, with_code))
    }

    fn aim(&self) -> Text {
        say!(self.table.locale, "bushi-aim")
    }

    fn progress(&self) -> Text {
        let CubeGame { locale, game, .. } = self.table;
        say!(locale, "move-number", number = game.moves().len() + usize::from(game.outcome().is_none()))
    }

    fn last_move(&self, names: &[Text; 2], seat: Side) -> Text {
        Text::sentences([self.table.last_move(names, seat), check(self.table.locale, self.table.game)])
    }

    fn prompt(&self) -> Text {
        self.table.prompt(self.state.position().forced_move(self.table.cube))
    }

    fn position(&self, seat: Side) -> Text {
        let (table, position) = (&self.table, self.state.position());
        let cubes = [seat, seat.opponent()].map(|side| {
            let view = position.orientation(side).map_or_else(
                || say!(table.locale, "alt-empty-square"),
                |lie| table.view(lie, seat, side != position.turn()),
            );
            say!(table.locale, "alt-cube-of", side = side_name(table.locale, side), view = view)
        });
        Text::sentences(cubes.into_iter().chain([table.options(self.results(), seat)]))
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
            MoveError::Cube(IllegalCubeMove::Forced(forced)) => {
                Text::sentences([self.prompt(), say!(self.table.locale, "bushi-why-forced", name = move_name(*forced))])
            }
            _ => self.table.explain(typed, error),
        }
    }
}
