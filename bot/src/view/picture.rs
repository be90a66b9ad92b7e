//! A position's picture, with its words for those who cannot see it.

use saisho_rules::{Game, Side};

use super::audience::name_of;
use crate::chat::{BoardStyle, Picture};
use crate::domain::{Contest, Occupant, Player};
use crate::games;
use crate::text::{Text, Words, say};

/// A position, and how it is to be shown.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub style: BoardStyle,
}

impl<'a> Scene<'a> {
    /// The game from `seat`, with the pieces that `viewer` likes.
    pub fn new(game: &'a Game, seat: Side, viewer: Option<&Player>) -> Self {
        let international = viewer.is_some_and(|viewer| viewer.settings.wants_international_pieces());
        Self { game, style: BoardStyle { seat: seat.name().to_owned(), international, ..BoardStyle::default() } }
    }

    /// It is a position of this contest: with its players' names, and as a race if it is one.
    pub fn of(mut self, words: Words, contest: &Contest) -> Self {
        self.style.is_race = contest.is_race();
        self.style.names = Side::BOTH.map(|side| match &contest.seat(side).occupant {
            Occupant::Person(player) if !player.is_forgotten() => Some(name_of(words, contest, side)),
            Occupant::Computer(_) => Some(say!(words, "computer-in-picture")),
            Occupant::Person(_) | Occupant::Vacant => None,
        });
        self
    }

    /// With marks for the choices made in `path`.
    pub fn marking(mut self, path: &str) -> Self {
        path.clone_into(&mut self.style.path);
        self
    }

    /// With a small picture of each of a race's last `moves` moves. The board itself shows a lone one.
    pub fn recalling(mut self, moves: usize) -> Self {
        self.style.recent_moves = if moves > 1 { moves } else { 0 };
        self
    }

    fn seat(&self) -> Side {
        Side::from_name(&self.style.seat).unwrap_or(Side::Black)
    }

    fn position(&self, words: Words) -> Text {
        games::narrator_marking_traps(words, self.game, self.style.is_race).position(self.seat())
    }

    pub fn picture(self, words: Words) -> Picture {
        let alt = Text::sentences([games::summary(words, self.game, self.seat()), self.position(words)]);
        Picture::board(words, self.game, self.style, alt)
    }

    /// For a message whose own words tell the last move, the score and whose turn it is.
    pub fn picture_beside_news(self, words: Words) -> Picture {
        let (summary, position) = (games::summary(words, self.game, self.seat()), self.position(words));
        let repeated = summary.plain().len();
        Picture::board(words, self.game, self.style, Text::sentences([summary, position])).repeating(repeated)
    }
}
