//! A cube in fog: a solid with three faces showing.

use super::cube_view::Solid;
use super::tags;
use crate::Language;
use crate::art::{Facet, Figure, Tile};
use crate::raster::canvas::Canvas;

/// The position and size of a 3D cube in the picture.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub centre: (i32, i32),
    /// The length of an edge, before it is foreshortened.
    pub size: i32,
}

impl Placement {
    pub(super) fn draw(self, canvas: &mut Canvas, figure: Figure, solid: &Solid) {
        let size = self.size;
        Tile::SolidShadow { size }.put(canvas, self.centre);
        for (facet, face) in solid.facets() {
            let middle = self.point(facet, (0.0, 0.0));
            Tile::Facet { facet, figure, size, weapon: face.weapon, look: face.look }.put(canvas, middle);
            Tile::FacetNumber { facet, size, number: face.number }.put(canvas, middle);
        }
    }

    pub(super) fn mark_top(self, canvas: &mut Canvas, language: Language) {
        tags::top(canvas, self.point(Facet::Top, (-0.92, 0.15)), language);
    }

    fn point(self, facet: Facet, on_face: (f32, f32)) -> (i32, i32) {
        let (x, y) = facet.point(self.size, on_face);
        (self.centre.0 + x, self.centre.1 + y)
    }
}
