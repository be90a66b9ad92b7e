//! The paper set, read back from its pixels and folded in space.

use std::collections::BTreeMap;
use std::io::Cursor;

use saisho_render::{Language, RenderError, paper_cube};
use saisho_rules::GameKind;
use saisho_rules::cube::{Cube, Direction, Orientation};

use crate::support;

const FACE_TINT: [u8; 3] = [255, 249, 234];
const TAB_TINT: [u8; 3] = [236, 236, 236];
/// North, east, south and west on the page.
const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// East, north and up.
type Vector = [i32; 3];
const UP: Vector = [0, 0, 1];
const COMPASS: [Vector; 4] = [[0, 1, 0], [1, 0, 0], [0, -1, 0], [-1, 0, 0]];

/// A quarter turn that takes `from` to `to`, which is at right angles to it.
fn turn(vector: Vector, from: Vector, to: Vector) -> Vector {
    let [a, b] = [from, to].map(|axis| (0..3).map(|at| vector[at] * axis[at]).sum::<i32>());
    [0, 1, 2].map(|at| vector[at] - (a + b) * from[at] + (a - b) * to[at])
}

struct Page {
    width: i32,
    pixels: Vec<[u8; 3]>,
}

impl Page {
    fn new(png: &[u8]) -> Self {
        let picture = support::decode(png);
        Self { width: picture.width() as i32, pixels: picture.as_chunks().0.to_vec() }
    }

    /// The middle and the width of each large patch of one colour, from the top of the page down.
    fn patches(&self, tint: [u8; 3]) -> Vec<((i32, i32), i32)> {
        let mut unseen: Vec<bool> = self.pixels.iter().map(|&pixel| pixel == tint).collect();
        let mut patches = Vec::new();
        for start in 0..unseen.len() {
            if !unseen[start] {
                continue;
            }
            let mut queue = vec![start as i32];
            let mut low = (i32::MAX, i32::MAX);
            let mut high = (0, 0);
            while let Some(at) = queue.pop() {
                if std::mem::take(&mut unseen[at as usize]) {
                    let (x, y) = (at % self.width, at / self.width);
                    (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
                    queue.extend([at - 1, at + 1, at - self.width, at + self.width]);
                }
            }
            let (width, height) = (high.0 - low.0, high.1 - low.1);
            if width.max(height) > 150 && width.min(height) > 20 {
                patches.push((((low.0 + high.0) / 2, (low.1 + high.1) / 2), width));
            }
        }
        patches
    }

    /// The pixels near one edge of a face, between two distances from the line through its middle, in hundredths.
    fn near_edge(&self, (x, y): (i32, i32), size: i32, edge: usize, aside: (i32, i32)) -> Vec<[u8; 3]> {
        let (dx, dy) = STEPS[edge];
        let across = (aside.0 * size / 100..aside.1 * size / 100).flat_map(|across| [across, -across]);
        let places = across.flat_map(|across| (size * 28 / 100..size * 43 / 100).map(move |out| (across, out)));
        places
            .map(|(across, out)| (y + dy * out + dx * across) * self.width + x + dx * out + dy * across)
            .map(|at| self.pixels[at as usize])
            .collect()
    }
}

/// A face as it is printed, and where folding has taken it.
struct Face {
    middle: (i32, i32),
    /// These two name edges of the face by the page's compass.
    look: usize,
    weapons: Vec<usize>,
    outward: Vector,
    edges: [Vector; 4],
}

impl Face {
    fn read(page: &Page, middle: (i32, i32), size: i32) -> Self {
        let count = |edge, aside, is_wanted: fn(&[u8; 3]) -> bool| {
            page.near_edge(middle, size, edge, aside).into_iter().filter(is_wanted).count()
        };
        // The figure's name is the widest thing in black, and it looks away from the edge that it stands at.
        let stands = (0..4).max_by_key(|&edge| count(edge, (12, 20), |pixel| pixel[0] < 60)).unwrap();
        let is_armed = |&edge: &usize| count(edge, (0, 6), |pixel| pixel[0] > 170 && pixel[1] < 60) > 40;
        let weapons = (0..4).filter(is_armed).collect();
        Self { middle, look: (stands + 2) % 4, weapons, outward: UP, edges: COMPASS }
    }

    fn turn(&mut self, from: Vector, to: Vector) {
        self.outward = turn(self.outward, from, to);
        self.edges = self.edges.map(|edge| turn(edge, from, to));
    }

    /// The edge that something at this point lies against.
    fn touches(&self, (x, y): (i32, i32), size: i32) -> Option<usize> {
        let (x, y) = (x - self.middle.0, y - self.middle.1);
        STEPS
            .iter()
            .position(|(dx, dy)| (x * dy - y * dx).abs() < 8 && (size / 2..size * 11 / 10).contains(&(x * dx + y * dy)))
    }

    /// The middle of an edge, in space.
    fn seam(&self, edge: usize) -> Vector {
        [0, 1, 2].map(|at| self.outward[at] + self.edges[edge][at])
    }
}

/// Folds a net with the print outside, and counts what holds each edge of the cube together.
fn fold(faces: &mut [Face], tabs: &[(i32, i32)], size: i32) -> BTreeMap<Vector, u32> {
    let mut folded = vec![0];
    let mut joints = BTreeMap::new();
    for next in 0..faces.len() {
        let parent = folded[next];
        for child in 0..faces.len() {
            if let Some(edge) = faces[parent].touches(faces[child].middle, size).filter(|_| !folded.contains(&child)) {
                let Face { outward, edges, .. } = faces[parent];
                (faces[child].outward, faces[child].edges) = (outward, edges);
                faces[child].turn(outward, edges[edge]);
                *joints.entry(faces[parent].seam(edge)).or_default() += 1;
                folded.push(child);
            }
        }
        for edge in tabs.iter().filter_map(|&tab| faces[parent].touches(tab, size)) {
            *joints.entry(faces[parent].seam(edge)).or_default() += 1;
        }
    }
    joints
}

/// How the folded cube lies, after checking the weapons on top against the rules.
fn lying(faces: &[Face], cube: &Cube) -> Orientation {
    // The net of a cube code, in reading order.
    let (top, number) = faces.iter().zip([5, 4, 1, 3, 2, 6]).find(|(face, _)| face.outward == UP).unwrap();
    let compass = |edge: usize| Direction::ALL[COMPASS.iter().position(|&way| way == top.edges[edge]).unwrap()];
    let orientation = Orientation::new(number, compass(top.look)).unwrap();
    for edge in 0..4 {
        assert_eq!(top.weapons.contains(&edge), cube.points(orientation, compass(edge)), "{cube} at {orientation}");
    }
    orientation
}

/// Rolls the cube every way and back, from here and from every orientation that this leads to.
fn roll_everywhere(faces: &mut [Face], cube: &Cube, seen: &mut Vec<Orientation>) {
    let before = lying(faces, cube);
    if seen.contains(&before) {
        return;
    }
    seen.push(before);
    for (way, vector) in Direction::ALL.into_iter().zip(COMPASS) {
        faces.iter_mut().for_each(|face| face.turn(UP, vector));
        assert_eq!(lying(faces, cube), cube.rolled(before, way), "{cube} from {before} toward {way:?}");
        roll_everywhere(faces, cube, seen);
        faces.iter_mut().for_each(|face| face.turn(vector, UP));
    }
}

#[test]
fn each_net_folds_into_the_cube_of_the_rules_with_one_tab_to_a_seam() {
    let sheets = [
        (GameKind::Saisho, "classic", Language::English),
        (GameKind::Saisho, "Tn-Fn-Re-Rn-Fn-Lw", Language::Japanese),
        (GameKind::Saisho, "Tn-Le-Fw-Rs-Rw-Fe", Language::English),
        (GameKind::Bushi, "classic", Language::Japanese),
        (GameKind::Bushi, "Ln-Rn-Le-Ts-Lw-Fe", Language::English),
    ];
    for (kind, code, language) in sheets {
        let cube: Cube = code.parse().unwrap();
        let page = Page::new(&paper_cube(kind, &cube, language).unwrap());
        let patches = page.patches(FACE_TINT);
        let tabs: Vec<_> = page.patches(TAB_TINT).into_iter().map(|(middle, _)| middle).collect();
        let nets = if kind == GameKind::Bushi { 2 } else { 1 };
        let size = patches[0].1;
        assert_eq!((patches.len(), tabs.len()), (6 * nets as usize, 7 * nets as usize));
        for net in 0..nets {
            let own = patches.iter().filter(|(middle, _)| middle.0 * nets / page.width == net);
            let mut faces: Vec<Face> = own.map(|&(middle, _)| Face::read(&page, middle, size)).collect();
            assert_eq!(fold(&mut faces, &tabs, size).into_values().collect::<Vec<_>>(), [1; 12]);
            let mut seen = Vec::new();
            roll_everywhere(&mut faces, &cube, &mut seen);
            assert_eq!(seen.len(), 24);
        }
    }
}

#[test]
fn the_sheet_is_mostly_bare_and_fits_a4_and_letter_at_its_stated_density() {
    let png = paper_cube(GameKind::Bushi, &Cube::CLASSIC, Language::English).unwrap();
    let reader = png::Decoder::new(Cursor::new(&png)).read_info().unwrap();
    let info = reader.info();
    let density = reader.info().pixel_dims.unwrap();
    assert_eq!((density.unit, density.xppu, density.yppu), (png::Unit::Meter, 7874, 7874));
    // A4 is the narrower and Letter the shorter. Both keep 9 mm on every side.
    assert!(info.width * 1000 / density.xppu <= 210 - 18 && info.height * 1000 / density.yppu <= 279 - 18);
    let pixels = Page::new(&png).pixels;
    assert!(pixels.iter().filter(|pixel| pixel[2] < 230).count() < pixels.len() / 10);
}

#[test]
fn a_game_without_cubes_has_no_sheet() {
    let refusal = paper_cube(GameKind::Shogi, &Cube::CLASSIC, Language::English);
    assert!(matches!(refusal, Err(RenderError::UnsupportedGame(GameKind::Shogi))));
}
