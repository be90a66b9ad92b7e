//! A position to PNG bytes. Each side keeps what it can between pictures: the peer its generator, and we our tiles.

use std::io::Cursor;

use saisho_render::View;
use saisho_rules::{Game, GameKind, Setup};
use shogi_img::Generator;
use shogi_img::image::ImageFormat;
use shogi_img::shogi_core::PartialPosition;

use crate::Result;
use crate::race::{self, Entrant};

const ROUNDS: usize = 101;
const PEER_SIZE: (u32, u32) = (927, 572);
const MAX_BYTES: usize = 50_000;

pub fn run() -> Result<()> {
    let generator = Generator::default();
    let start = PartialPosition::startpos();
    let draw = || {
        let mut bytes = Cursor::new(Vec::new());
        generator.generate(&start).write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    };
    let check = |bytes: Vec<u8>| match decoded_size(&bytes)? {
        PEER_SIZE => Ok(describe(PEER_SIZE, &bytes)),
        size => Err(format!("unexpected size: {}", describe(size, &bytes)).into()),
    };
    let mut foggy = Setup::new(GameKind::Bushi);
    foggy.fog = true;
    let entrants = [
        Entrant::new("PNG, shogi start", "shogi-img 0.7.0", draw, check),
        ours("PNG, shogi start", &Setup::new(GameKind::Shogi), &[])?,
        ours("PNG, Saisho", &Setup::new(GameKind::Saisho), &["*2w", "front"])?,
        ours("PNG, Bushi in fog", &foggy, &["*3n", "*5e"])?,
    ];
    race::run(ROUNDS, &entrants)
}

fn ours<'a>(task: &'a str, setup: &Setup, moves: &[&str]) -> Result<Entrant<'a>> {
    let game = Game::replay(setup, moves)?;
    let check = |bytes: Vec<u8>| {
        let size = decoded_size(&bytes)?;
        if size.0 * size.1 < PEER_SIZE.0 * PEER_SIZE.1 || bytes.len() >= MAX_BYTES {
            return Err(format!("too few pixels or too many bytes: {}", describe(size, &bytes)).into());
        }
        Ok(describe(size, &bytes))
    };
    Ok(Entrant::new(task, "Saisho", move || Ok(saisho_render::png(&game, &View::default())?), check))
}

/// Decodes every pixel and checks both checksums, so that a broken file cannot pass by its header.
fn decoded_size(bytes: &[u8]) -> Result<(u32, u32)> {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut reader = png::Decoder::new_with_options(Cursor::new(bytes), options).read_info()?;
    while reader.next_row()?.is_some() {}
    reader.finish()?;
    Ok(reader.info().size())
}

fn describe((width, height): (u32, u32), bytes: &[u8]) -> String {
    format!("{width}×{height}, {:.1} kB", bytes.len() as f64 / 1000.0)
}
