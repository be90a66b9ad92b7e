//! The in-between frames of a replay, in which a cube moves from one position to the next.

use std::f32::consts::FRAC_PI_2;

use saisho_rules::Side;
use saisho_rules::cube::CubeMove;

use super::cube_view::CubeView;
use super::saisho_frame::CUBE;
use super::scene::Scene;
use super::tumble::{Body, Pose, Turn};
use super::{bushi, frame, net, saisho_frame, tags};
use crate::art::{self, Figure};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::words::Message;

/// The width of the board in either game, including the shadow beside it.
const COLUMN: i32 = 290;
/// The y coordinate where the nets start in either game, below the last move's label.
const NETS_TOP: i32 = 150;

/// One move of one cube.
pub(crate) struct Motion {
    /// The picture before the move, without the moving cube.
    backdrop: Canvas,
    body: Body,
    /// `None` for a drop.
    turn: Option<Turn>,
    from: Option<Canvas>,
    to: Canvas,
}

impl Motion {
    /// `still` is the picture of `before`. Returns `None` unless the scenes are those before and after a move.
    pub(crate) fn new(mut still: Canvas, mut before: Scene, played: CubeMove, after: &Scene) -> Option<Self> {
        let mover = before.mover?;
        let seat = before.near.side;
        let figure = before.figure;
        let texture = |scene: &Scene| {
            let top = if mover == seat { &scene.near } else { &scene.far }.cube.top()?;
            let mut canvas = Canvas::new(CUBE, CUBE);
            net::face(&mut canvas, figure, top, CUBE, (CUBE / 2, CUBE / 2));
            Some(canvas)
        };
        let (from, to) = (texture(&before), texture(after)?);
        for player in [&mut before.near, &mut before.far] {
            if figure == Figure::Emperor || player.side == mover {
                player.cube = CubeView::Undropped(None);
            }
        }
        still.copy_from(&frame(&before), Area::new(0, 0, COLUMN, still.area().height));
        let turn = match played {
            CubeMove::Drop(_) => None,
            CubeMove::Rotate => Some(Turn::Spin),
            CubeMove::Roll(roll) => Some(Turn::Tip(roll.direction(mover).seen_from(seat))),
        };
        Some(Self { backdrop: still, body: body(figure, mover, seat), turn, from, to })
    }

    /// The picture at a time from 0 to 1.
    pub(crate) fn at(&self, time: f32) -> Canvas {
        let mut canvas = self.backdrop.clone();
        let Some(turn) = self.turn else {
            let height = 1.0 - time * time;
            let pose = Pose { turn: Turn::Spin, angle: -0.3 * height, height };
            self.body.draw(&mut canvas, pose, &[(&self.to, 0.0)]);
            return canvas;
        };
        // Average linear and smoothstep timing. Full easing would spend most of the few frames near the two ends.
        let progress = (time + time * time * (3.0 - 2.0 * time)) / 2.0;
        let pose = Pose { turn, angle: progress * FRAC_PI_2, height: progress * (1.0 - progress) * 0.6 };
        let tops = [(self.from.as_ref().unwrap_or(&self.to), 0.0), (&self.to, FRAC_PI_2)];
        // A face's number is always upright, so in a spin it changes corners half way.
        let shown = if matches!(turn, Turn::Spin) && progress > 0.5 { [tops[1], tops[0]] } else { tops };
        self.body.draw(&mut canvas, pose, &shown);
        canvas
    }
}

fn body(figure: Figure, mover: Side, seat: Side) -> Body {
    match figure {
        Figure::Emperor => Body { square: saisho_frame::square_centre(), sides: art::block_sides(None) },
        Figure::Samurai => Body { square: bushi::square_centre(mover == seat), sides: art::block_sides(Some(mover)) },
    }
}

/// A fixed picture of the cube's net. A long replay shows it in place of nets that change with every move, to keep the
/// file small.
pub(crate) struct StillNets(Canvas);

impl StillNets {
    /// Builds it from the scene before the first drop. In fog that scene has no net, so a note is shown instead.
    pub(crate) fn new(mut start: Scene) -> Self {
        start.mover = None;
        let mut canvas = frame(&start);
        if start.fogged {
            let place = (COLUMN + 210, canvas.area().centre().1);
            tags::note_from(&mut canvas, &Message::FogHint.text(start.language), place);
        }
        Self(canvas)
    }

    pub(crate) fn cover(&self, canvas: &mut Canvas) {
        let whole = canvas.area();
        canvas.copy_from(&self.0, Area::new(COLUMN, NETS_TOP, whole.width - COLUMN, whole.height - NETS_TOP));
    }
}
