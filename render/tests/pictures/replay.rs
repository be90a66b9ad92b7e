//! Replays, decoded and compared with the still pictures.

use saisho_render::View;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

use crate::long_games::long_game;
use crate::support;

const MATE: &str = "*2w front left";

/// Hands over each frame as a viewer sees it, in red, green and blue bytes, with its delay.
fn watch(file: &[u8], mut see: impl FnMut(&[u8], u16)) {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let (width, palette) = (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let mut screen = vec![0; 3 * width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            for (x, &entry) in (usize::from(frame.left)..).zip(row) {
                if Some(entry) != frame.transparent {
                    screen[3 * (y * width + x)..][..3].copy_from_slice(&palette[3 * usize::from(entry)..][..3]);
                }
            }
        }
        see(&screen, frame.delay);
    }
}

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
                let (_, still) = support::decode(&saisho_render::png(position, &seated(seat)).unwrap());
                assert!(screen == still, "{} differs after {shown} moves", game.kind());
                shown += 1;
            }
        });
        assert_eq!(shown, game.moves().len() + 1);
    }
}

#[test]
fn a_cube_moves_in_every_frame_and_the_result_is_held() {
    let file = replay(&played(GameKind::Saisho, false, "*3n rotate"));
    let mut previous = Vec::new();
    watch(&file, |screen, _| {
        assert!(screen != previous);
        previous = screen.to_vec();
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
