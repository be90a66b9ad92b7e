//! Saisho Shogi in words.

use saisho_rules::cube::{CubeMove, IllegalCubeMove, Orientation};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Game, Move, MoveError, Side};

use super::{Choice, Narrator, cubes, side_name};
use crate::text::{Text, Words, say};

pub struct SaishoNarrator<'a> {
    pub words: Words,
    pub game: &'a Game,
    pub state: &'a Saisho,
}

impl SaishoNarrator<'_> {
    fn face(&self, lie: Orientation, seat: Side) -> Text {
        cubes::face(self.words, self.game, self.state.cube(), lie, seat)
    }
}

impl Narrator for SaishoNarrator<'_> {
    fn settings(&self, shuffled: bool) -> Text {
        let cube = cubes::settings(self.words, self.state.cube(), shuffled);
        say!(self.words, "saisho-settings", cube = cube, length = self.state.length())
    }

    fn aim(&self) -> Text {
        say!(self.words, "saisho-aim", length = self.state.length())
    }

    fn progress(&self) -> Text {
        let number = self.state.moves_played() + u16::from(self.game.outcome().is_none());
        say!(self.words, "saisho-progress", number = number, length = self.state.length())
    }

    fn last_move(&self, mover: Text) -> Text {
        let checked = match (self.game.in_check(), self.state.in_check(self.game.turn().opponent())) {
            _ if self.game.outcome().is_some() => Text::default(),
            (false, false) => Text::default(),
            (true, false) => say!(self.words, "check"),
            (false, true) => say!(self.words, "saisho-self-check"),
            (true, true) => say!(self.words, "saisho-both-checked"),
        };
        Text::sentences([cubes::last_move(self.words, self.game, mover), checked])
    }

    fn score(&self, [black, white]: [Text; 2]) -> Text {
        if self.game.moves().is_empty() {
            return Text::default();
        }
        let [by_black, by_white] = Side::BOTH.map(|side| self.state.checks_given(side));
        say!(self.words, "saisho-score", black = black, white = white, by_black = by_black, by_white = by_white)
    }

    fn prompt(&self) -> Text {
        let position = self.state.position();
        match position.forced_roll(self.state.cube()) {
            Some(roll) => say!(self.words, "cube-forced", name = roll.name()),
            None if position.orientation().is_none() => say!(self.words, "cube-drop-prompt"),
            None => Text::default(),
        }
    }

    fn position(&self, seat: Side) -> Text {
        let (words, cube, position) = (self.words, self.state.cube(), self.state.position());
        let Some(lie) = position.orientation() else {
            return Text::sentences([say!(words, "alt-empty-square"), cubes::drops(words, self.game, cube, seat)]);
        };
        let top = say!(words, "alt-top-face", number = lie.face(), face = self.face(lie, seat));
        let moves =
            position.successors(cube).filter(|_| self.game.outcome().is_none()).filter_map(|(cube_move, next)| {
                let lie = next.orientation()?;
                let label = self.choice(Move::Cube(cube_move)).label;
                Some(say!(words, "alt-move-gives", label = label, number = lie.face(), face = self.face(lie, seat)))
            });
        Text::sentences(std::iter::once(top).chain(moves))
    }

    fn choice(&self, chosen: Move) -> Choice {
        cubes::choice(self.words, self.game, self.state.cube(), chosen)
    }

    fn menu_prompt(&self) -> Option<Text> {
        self.game.moves().is_empty().then(|| say!(self.words, "cube-drop-menu"))
    }

    fn explain(&self, typed: &str, error: &MoveError) -> Text {
        let words = self.words;
        let opponent = side_name(words, self.game.turn().opponent());
        let cause = match error {
            MoveError::Cube(IllegalCubeMove::Forced(CubeMove::Roll(roll))) => {
                return say!(words, "cube-forced", name = roll.name());
            }
            MoveError::Cube(IllegalCubeMove::NotDropped) => say!(words, "cube-not-dropped"),
            MoveError::Cube(IllegalCubeMove::AlreadyDropped) => say!(words, "cube-already-dropped"),
            MoveError::Cube(IllegalCubeMove::DropGivesCheck) => say!(words, "saisho-drop-checks", opponent = opponent),
            MoveError::Cube(IllegalCubeMove::Undo) => say!(words, "saisho-undo", opponent = opponent),
            MoveError::Cube(IllegalCubeMove::SelfCheckmate) => say!(words, "saisho-self-mate"),
            _ => say!(words, "unreadable-move", typed = Text::quote(typed)),
        };
        Text::sentences([cause, cubes::what_is_legal(words, self.game)])
    }
}
