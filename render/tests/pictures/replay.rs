//! Replays, decoded and compared with the still pictures.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};
use saisho_render::View;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

use crate::long_games::long_game;
use crate::support;

const MATE: &str = "*2w front left";

/// Hands over each frame as a viewer sees it, with its delay in hundredths of a second.
fn watch(file: &[u8], mut see: impl FnMut(RgbImage, u16)) {
    for frame in GifDecoder::new(Cursor::new(file)).unwrap().into_frames() {
        let frame = frame.unwrap();
        let (milliseconds, per) = frame.delay().numer_denom_ms();
        see(DynamicImage::from(frame.into_buffer()).into_rgb8(), (milliseconds / per / 10) as u16);
    }
}

/// Reads the GIF without decoding its pixels, which the `image` crate cannot do.
fn delays(file: &[u8]) -> Vec<u16> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(file).unwrap();
    std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay)).collect()
}

fn is_position(delay: u16) -> bool {
    delay >= 20
}

fn seated(seat: Side) -> View {
    let mut view = View::default();
    view.seat = Some(seat);
    view
}

fn played(kind: GameKind, fog: bool, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.fog = fog;
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn replay(game: &Game) -> Vec<u8> {
    saisho_render::gif(game, &View::default()).unwrap()
}

/// A position with no cards. Saisho's replay has a layout of its own, so there it is how a shorter replay ends.
fn still(position: &Game, seat: Side) -> RgbImage {
    let mut view = seated(seat);
    let mut last = RgbImage::default();
    view.cards = saisho_render::Cards::Hidden;
    match position.kind() {
        GameKind::Saisho => watch(&saisho_render::gif(position, &view).unwrap(), |screen, _| last = screen),
        _ => last = support::decode(&saisho_render::png(position, &view).unwrap()),
    }
    last
}

#[test]
fn each_position_is_its_still_picture() {
    let mut resigned = played(GameKind::Shogi, false, "7g7f 3c3d 8h2b+");
    resigned.conclude(Outcome::Win(Side::Black, Reason::Resignation));
    let games = [
        (played(GameKind::Saisho, false, MATE), Side::Black),
        (played(GameKind::Saisho, true, "*3n rotate"), Side::White),
        (played(GameKind::Saisho, false, ""), Side::Black),
        (played(GameKind::Bushi, false, "*1s *1n right rotate"), Side::White),
        (played(GameKind::Void, false, "7g7f"), Side::White),
        (resigned, Side::Black),
    ];
    for (game, seat) in games {
        let mut shown = 0;
        watch(&saisho_render::gif(&game, &seated(seat)).unwrap(), |screen, delay| {
            if is_position(delay) {
                let so_far = Game::replay(game.setup(), game.moves()[..shown].iter().map(ToString::to_string)).unwrap();
                let position = if shown == game.moves().len() { &game } else { &so_far };
                assert!(screen == still(position, seat), "{} differs after {shown} moves", game.kind());
                shown += 1;
            }
        });
        assert_eq!(shown, game.moves().len() + 1);
    }
}

#[test]
fn a_cube_moves_in_every_frame_and_the_result_is_held() {
    let file = replay(&played(GameKind::Saisho, false, "*3n rotate"));
    let mut previous = RgbImage::default();
    watch(&file, |screen, _| {
        assert!(screen != previous);
        previous = screen;
    });
    let delays = delays(&file);
    assert_eq!(delays.iter().filter(|&&delay| !is_position(delay)).count(), 18);
    assert_eq!(delays.last(), Some(&400));
}

#[test]
fn the_seat_is_blacks_unless_set_and_fog_lifts_once_the_game_is_over() {
    let clear = saisho_render::gif(&played(GameKind::Saisho, false, MATE), &seated(Side::Black)).unwrap();
    assert!(replay(&played(GameKind::Saisho, true, MATE)) == clear);
}

#[test]
fn long_games_show_every_position_within_the_size_limits() {
    let hundreds = GameKind::ALL.iter().map(|&kind| (kind, 100, 4_000_000));
    // A move of Saisho costs the most bytes. The benchmark checks the other games at this length.
    for (kind, moves, limit) in hundreds.chain([(GameKind::Saisho, 1000, 8_000_000)]) {
        let file = replay(&long_game(kind, moves));
        assert!(file.len() < limit, "{moves} moves of {kind} take {} bytes", file.len());
        assert_eq!(delays(&file).into_iter().filter(|&delay| is_position(delay)).count(), moves + 1, "{kind}");
    }
}
