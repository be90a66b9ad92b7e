//! The games that have snapshots, and the comparison with them.

use std::path::PathBuf;

use image::{DynamicImage, ImageFormat, RgbImage};
use saisho_render::View;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

pub const MAX_BOARD_BYTES: usize = 50_000;
/// For diagrams of the rules, and graphs.
pub const MAX_BYTES: usize = 60_000;

const FAIR: &str = "Tn-Fn-Re-Rn-Fn-Lw";
const RACE: &str = "*2w left left right left right left right left right left right left right left right rotate \
    right front left rotate right front right left right left right left right rotate right front right \
    left right left right left right rotate right front left rotate right front left right left left \
    right left right left right left right left right rotate right front right left right left right \
    left right rotate right front right left right rotate right front left right left left right rotate \
    right front right left right rotate right front left right left left right left front";
/// The inventor's example game of Bushi Shogi.
const DUNKEL: &str = "*1s *1n right rotate right rotate rotate front front rotate left rotate";
const REPEATED: &str = "*6s *1n left rotate right left front rotate rotate left rotate right right right right front \
    rotate right front rotate right left left rotate right rotate rotate rotate right right \
    front rotate rotate right rotate front right rotate left rotate left rotate right rotate \
    right rotate right right rotate rotate left front left rotate rotate rotate";

/// Vector instructions round anti-aliased edges differently from one processor to another. This
/// allows for that, and is far less than the change from one digit or arrow to another.
const TOLERANCE: u8 = 40;

fn game(cube: &str, length: u16, moves: &str) -> Game {
    let mut setup = Setup::new(GameKind::Saisho);
    setup.cube = Some(cube.parse().unwrap());
    setup.length = Some(length);
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn on_classic_cubes(kind: GameKind, fog: bool, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.fog = fog;
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn concluded(mut game: Game, outcome: Outcome) -> Game {
    game.conclude(outcome);
    game
}

/// The name of each snapshot, with what it shows.
pub fn cases() -> Vec<(&'static str, Game, View)> {
    let classic = |moves| game("classic", 100, moves);
    let bushi = |moves| on_classic_cubes(GameKind::Bushi, false, moves);
    let fog = |moves| on_classic_cubes(GameKind::Saisho, true, moves);
    let bushi_fog = |moves| on_classic_cubes(GameKind::Bushi, true, moves);
    let cases = [
        ("drop", classic(""), None),
        ("drop-eighteen", game("Ln-Rn-Le-Rs-Lw-Re", 1000, ""), None),
        ("drop-two", game("Tn-Tn-Te-Fs-Tw-Te", 20, ""), Some(Side::White)),
        ("mid-game-black", classic("*2w front"), None),
        ("mid-game-white", classic("*3w"), None),
        ("mid-game-waiting", classic("*3n rotate"), Some(Side::White)),
        ("check", classic("*2e front"), None),
        ("both-in-check", classic("*3n front"), None),
        ("checkmate", classic("*2w front left"), None),
        ("no-move", classic("*4n rotate"), None),
        ("check-win", game(FAIR, 100, RACE), None),
        ("draw", game("classic", 2, "*2e left"), None),
        ("resignation", concluded(classic("*6e left"), Outcome::Win(Side::White, Reason::Resignation)), None),
        ("aborted", concluded(classic(""), Outcome::Aborted), None),
        ("bushi-drop-black", bushi(""), None),
        ("bushi-drop-white", bushi("*1s"), None),
        ("bushi-mid-game", bushi("*3n *5e"), None),
        ("bushi-waiting", bushi("*1s *1n"), Some(Side::White)),
        ("bushi-check", bushi("*1s *1n right"), None),
        ("bushi-checkmate", bushi(DUNKEL), None),
        ("bushi-repetition", bushi(REPEATED), None),
        ("bushi-aborted", concluded(bushi("*4e"), Outcome::Aborted), None),
        ("fog-drop", fog(""), None),
        ("fog-mid-game", fog("*3w"), None),
        ("fog-waiting", fog("*3n rotate"), Some(Side::White)),
        ("fog-check", fog("*3n front"), None),
        ("bushi-fog-drop-black", bushi_fog(""), None),
        ("bushi-fog-drop-white", bushi_fog("*3n"), None),
        ("bushi-fog-mid-game", bushi_fog("*3n *5e"), None),
        ("bushi-fog-waiting", bushi_fog("*1s *1n"), Some(Side::White)),
        ("bushi-fog-check", bushi_fog("*1s *1n right rotate"), None),
    ];
    let view = |seat| {
        let mut view = View::default();
        view.seat = seat;
        view
    };
    cases.into_iter().map(|(name, game, seat)| (name, game, view(seat))).collect()
}

fn snapshot_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"))
}

/// The pixels of a PNG, which must be opaque.
pub fn decode(bytes: &[u8]) -> RgbImage {
    match image::load_from_memory_with_format(bytes, ImageFormat::Png).unwrap() {
        DynamicImage::ImageRgb8(pixels) => pixels,
        other => panic!("a picture in {:?}", other.color()),
    }
}

fn updating() -> bool {
    std::env::var_os("UPDATE_SNAPSHOTS").is_some_and(|value| value == "1")
}

/// A missing snapshot matches nothing.
pub fn matches_snapshot(name: &str, picture: &[u8]) -> bool {
    if updating() {
        std::fs::write(snapshot_path(name), picture).unwrap();
    }
    let Ok(snapshot) = std::fs::read(snapshot_path(name)) else { return false };
    let pixels = decode(picture);
    let expected = decode(&snapshot);
    let differences =
        || pixels.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).filter(|&difference| difference > 0);
    pixels.dimensions() == expected.dimensions()
        && differences().all(|difference| difference <= TOLERANCE)
        && differences().count() <= pixels.len() / 1000
}

/// Compares each case's picture with its own snapshot, and all their diagrams with the one in `diagrams_name`.
pub fn assert_snapshots(cases: &[(impl AsRef<str>, Game, View)], diagrams_name: &str) {
    let mut changed = Vec::new();
    let mut diagrams = String::new();
    for (name, game, view) in cases {
        let name = name.as_ref();
        let picture = saisho_render::png(game, view).unwrap();

        if !matches_snapshot(name, &picture) {
            changed.push(name);
        }
        diagrams += &format!("== {name}\n{}\n\n", saisho_render::diagram(game, view).unwrap());
    }
    let path = snapshot_path(diagrams_name).with_extension("txt");
    if updating() {
        std::fs::write(&path, &diagrams).unwrap();
    }
    assert!(changed.is_empty(), "{changed:?} differ; rerun with UPDATE_SNAPSHOTS=1, and look at them");
    assert_eq!(std::fs::read_to_string(path).unwrap(), diagrams);
}
