//! What one seat sees of one cube. Every direction here is the screen's, with north for up.

use saisho_rules::Side;
use saisho_rules::cube::{Cube, Direction, Orientation, Weapon};

use crate::art::Facet;

/// A face, as it lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub number: u8,
    pub weapon: Weapon,
    pub look: Direction,
}

impl Face {
    pub(crate) fn new(cube: &Cube, orientation: Orientation, seat: Side) -> Self {
        Self { number: orientation.face(), weapon: cube.weapon(orientation), look: orientation.look().seen_from(seat) }
    }
}

/// The cube, unfolded around its top face, with the underside at the far right.
pub(crate) struct Net([Face; 6]);

impl Net {
    /// The column and row of the top face, its four neighbours clockwise from above, and the underside.
    pub(crate) const CELLS: [(i32, i32); 6] = [(1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (3, 1)];

    fn new(cube: &Cube, top: Orientation, seat: Side) -> Self {
        let beside = |face, edge: Direction| cube.neighbour(face, edge.seen_from(seat));
        let [far, right, near, left] = Direction::ALL.map(|edge| beside(top, edge));
        Self([top, far, right, near, left, beside(right, Direction::East)].map(|face| Face::new(cube, face, seat)))
    }

    pub(crate) fn top(&self) -> Face {
        self.0[0]
    }

    pub(crate) fn beside(&self, edge: Direction) -> Face {
        self.0[1 + edge as usize]
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = ((i32, i32), Face)> {
        Self::CELLS.into_iter().zip(self.0)
    }
}

/// The three faces that show in fog, each as it would lie if unfolded beside the top.
pub(crate) struct Solid {
    top: Face,
    near: Face,
    right: Face,
}

impl Solid {
    /// Each face as seen when looking straight at it. On a side face, north is toward the top face.
    pub(crate) fn facets(&self) -> [(Facet, Face); 3] {
        let right = Face { look: self.right.look.clockwise(), ..self.right };
        [(Facet::Top, self.top), (Facet::Near, self.near), (Facet::Right, right)]
    }
}

/// What may be shown of a cube. In fog it holds no hidden face, so no drawing code can reveal one.
pub(crate) enum CubeView {
    /// The cube has not been dropped. It holds the net as the cube's code describes it, or `None` in fog.
    Undropped(Option<Net>),
    Net(Net),
    Solid(Solid),
}

impl CubeView {
    pub(crate) fn new(cube: &Cube, orientation: Option<Orientation>, seat: Side, fogged: bool) -> Self {
        let Some(top) = orientation else {
            let as_coded = Orientation::new(1, cube.faces()[0].look).filter(|_| !fogged);
            return Self::Undropped(as_coded.map(|top| Net::new(cube, top, seat)));
        };
        let net = Net::new(cube, top, seat);
        if fogged {
            Self::Solid(Solid {
                top: net.top(),
                near: net.beside(Direction::South),
                right: net.beside(Direction::East),
            })
        } else {
            Self::Net(net)
        }
    }

    /// The top face of a cube that is on the board.
    pub(crate) fn top(&self) -> Option<Face> {
        match self {
            Self::Undropped(_) => None,
            Self::Net(net) => Some(net.top()),
            Self::Solid(solid) => Some(solid.top),
        }
    }
}
