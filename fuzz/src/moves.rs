//! Typed moves, one to a line, after a line with the game's name and perhaps an SFEN or a cube code.
#![no_main]

use saisho_rules::shogi::Notation;
use saisho_rules::{Game, GameKind, Move, Setup, State, record};

fn start(line: &str) -> Option<Game> {
    let (name, setting) = line.split_once(' ').unwrap_or((line, ""));
    let mut setup = Setup::new(GameKind::from_name(name)?);
    match setting {
        "" => {}
        code if setup.kind.has_cubes() => setup.cube = Some(code.parse().ok()?),
        sfen => setup.sfen = Some(sfen.to_owned()),
    }
    Game::new(&setup).ok()
}

fn spellings(game: &Game, chosen: Move) -> Vec<String> {
    match (game.state(), chosen) {
        (State::Shogi(shogi), Move::Shogi(chosen)) => {
            [Notation::Usi, Notation::Western, Notation::Japanese].map(|way| shogi.write_move(chosen, way)).into()
        }
        _ => vec![chosen.to_string()],
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(mut game) = lines.next().and_then(start) else { return };
    for line in lines.take(16) {
        let legal = game.legal_moves();
        let chosen = match game.read_move(line) {
            Ok(chosen) => chosen,
            Err(_) if legal.is_empty() => break,
            // A refused line picks some legal move, so that the game goes on.
            Err(error) => {
                drop(error.to_string());
                legal[line.bytes().map(usize::from).sum::<usize>() % legal.len()]
            }
        };
        assert!(legal.contains(&chosen), "{line:?} was read as {chosen}");
        for spelling in spellings(&game, chosen) {
            assert_eq!(game.read_move(&spelling).ok(), Some(chosen), "{spelling}");
        }
        game.play(chosen).unwrap();
    }
    // A name may hold anything, so the input serves as one.
    let again = record::read(&record::write(&game, [text, ""])).unwrap();
    assert_eq!((again.setup(), again.moves(), again.outcome()), (game.setup(), game.moves(), game.outcome()));
});
