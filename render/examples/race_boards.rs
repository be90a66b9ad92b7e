//! Writes the README's animation to standard output: the boards that White sees in one check race.

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, RgbaImage, imageops};
use saisho_render::{Summary, View, rgb_image_at_width};
use saisho_rules::{Game, GameKind, Setup, Side, race};

const CUBE: &str = "Fn-Rs-Rn-Lw-Rw-Le";
const MOVES: &str = "*5s left rotate left rotate left right front right right left rotate right left front left front rotate right left";
const WIDTH: u32 = 640;
const MILLISECONDS_A_BOARD: u32 = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut setup = Setup::new(GameKind::Saisho);
    setup.cube = Some(CUBE.parse()?);
    setup.length = Some(race::LENGTH);
    let moves: Vec<&str> = MOVES.split(' ').collect();
    let turns = race::turns(&Game::replay(&setup, moves.iter().copied())?);
    let decisions = (0..turns.len()).filter(|&at| turns[at].was_chosen && turns[at].mover == Side::White);

    let mut view = View::default();
    view.seat = Some(Side::White);
    view.race = true;
    view.names = [Some("bob".to_owned()), Some("ann".to_owned())];
    let mut boards = Vec::new();
    let mut seen = 1;
    for played in decisions.chain([moves.len()]) {
        view.recent_moves = played - seen;
        view.summary = (played == moves.len()).then(Summary::default);
        let game = Game::replay(&setup, moves[..played].iter().copied())?;
        boards.push(DynamicImage::from(rgb_image_at_width(&game, &view, WIDTH)?).into_rgba8());
        seen = played;
    }

    let height = boards.iter().map(RgbaImage::height).max().unwrap_or(0);
    let mut encoder = GifEncoder::new_with_speed(std::io::stdout().lock(), 10);
    encoder.set_repeat(Repeat::Infinite)?;
    for board in boards {
        let mut frame = RgbaImage::from_pixel(WIDTH, height, [24, 17, 15, 255].into());
        imageops::replace(&mut frame, &board, 0, 0);
        encoder.encode_frame(Frame::from_parts(frame, 0, 0, Delay::from_numer_denom_ms(MILLISECONDS_A_BOARD, 1)))?;
    }
    Ok(())
}
