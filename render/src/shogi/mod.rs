//! Pictures and diagrams of standard and Void Shogi.

use saisho_rules::Game;
use saisho_rules::shogi::Shogi;

use crate::View;
use crate::raster::canvas::Canvas;

pub fn picture(_game: &Game, _shogi: &Shogi, _view: &View) -> Canvas {
    Canvas::new(856, 740)
}

pub fn diagram(_game: &Game, shogi: &Shogi, _view: &View) -> String {
    shogi.sfen()
}

pub fn warm_up() {}
