//! The table, the board, and the lacquered plaques that carry words.

use super::sheet::{Shape, Sheet};
use super::wood::Wood;
use crate::raster::palette::{
    self, BLACK, BRONZE, DEEP_RED, GOLD, INDIGO, INK, IVORY, KAYA, LACQUER, RED, Rgb, WALNUT,
};

const CENTRE: (f32, f32) = (0.0, 0.0);

/// The colour scheme of a plaque, which is a rounded box behind text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    Black,
    /// Black, with a bright gold rim.
    Rimmed,
    Red,
    Gold,
    Ivory,
    /// Blue, which marks the moves that may be played.
    Indigo,
}

impl Finish {
    /// The colour for text on this plaque.
    pub(crate) const fn lettering(self) -> Rgb {
        match self {
            Self::Gold | Self::Ivory => INK,
            Self::Black | Self::Rimmed | Self::Red | Self::Indigo => IVORY,
        }
    }

    const fn body(self) -> Rgb {
        match self {
            Self::Black | Self::Rimmed => LACQUER,
            Self::Red => DEEP_RED,
            Self::Gold => GOLD,
            Self::Ivory => IVORY,
            Self::Indigo => INDIGO,
        }
    }

    /// The colour and width of its rim.
    const fn rim(self) -> (Rgb, f32) {
        match self {
            Self::Black => (BRONZE, 1.0),
            Self::Rimmed => (GOLD, 3.0),
            Self::Red => (RED, 3.0),
            Self::Indigo => (palette::mix(INDIGO, IVORY, 2, 3), 2.0),
            Self::Gold | Self::Ivory => (self.body(), 0.0),
        }
    }
}

pub(super) fn table(width: i32, height: i32) -> Sheet {
    walnut(width, height, 7.0)
}

pub(super) fn straight_table(width: i32, height: i32) -> Sheet {
    walnut(width, height, 0.0)
}

fn walnut(width: i32, height: i32, wander: f32) -> Sheet {
    let mut sheet = Sheet::new(width, height);
    Wood { colours: WALNUT, ring: 17.0, wander, seed: 11 }.cover(&mut sheet, width, height);
    sheet.bevel(width as f32, height as f32, 3.0, BRONZE, BLACK);
    sheet
}

pub(super) fn board(width: i32, height: i32, square: i32) -> Sheet {
    let mut sheet = slab(width, height, 5.0);
    sheet.stroke(&Shape::rounded(CENTRE, square as f32 + 1.0, square as f32 + 1.0, 0.0), INK, 3.0);
    sheet
}

pub(super) fn two_square_board(width: i32, height: i32, square: i32) -> Sheet {
    let mut sheet = slab(width, height, 0.0);
    let square = square as f32;
    for y in [-square / 2.0, square / 2.0] {
        sheet.stroke(&Shape::rounded((0.0, y), square + 1.0, square + 1.0, 0.0), INK, 3.0);
    }
    sheet
}

pub(super) fn alarm(square: i32) -> Sheet {
    let mut sheet = Sheet::new(square, square);
    let outline = Shape::rounded(CENTRE, square as f32, square as f32, 2.0);
    sheet.stroke(&outline, RED, 12.0);
    sheet.stroke(&outline, DEEP_RED, 6.0);
    sheet
}

fn slab(width: i32, height: i32, wander: f32) -> Sheet {
    let mut sheet = Sheet::new(width, height);
    sheet.shadow((2.0, 4.0), width as f32, height as f32, 8);
    Wood { colours: KAYA, ring: 9.0, wander, seed: 23 }.cover(&mut sheet, width, height);
    sheet.bevel(width as f32, height as f32, 4.0, IVORY, WALNUT[1]);
    sheet
}

pub(super) fn shadow(width: i32, height: i32) -> Sheet {
    let mut sheet = Sheet::new(width, height);
    sheet.shadow((2.0, 4.0), width as f32, height as f32, 6);
    sheet.hollow(width as f32, height as f32);
    sheet
}

pub(super) fn plaque(width: i32, height: i32, finish: Finish) -> Sheet {
    let mut sheet = Sheet::new(width, height);
    let width = width as f32;
    let height = height as f32;
    let (rim, rim_width) = finish.rim();
    sheet.fill_translucent(&Shape::rounded((1.0, 3.0), width, height, 9.0), BLACK, 96);
    sheet.fill(&Shape::rounded(CENTRE, width, height, 9.0), rim);
    sheet.fill(
        &Shape::rounded(CENTRE, width - 2.0 * rim_width, height - 2.0 * rim_width, 9.0 - rim_width),
        finish.body(),
    );
    sheet
}

/// The triangular pointer of a label. Its origin belongs on the plaque's edge, or just inside its corner.
pub(super) fn pointer(eighths: u8, finish: Finish) -> Sheet {
    let mut sheet = Sheet::new(32, 32);
    let reach = if eighths.is_multiple_of(2) { 15.0 } else { 26.0 };
    sheet.placed(CENTRE, f32::from(eighths) * 45.0, 1.0, |sheet| {
        let (rim, rim_width) = finish.rim();
        sheet.fill(&Shape::lines(&[(-13.0, 0.0), (0.0, -reach), (13.0, 0.0)]), rim);
        let inset = 1.5 * rim_width;
        sheet.fill(&Shape::lines(&[(-13.0, inset), (0.0, inset - reach), (13.0, inset)]), finish.body());
    });
    sheet
}
