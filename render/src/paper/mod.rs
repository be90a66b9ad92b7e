//! A sheet to print, cut and fold into a set for either cube game.

mod board;
mod net;
mod words;

use saisho_rules::cube::Cube;
use saisho_rules::{GameKind, Side};

use self::net::Net;
use self::words::Message;
use crate::art::Figure;
use crate::art::sheet::Sheet;
use crate::raster::palette::{INK, LACQUER_SHEEN, Rgb};
use crate::{Language, RenderError};

/// 7.5 by 10 inches, which is within the margins of both A4 and Letter.
const WIDTH: i32 = 1500;
const HEIGHT: i32 = 2000;
/// 200 dpi.
const PIXELS_PER_METRE: u32 = 7874;
const PAPER: Rgb = [255, 255, 255];
/// The width of a line to cut along.
const CUT: f32 = 3.0;
/// 38 mm.
const EMPEROR_EDGE: f32 = 300.0;
/// 29 mm, so that two nets fit side by side.
const SAMURAI_EDGE: f32 = 228.0;

/// Draws a PNG to print at 200 dpi on A4 or Letter: the net of `cube` with its tabs, twice for Bushi, and the board.
///
/// A game without cubes is [`RenderError::UnsupportedGame`].
pub fn paper_cube(kind: GameKind, cube: &Cube, language: Language) -> Result<Vec<u8>, RenderError> {
    let lay_out = match kind {
        GameKind::Saisho => saisho,
        GameKind::Bushi => bushi,
        GameKind::Void | GameKind::Shogi => return Err(RenderError::UnsupportedGame(kind)),
    };
    let mut sheet = Sheet::new(WIDTH, HEIGHT);
    sheet.texture(WIDTH, HEIGHT, |_, _| PAPER);
    // From here on, x is measured from the middle of the page and y from its top.
    sheet.placed((0.0, -HEIGHT as f32 / 2.0), 0.0, 1.0, |sheet| {
        let game = [("game", kind.name())];
        sheet.write(&Message::Title.with(language, &game), 88.0, (0.0, 90.0), INK);
        sheet.write(&Message::Code.with(language, &[("code", &cube.to_string())]), 40.0, (0.0, 185.0), INK);
        lay_out(sheet, cube, &Message::Glue.text(language));
        for (line, y) in Message::Steps.text(language).lines().zip([1790.0, 1842.0]) {
            sheet.write(line, 34.0, (0.0, y), INK);
        }
        sheet.write(&Message::Credit.with(language, &game), 28.0, (0.0, 1940.0), LACQUER_SHEEN);
    });
    encode(&sheet.into_rgb()).map_err(|error| RenderError::Encode(error.into()))
}

fn saisho(sheet: &mut Sheet, cube: &Cube, glue: &str) {
    let net = Net { cube, figure: Figure::Emperor, owner: None, edge: EMPEROR_EDGE, glue };
    sheet.placed((-240.0, 850.0), 0.0, 1.0, |sheet| net.draw(sheet));
    sheet.placed((490.0, 1000.0), 0.0, 1.0, |sheet| board::draw(sheet, Figure::Emperor, EMPEROR_EDGE));
}

fn bushi(sheet: &mut Sheet, cube: &Cube, glue: &str) {
    for (owner, x) in [(Side::Black, -368.0), (Side::White, 368.0)] {
        let net = Net { cube, figure: Figure::Samurai, owner: Some(owner), edge: SAMURAI_EDGE, glue };
        sheet.placed((x, 680.0), 0.0, 1.0, |sheet| net.draw(sheet));
    }
    sheet.placed((0.0, 1500.0), 90.0, 1.0, |sheet| board::draw(sheet, Figure::Samurai, SAMURAI_EDGE));
}

/// Encodes the sheet as a full-colour PNG, since the palette of the other pictures has no white.
fn encode(pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::Up);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let density = png::PixelDimensions { xppu: PIXELS_PER_METRE, yppu: PIXELS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(density));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
