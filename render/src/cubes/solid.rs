//! A cube in fog: a solid with three faces showing, and tags for the legal moves.

use saisho_rules::cube::Direction;

use super::scene::Scene;
use super::sight::Solid;
use super::tags;
use crate::Language;
use crate::art::{Facet, Figure, Tile};
use crate::raster::canvas::Canvas;

/// Above this size, a solid leaves no room for a tag beyond its right corner.
const LARGE: i32 = 200;

/// Where a solid stands in the picture.
#[derive(Clone, Copy)]
pub struct Stand {
    pub centre: (i32, i32),
    /// The length of an edge, before it is foreshortened.
    pub size: i32,
}

impl Stand {
    pub fn draw(self, canvas: &mut Canvas, figure: Figure, solid: &Solid) {
        let size = self.size;
        Tile::SolidShadow { size }.put(canvas, self.centre);
        for (facet, face) in solid.facets() {
            let middle = self.point(facet, (0.0, 0.0));
            Tile::Facet { facet, figure, size, weapon: face.weapon, look: face.look }.put(canvas, middle);
            Tile::FacetNumber { facet, size, number: face.number }.put(canvas, middle);
        }
    }

    pub fn mark_top(self, canvas: &mut Canvas, language: Language) {
        tags::top(canvas, self.point(Facet::Top, (-0.92, 0.15)), language);
    }

    /// A roll that would bring up a hidden face is tagged at the edge that the face lies behind.
    pub fn tag_moves(self, canvas: &mut Canvas, scene: &Scene) {
        if let Some(rotation) = &scene.rotation {
            let along = if self.size > LARGE { 0.5 } else { 0.95 };
            tags::rotate(canvas, rotation, self.point(Facet::Top, (along, -0.92)));
        }
        for roll in &scene.rolls {
            match roll.way {
                Direction::North => tags::roll_below_left(canvas, roll, self.point(Facet::Near, (0.3, 1.0))),
                Direction::South => tags::hidden_roll_above(canvas, roll, self.point(Facet::Top, (-0.9, -0.95))),
                Direction::East => tags::hidden_roll_left_of(canvas, roll, self.point(Facet::Near, (-1.0, 0.2))),
                Direction::West => tags::roll_right_of(canvas, roll, self.point(Facet::Right, (1.0, 0.2))),
            }
        }
    }

    fn point(self, facet: Facet, on_face: (f32, f32)) -> (i32, i32) {
        let (x, y) = facet.point(self.size, on_face);
        (self.centre.0 + x, self.centre.1 + y)
    }
}
