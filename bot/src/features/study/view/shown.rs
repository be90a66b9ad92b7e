//! The position that a study board is at, and what every message about it shares.

use saisho_rules::{Game, Side};

use crate::chat::{Capabilities, Picture};
use crate::domain::{HostedGame, Player, RecordError, race};
use crate::features::study::model::Study;
use crate::games::{self, Descriptor, Mode, Preview};
use crate::play::view::audience::names_in;
use crate::play::view::picture::Scene;
use crate::text::{Locale, Text, say};

pub struct Shown<'a> {
    pub(super) locale: Locale,
    pub(super) study: &'a Study,
    hosted: Option<&'a HostedGame>,
    pub(super) reader: &'a Player,
    pub(super) capabilities: Capabilities,
    pub(super) game: Game,
    /// The same with its result, if the record ends here.
    ending: Option<Game>,
    /// The nodes of the line that it is on. The start is the first.
    pub(super) line: Vec<usize>,
    /// The number of the last move of the main line that led here, if it is off that line.
    pub(super) left_at: Option<usize>,
}

/// A cube's left and right are its mover's, so that is whose seat it is seen from.
pub fn seat(study: &Study, game: &Game) -> Side {
    if Descriptor::of(game.kind()).pieces.is_some() { study.seat } else { game.turn() }
}

impl<'a> Shown<'a> {
    pub fn new(
        locale: Locale,
        study: &'a Study,
        hosted: Option<&'a HostedGame>,
        reader: &'a Player,
        capabilities: Capabilities,
    ) -> Result<Self, RecordError> {
        let (tree, node) = (&study.tree, study.node);
        let (game, ending, line) = (tree.game_at(node)?, tree.ending_at(node), tree.line_through(node));
        let branch = tree.branching_point(node);
        let left_at = line.iter().position(|&earlier| earlier == branch).filter(|_| branch != node);
        Ok(Self { locale, study, hosted, reader, capabilities, game, ending, line, left_at })
    }

    pub(super) fn preview(&self) -> Preview {
        self.hosted.map_or(Mode::Classic, Mode::of).preview()
    }

    pub(super) fn played(&self) -> usize {
        self.game.moves().len()
    }

    /// The number that a move of the line goes by, which an SFEN may have start above 1.
    pub(super) fn number_of(&self, place: usize) -> usize {
        games::moves_before_start(&self.game) + place
    }

    fn recorded_names(&self) -> [Option<Text>; 2] {
        self.study.tree.names.each_ref().map(|name| name.as_deref().map(Text::quote))
    }

    /// Black's and White's, if anybody is named.
    fn names(&self) -> Option<[Text; 2]> {
        let mut recorded = self.recorded_names();
        match self.hosted {
            Some(hosted) => Some(names_in(self.locale, hosted)),
            None if recorded == [None, None] => None,
            None => Some(
                Side::BOTH
                    .map(|side| recorded[side.index()].take().unwrap_or_else(|| games::side_name(self.locale, side))),
            ),
        }
    }

    /// "after move 12 of 87".
    pub(super) fn place(&self) -> Text {
        let (locale, moves) = (self.locale, self.number_of(self.played()));
        match self.left_at {
            Some(left_at) => say!(locale, "study-variation", moves = moves, first = self.number_of(left_at + 1)),
            None if self.played() == 0 => say!(locale, "study-start"),
            None => say!(locale, "study-main-line", moves = moves, last = self.number_of(self.line.len() - 1)),
        }
    }

    pub(super) fn heading(&self) -> Text {
        let locale = self.locale;
        let title = match self.hosted {
            Some(hosted) => say!(locale, "study-of-game", id = hosted.id),
            None => say!(locale, "study-title"),
        };
        let players = self.names().map(|[black, white]| say!(locale, "study-players", black = black, white = white));
        Text::join([title, players.unwrap_or_default(), self.place()], " · ")
    }

    pub(super) fn result(&self) -> Text {
        let names = self.names().unwrap_or_else(|| games::side_names(self.locale));
        games::result(self.locale, self.ending.as_ref().unwrap_or(&self.game), &names)
    }

    pub(super) fn picture(&self, path: &str) -> Picture {
        let game = self.ending.as_ref().filter(|_| path.is_empty()).unwrap_or(&self.game);
        let mut scene = Scene::new(game, seat(self.study, game), Some(self.reader)).marking(path);
        match self.hosted {
            Some(hosted) if hosted.is_race() => {
                scene = scene.of(self.locale, hosted).recalling(race::since_last_choice(game, game.turn()).len());
            }
            Some(hosted) => scene = scene.of(self.locale, hosted),
            None => scene.style.names = self.recorded_names(),
        }
        scene.picture(self.locale)
    }
}
