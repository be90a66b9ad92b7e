//! The cube and its games, against the tables of right answers.

mod support;

use rand::prelude::*;
use saisho_rules::cube::{Cube, CubeCodeError, CubeMove, Direction, Face, IllegalCubeMove, Orientation, Roll, Weapon};
use saisho_rules::{Game, GameKind, MoveError, Outcome, Reason, Setup, SetupError, Side};
use support::{result_text, rows};

fn orientation(name: &str) -> Orientation {
    Orientation::all().find(|orientation| orientation.to_string() == name).unwrap()
}

fn play(kind: GameKind, cube: &str, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.cube = Some(cube.parse().unwrap());
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn assert_case(game: &Game, [name, _, _, position, checks, result, verdicts]: [&str; 7]) {
    assert_eq!(game.position(), position, "{name}");
    assert_eq!(game.checks().map_or("-".into(), |[black, white]| format!("{black}-{white}")), checks, "{name}");
    assert_eq!(result_text(game.outcome()), result, "{name}");
    let expected: Vec<_> = verdicts.split(", ").filter_map(|entry| Some(entry.split_once('=')?.0)).collect();
    let legal: Vec<_> = game.legal_moves().iter().map(ToString::to_string).collect();
    assert_eq!(legal, expected, "{name}");
}

#[test]
fn the_classic_cube_turns_as_its_table_says() {
    let table = rows::<7>(include_str!("cases/cube-orientations.tsv"));
    assert_eq!(table.len(), 24);
    for [name, weapons, rotated, rolls @ ..] in table {
        let start = orientation(name);
        let found: String = Direction::ALL
            .into_iter()
            .filter(|&way| Cube::CLASSIC.points(start, way))
            .map(|way| ['n', 'e', 's', 'w'][way as usize])
            .collect();
        assert_eq!(found, weapons, "{name}");
        assert_eq!(start.rotated(), orientation(rotated));
        for (way, rolled) in Direction::ALL.into_iter().zip(rolls) {
            assert_eq!(Cube::CLASSIC.rolled(start, way), orientation(rolled), "{name} {way:?}");
        }
    }
}

#[test]
fn any_cube_turns_like_a_solid_and_its_code_reads_back() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..200 {
        let cube = Cube::new(std::array::from_fn(|_| Face {
            weapon: *[Weapon::Front, Weapon::Left, Weapon::Right, Weapon::Three].choose(&mut rng).unwrap(),
            look: *Direction::ALL.choose(&mut rng).unwrap(),
        }));
        assert_eq!(cube.to_string().parse(), Ok(cube));
        for (start, way) in Orientation::all().flat_map(|start| Direction::ALL.map(|way| (start, way))) {
            let rolled = cube.rolled(start, way);
            assert_eq!(cube.rolled(rolled, way.clockwise().clockwise()), start);
            assert_eq!((0..4).fold(start, |now, _| cube.rolled(now, way)), start);
            assert_eq!(cube.rolled(start.rotated(), way.clockwise()), rolled.rotated());
        }
    }
}

#[test]
fn cube_codes_are_read_as_typed_and_their_faults_named() {
    for code in ["tn-fs-lw-rw-fe-rs", "TN FS LW RW FE RS", "TnFsLwRwFeRs", "Ｔｎ－Fs–Lw—Rw-Fe-Rs", " Classic "] {
        assert_eq!(code.parse(), Ok(Cube::CLASSIC), "{code}");
    }
    assert_eq!("Tn-Fs".parse::<Cube>(), Err(CubeCodeError::FaceCount(2)));
    assert_eq!("".parse::<Cube>(), Err(CubeCodeError::FaceCount(0)));
    assert_eq!("Tn-Fs-Xw-Rw-Fe-Rs".parse::<Cube>(), Err(CubeCodeError::Face { number: 3, text: "xw".into() }));
}

#[test]
fn every_saisho_case_is_right() {
    for row in rows::<7>(include_str!("cases/saisho.tsv")) {
        assert_case(&play(GameKind::Saisho, row[1], row[2]), row);
    }
}

#[test]
fn saisho_perft_matches_the_known_counts() {
    let game = play(GameKind::Saisho, "classic", "");
    assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| game.perft(depth)), [13, 46, 80, 150, 265, 511]);
}

#[test]
fn a_refused_saisho_move_names_its_rule() {
    for (moves, attempt, expected) in [
        ("", "left", IllegalCubeMove::NotDropped.into()),
        ("", "*3e", IllegalCubeMove::DropGivesCheck.into()),
        ("", "*2s", IllegalCubeMove::SelfCheckmate.into()),
        ("", "*7e", MoveError::Unreadable),
        ("", "歩e", MoveError::Unreadable),
        ("*2w", "*2e", IllegalCubeMove::AlreadyDropped.into()),
        ("*2w", "rotate", IllegalCubeMove::SelfCheckmate.into()),
        ("*2w front", "front", IllegalCubeMove::Undo.into()),
        ("*2e front", "rotate", IllegalCubeMove::Forced(CubeMove::Roll(Roll::Left)).into()),
        ("*2e rotate", "left", MoveError::GameOver),
    ] {
        assert_eq!(play(GameKind::Saisho, "classic", moves).read_move(attempt), Err(expected), "{moves}: {attempt}");
    }
}

#[test]
fn cube_moves_are_read_as_typed() {
    for (typed, meant) in
        [("Roll  LEFT", "left"), ("forward", "front"), ("＊６ｅ", "*6e"), ("drop 6 East", "*6e"), ("6e", "*6e")]
    {
        assert_eq!(typed.parse::<CubeMove>().unwrap().to_string(), meant);
    }
}

#[test]
fn an_unplayable_saisho_setup_is_refused() {
    let mut setup = Setup::new(GameKind::Saisho);
    setup.length = Some(0);
    assert_eq!(Game::new(&setup).unwrap_err(), SetupError::Length(0));
    setup.length = None;
    setup.cube = "Tn-Tn-Tn-Tn-Tn-Tn".parse().ok();
    assert_eq!(Game::new(&setup).unwrap_err(), SetupError::NoLegalDrop);
}

#[test]
fn a_concluded_game_takes_no_move_and_no_second_result() {
    let mut game = play(GameKind::Saisho, "classic", "*6e");
    let next = game.legal_moves()[0];
    let resigned = Outcome::Win(Side::Black, Reason::Resignation);
    game.conclude(resigned);
    game.conclude(Outcome::Aborted);
    assert_eq!(game.outcome(), Some(resigned));
    assert_eq!(game.play(next), Err(MoveError::GameOver));
    assert!(game.legal_moves().is_empty());
}

#[test]
fn the_inventors_bushi_game_replays_move_for_move() {
    for row in rows::<7>(include_str!("cases/bushi.tsv")) {
        assert_case(&play(GameKind::Bushi, row[1], row[2]), row);
    }
}

#[test]
fn bushi_perft_matches_the_known_counts() {
    let game = play(GameKind::Bushi, "classic", "");
    assert_eq!([1, 2, 3, 4].map(|depth| game.perft(depth)), [16, 256, 1024, 2944]);
}

#[test]
fn a_refused_bushi_move_names_its_rule() {
    for (moves, attempt, expected) in [
        ("*1s", "left", IllegalCubeMove::NotDropped),
        ("*1s", "*1s", IllegalCubeMove::DropGivesCheck),
        ("*1s *1n right", "left", IllegalCubeMove::Forced(CubeMove::Rotate)),
        ("*1s *1n right rotate", "rotate", IllegalCubeMove::Forced(CubeMove::Roll(Roll::Right))),
    ] {
        assert_eq!(
            play(GameKind::Bushi, "classic", moves).read_move(attempt),
            Err(expected.into()),
            "{moves}: {attempt}"
        );
    }
}

#[test]
fn the_fourth_repetition_draws_bushi() {
    let there_and_back = "left left right right ".repeat(3);
    let moves = format!("*1e *1e {there_and_back}");
    let (all_but_one, _) = moves.trim().rsplit_once(' ').unwrap();
    assert_eq!(play(GameKind::Bushi, "Fe-Fe-Fe-Fe-Fe-Fe", all_but_one).outcome(), None);
    assert_eq!(play(GameKind::Bushi, "Fe-Fe-Fe-Fe-Fe-Fe", &moves).outcome(), Some(Outcome::Draw(Reason::Repetition)));
}

#[test]
fn fog_lifts_when_the_game_ends() {
    let mut setup = Setup::new(GameKind::Saisho);
    setup.fog = true;
    assert!(Game::replay(&setup, ["2e"]).unwrap().is_fogged());
    assert!(!Game::replay(&setup, ["2e", "rotate"]).unwrap().is_fogged());
    setup.kind = GameKind::Void;
    assert_eq!(Game::new(&setup).unwrap_err(), SetupError::ForeignSetting(GameKind::Void, "fog"));
}
