//! A position's picture, with its words for those who cannot see it.

use saisho_rules::{Game, Side, race};

use super::audience::name_of;
use crate::chat::{BoardStyle, CardStyle, Picture};
use crate::domain::{HostedGame, Occupant, Player};
use crate::games::{self, Mode, Preview};
use crate::text::{Locale, Text, say};

/// In characters. Discord cuts an alt text at 1024, and its opening summary needs the rest.
const ROOM_FOR_POSITION_AND_MOVES: usize = 780;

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

    /// Adds what belongs to a hosted game: its players' names, and whether it is a race.
    pub fn of(mut self, locale: Locale, hosted: &HostedGame) -> Self {
        self.style.is_race = hosted.is_race();
        self.style.names = Side::BOTH.map(|side| match &hosted.seat(side).occupant {
            Occupant::Person(player) if !player.is_forgotten() => Some(name_of(locale, hosted, side)),
            Occupant::Computer(_) => Some(say!(locale, "computer-in-picture")),
            Occupant::Person(_) | Occupant::Vacant => None,
        });
        self
    }

    /// Marks the piece and the square that were chosen in `path`.
    pub fn with_path(mut self, path: &str) -> Self {
        path.clone_into(&mut self.style.path);
        self
    }

    /// Adds a list of the last `moves` moves of Saisho.
    pub fn with_recent_moves(mut self, moves: usize) -> Self {
        self.style.recent_moves = moves;
        self
    }

    pub fn with_cards(mut self, cards: CardStyle) -> Self {
        self.style.cards = cards;
        self
    }

    fn seat(&self) -> Side {
        Side::from_name(&self.style.seat).unwrap_or(Side::Black)
    }

    /// The position, the cards, the latest moves of a race, and how a game turned.
    fn details(&self, locale: Locale) -> Text {
        let style = &self.style;
        let seat = self.seat();
        let sides = games::side_names(locale);
        let has_full_cards = style.cards == CardStyle::Full && seat == self.game.turn();
        let mode = if style.is_race { Mode::Race } else { Mode::Classic };
        let preview = if has_full_cards { mode.preview() } else { Preview::Face };
        let turns = if style.is_race { race::turns(self.game) } else { Vec::new() };
        let recent = &turns[turns.len().saturating_sub(style.recent_moves)..];
        let turning_point = style.summary.and_then(|summary| summary.turning_point);
        let wins = style.summary.and_then(|summary| summary.wins);
        let position = games::previewing_narrator(locale, self.game, preview).position(seat);
        let room = ROOM_FOR_POSITION_AND_MOVES.saturating_sub(position.plain().chars().count());
        Text::sentences([
            position,
            games::race::move_by_move(locale, recent, &sides, seat, room),
            turning_point.map(|index| say!(locale, "alt-turning-point", number = index + 1)).unwrap_or_default(),
            wins.map(|[black, white]| say!(locale, "alt-wins", black = black, white = white)).unwrap_or_default(),
        ])
    }

    pub fn picture(self, locale: Locale) -> Picture {
        let alt = Text::sentences([games::summary(locale, self.game, self.seat()), self.details(locale)]);
        Picture::board(locale, self.game, self.style, alt)
    }

    /// The picture for a message whose own words already give the last move, the score and whose turn it is.
    pub fn picture_for_board(self, locale: Locale) -> Picture {
        let summary = games::summary(locale, self.game, self.seat());
        let position = self.details(locale);
        let repeated = summary.plain().len();
        Picture::board(locale, self.game, self.style, Text::sentences([summary, position])).repeating(repeated)
    }
}
