//! The position that a study board is at, and what every message about it shares.

use saisho_rules::{Game, Side};

use crate::chat::{Capabilities, Picture};
use crate::domain::{HostedGame, Player, race};
use crate::features::study::model::Study;
use crate::games;
use crate::games::{Mode, Preview};
use crate::play::view::audience::names_in;
use crate::play::view::picture::Scene;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

pub struct Shown<'a> {
    pub(super) locale: Locale,
    pub(super) study: &'a Study,
    hosted: Option<&'a HostedGame>,
    pub(super) reader: &'a Player,
    pub(super) capabilities: Capabilities,
    pub(super) game: Game,
    /// `game` with its result, if the record ends here.
    ending: Option<Game>,
    /// The nodes of the current line, from the start.
    pub(super) line: Vec<usize>,
    /// The number of the last move of the main line that led here, if it is off that line.
    pub(super) left_at: Option<usize>,
}

/// The side from which the board is seen. A cube is always seen by the side to move, which decides left and right.
pub fn seat(study: &Study, game: &Game) -> Side {
    if game.kind().variant().is_some() { study.seat } else { game.turn() }
}

impl<'a> Shown<'a> {
    pub fn new(ctx: &'a Context<'_>, locale: Locale, study: &'a Study, hosted: Option<&'a HostedGame>) -> Result<Self> {
        let Study { ref tree, node, .. } = *study;
        let game = tree.game_at(node)?;
        let line = tree.line_through(node);
        let branch = tree.branching_point(node);
        let left_at = line.iter().position(|&earlier| earlier == branch).filter(|_| branch != node);
        let ending = tree.ending_at(node);
        let capabilities = ctx.capabilities();
        Ok(Self { locale, study, hosted, reader: &ctx.me, capabilities, game, ending, line, left_at })
    }

    pub(super) fn preview(&self) -> Preview {
        self.hosted.map_or(Mode::Classic, Mode::of).preview()
    }

    pub(super) fn played(&self) -> usize {
        self.game.moves().len()
    }

    /// The displayed number of a move of the line. An SFEN may start the numbering above 1.
    pub(super) fn number_of(&self, place: usize) -> usize {
        games::moves_before_start(&self.game) + place
    }

    fn recorded_names(&self) -> [Option<Text>; 2] {
        self.study.tree.names.each_ref().map(|name| name.as_deref().map(Text::quote))
    }

    /// The names of Black and White, if either is known.
    fn names(&self) -> Option<[Text; 2]> {
        if let Some(hosted) = self.hosted {
            return Some(names_in(self.locale, hosted));
        }
        let recorded = self.recorded_names();
        let name = |side: Side| recorded[side.index()].clone().unwrap_or_else(|| games::side_name(self.locale, side));
        (recorded != [None, None]).then(|| Side::BOTH.map(name))
    }

    /// "after move 12 of 87".
    pub(super) fn place(&self) -> Text {
        let moves = self.number_of(self.played());
        match self.left_at {
            Some(left_at) => say!(self.locale, "study-variation", moves = moves, first = self.number_of(left_at + 1)),
            None if self.played() == 0 => say!(self.locale, "study-start"),
            None => say!(self.locale, "study-main-line", moves = moves, last = self.number_of(self.line.len() - 1)),
        }
    }

    pub(super) fn heading(&self) -> Text {
        let title = match self.hosted {
            Some(hosted) => say!(self.locale, "study-of-game", id = hosted.id),
            None => say!(self.locale, "study-title"),
        };
        let players =
            self.names().map(|[black, white]| say!(self.locale, "study-players", black = black, white = white));
        Text::join([title, players.unwrap_or_default(), self.place()], " · ")
    }

    pub(super) fn result(&self) -> Text {
        let names = self.names().unwrap_or_else(|| games::side_names(self.locale));
        games::result(self.locale, self.ending.as_ref().unwrap_or(&self.game), &names)
    }

    pub(super) fn picture(&self, path: &str) -> Picture {
        let game = self.ending.as_ref().filter(|_| path.is_empty()).unwrap_or(&self.game);
        let mut scene = Scene::new(game, seat(self.study, game), Some(self.reader)).with_path(path);
        match self.hosted {
            Some(hosted) if hosted.is_race() => {
                scene =
                    scene.of(self.locale, hosted).with_recent_moves(race::since_last_choice(game, game.turn()).len());
            }
            Some(hosted) => scene = scene.of(self.locale, hosted),
            None => scene.style.names = self.recorded_names(),
        }
        scene.picture(self.locale)
    }
}
