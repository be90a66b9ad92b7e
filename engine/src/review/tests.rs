//! Reviews and hints.

use std::time::Duration;

use rand::prelude::*;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

use crate::prospect::Standing;
use crate::shogi::Score;
use crate::shuffled::shuffled_cube;
use crate::{Level, Prospect, Verdict, choose, hint, review};

/// A time limit so long that only the node limit applies, which gives the same answers on any machine.
const AMPLE: Duration = Duration::from_secs(3600);

fn shogi(kind: GameKind, sfen: Option<&str>, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.sfen = sfen.map(str::to_owned);
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

fn for_black(standing: Standing, mover: Side) -> i8 {
    (standing as i8 - 1) * if mover == Side::Black { 1 } else { -1 }
}

#[test]
fn the_mistakes_of_a_cube_game_lead_from_its_value_to_its_result() {
    let mut rng = StdRng::seed_from_u64(5);
    let mut mistakes = 0;
    for kind in [GameKind::Saisho, GameKind::Bushi].repeat(30) {
        let mut setup = Setup::new(kind);
        (setup.cube, setup.length) = (Some(shuffled_cube(rng.random())), kind.counts_checks().then_some(20));
        let mut game = Game::new(&setup).unwrap();
        let mut standing = for_black(hint(&game, AMPLE).unwrap().1.standing(), Side::Black);
        // Playing only a few kinds of move makes repetitions likely.
        while let Some(&chosen) = game.legal_moves().rchunks(2).next().and_then(|few| few.choose(&mut rng)) {
            game.play(chosen).unwrap();
        }
        let found = review(&game, AMPLE);
        assert!(found.evaluations.is_empty());
        for mistake in found.mistakes {
            let mover = Side::BOTH[mistake.index % 2];
            assert_eq!(for_black(mistake.before.standing(), mover), standing);
            assert!(mistake.after.standing() < mistake.before.standing());
            assert_ne!(mistake.better, game.moves()[mistake.index]);
            standing = for_black(mistake.after.standing(), mover);
            mistakes += 1;
        }
        let result = game.outcome().unwrap().winner().map_or(0, |winner| for_black(Standing::Winning, winner));
        assert_eq!(standing, result, "{setup:?} {:?}", game.moves());
    }
    assert!(mistakes > 60);
}

#[test]
fn a_win_thrown_away_by_repetition_is_a_mistake() {
    let mut rng = StdRng::seed_from_u64(6);
    let wasted = (0..2000).find_map(|_| {
        let mut game = Game::new(&Setup::new(GameKind::Bushi)).unwrap();
        for _ in 0..2 {
            game.play(*game.legal_moves().choose(&mut rng)?).unwrap();
        }
        let mut last = game.clone();
        while game.outcome().is_none() {
            last = game.clone();
            game.play(*game.legal_moves().last()?).unwrap();
        }
        let was_won = || hint(&last, AMPLE).unwrap().1.standing() == Standing::Winning;
        (game.outcome() == Some(Outcome::Draw(Reason::Repetition)) && was_won()).then_some(game)
    });
    let game = wasted.unwrap();
    let last = *review(&game, AMPLE).mistakes.last().unwrap();
    assert_eq!((last.index, last.after), (game.moves().len() - 1, Prospect::Exact(Verdict::Draw)));
}

#[test]
fn perfect_play_has_no_mistakes() {
    let mut game = Game::new(&Setup::new(GameKind::Saisho)).unwrap();
    while let Some(chosen) = choose(&game, Level::BEST, 0, AMPLE) {
        game.play(chosen).unwrap();
    }
    assert_eq!((game.outcome().unwrap().winner(), review(&game, AMPLE).mistakes), (Some(Side::Black), vec![]));
}

#[test]
fn a_bishop_given_away_is_the_one_mistake() {
    let found = review(&shogi(GameKind::Shogi, None, "7g7f 3c3d 8h3c+ 2b3c"), AMPLE);
    let [mistake] = found.mistakes[..] else { panic!("{found:?}") };
    assert_eq!((mistake.index, mistake.before.standing()), (2, Standing::Even));
    assert_eq!(mistake.after.standing(), Standing::Losing);
    assert_eq!(found.evaluations.len(), 5);
    assert!(found.evaluations[..3].iter().all(|advantage| advantage.abs() < 400));
    assert!(found.evaluations[3..].iter().all(|&advantage| advantage < -400));
}

#[test]
fn a_missed_mate_is_named_and_mates_are_at_the_clamp() {
    let found = review(&shogi(GameKind::Void, Some("4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg"), "G*1e G*5h"), AMPLE);
    let [mistake] = found.mistakes[..] else { panic!("{found:?}") };
    assert_eq!(mistake.better.to_string(), "G*5b");
    assert_eq!([mistake.before, mistake.after], [Score::MateIn(1), Score::MatedIn(2)].map(Prospect::Estimate));
    assert_eq!(found.evaluations, [3000, -3000, -3000]);
}

#[test]
fn a_review_needs_neither_moves_nor_time() {
    for &kind in GameKind::ALL {
        let found = review(&Game::new(&Setup::new(kind)).unwrap(), Duration::ZERO);
        assert_eq!((found.mistakes.len(), found.evaluations.len()), (0, usize::from(!kind.has_cubes())));
    }
}

#[test]
fn a_hint_names_the_mate_until_the_game_is_over() {
    let cube_game = Game::replay(&Setup::new(GameKind::Saisho), ["*3w"]).unwrap();
    let shogi_game = shogi(GameKind::Shogi, Some("4k4/9/4P4/9/9/9/9/9/4K4 b G"), "");
    let mates = [Prospect::Exact(Verdict::WinIn(1)), Prospect::Estimate(Score::MateIn(1))];
    for (mut game, mate) in [cube_game, shogi_game].into_iter().zip(mates) {
        let (best, prospect) = hint(&game, Duration::from_secs(5)).unwrap();
        assert_eq!(prospect, mate);
        game.play(best).unwrap();
        assert_eq!(hint(&game, AMPLE), None);
    }
}
