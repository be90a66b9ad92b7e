//! Pictures and diagrams of standard and Void Shogi.

mod board;
mod diagram;
mod guide;
mod inks;
mod marks;
mod movement;
mod picture;
mod piece;
mod scene;
mod tile;
mod words;

use saisho_rules::Game;
use saisho_rules::shogi::Shogi;

pub(crate) use self::guide::picture as pieces_guide;
pub(crate) use self::picture::warm_up;
use self::scene::Scene;
use crate::View;
use crate::art::{sheet, wood};
use crate::raster::canvas::Canvas;

pub(crate) fn picture(game: &Game, shogi: &Shogi, view: &View) -> Canvas {
    picture::picture(&Scene::new(game, shogi, view), view.pieces)
}

pub(crate) fn compact_diagram(game: &Game, shogi: &Shogi, view: &View) -> String {
    diagram::compact_diagram(&Scene::new(game, shogi, view))
}

pub(crate) fn diagram(game: &Game, shogi: &Shogi, view: &View) -> String {
    diagram::diagram(&Scene::new(game, shogi, view))
}
