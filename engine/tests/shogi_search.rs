//! The shogi search and its levels, on positions whose answers follow from the rules.

use std::collections::HashSet;
use std::time::Duration;

use rand::prelude::*;
use saisho_engine::shogi::{Analysis, Limits, Score, Searcher, choose};
use saisho_rules::Side;
use saisho_rules::shogi::{Position, START_SFEN, Shogi, ShogiMove, Variant};

const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

fn game(variant: Variant, sfen: &str, moves: &str) -> Shogi {
    let mut game = Shogi::new(variant, sfen).unwrap();
    moves.split_whitespace().for_each(|name| game.play(ShogiMove::from_usi(name).unwrap()).unwrap());
    game
}

fn analyse(game: &Shogi) -> Analysis {
    Searcher::new(1).analyse(game, Limits::nodes(20_000))
}

fn best(game: &Shogi) -> String {
    analyse(game).best.unwrap().to_string()
}

/// Whether the mover can leave the opponent with no move within `plies`, by trying everything.
fn can_mate(position: &Position, plies: u16) -> bool {
    position.legal_moves().into_iter().map(|chosen| position.after_legal(chosen)).any(|next| {
        let loses = |reply| plies >= 3 && can_mate(&next.after_legal(reply), plies - 2);
        next.legal_moves().into_iter().all(loses)
    })
}

#[test]
fn it_finds_a_mate_that_starts_with_a_sacrifice() {
    let analysis = analyse(&game(Variant::Standard, "3sks3/9/4S4/9/9/8B/9/9/K8 b S", ""));
    assert_eq!(analysis.score, Score::MateIn(3));
    assert_eq!(analysis.line[0].to_string(), "1f5b+");
}

#[test]
fn it_sees_that_it_will_be_mated() {
    let analysis = analyse(&game(Variant::Standard, "3sks3/9/4S4/9/9/8B/9/9/K8 b S", "1f5b+"));
    assert_eq!(analysis.score, Score::MatedIn(2));
}

#[test]
fn a_void_general_takes_two_pieces_at_once() {
    assert_eq!(best(&game(Variant::Void, "k8/9/9/3br4/4+G4/9/9/9/1K7 b -", "")), "5e5d6d");
}

#[test]
fn it_does_not_lose_by_perpetual_check() {
    let cycle = "2e1e 1a2a 1e2e 2a1a ";
    let game = game(Variant::Standard, "8k/9/9/9/7R1/9/9/9/K8 b rb2g", &(cycle.repeat(2) + "2e1e 1a2a 1e2e"));
    // White is to move, and the fourth repetition wins.
    assert_eq!(best(&game), "2a1a");
    let checker = self::game(Variant::Standard, "8k/9/9/9/8R/9/9/9/K8 w rb2g", "1a2a 1e2e 2a1a");
    assert_ne!(best(&checker), "2e1e");
}

#[test]
fn it_repeats_when_it_is_behind_and_not_when_it_is_ahead() {
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/9/LNSGKGSNL";
    let behind = analyse(&game(Variant::Standard, &format!("{start} w -"), "5a5b 5i5h 5b5a"));
    assert_eq!((behind.best.unwrap().to_string(), behind.score), ("5h5i".to_owned(), Score::Centipawns(0)));
    assert_ne!(best(&game(Variant::Standard, &format!("{start} b -"), "5i5h 5a5b 5h5i")), "5b5a");
}

#[test]
fn it_heads_for_an_impasse_that_it_can_declare() {
    let game = game(Variant::Standard, "RRBB5/GGGG5/SS7/8K/9/9/9/ppppppppp/4k4 b 2S", "");
    let analysis = analyse(&game);
    assert_eq!(analysis.score, Score::MateIn(3));
    assert!(analysis.best.unwrap().to_string().starts_with("1d"));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let mated = game(Variant::Standard, "4k4/9/4P4/9/9/9/9/9/4K4 b G", "G*5b");
    let drawn = game(Variant::Void, START_SFEN, &"5i5h 5a5b 5h5i 5b5a ".repeat(3));
    for (game, score) in [(mated, Score::MatedIn(0)), (drawn, Score::Centipawns(0))] {
        let analysis = analyse(&game);
        assert_eq!((analysis.best, analysis.score), (None, score));
        assert_eq!(choose(&game, 5, 0, Duration::MAX), None);
    }
}

#[test]
fn a_limit_of_nodes_is_kept_and_gives_the_same_answer_each_time() {
    let game = game(Variant::Void, START_SFEN, "7g7f 3c3d");
    assert_eq!(analyse(&game), analyse(&game));
    assert_eq!(analyse(&game).nodes, 20_000);
}

#[test]
fn every_level_has_a_legal_move_with_no_time_and_593_to_choose_from() {
    let game = game(Variant::Standard, MOST_MOVES, "");
    for level in 0..=6 {
        assert!(game.position().is_legal(choose(&game, level, 1, Duration::ZERO).unwrap()));
    }
}

#[test]
fn lines_are_legal_and_short_mates_are_real_in_random_games() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut searcher = Searcher::new(1);
    let mut mates = 0;
    for variant in [Variant::Standard, Variant::Void].repeat(3) {
        let mut game = game(variant, START_SFEN, "");
        for _ in 0..250 {
            let analysis = searcher.analyse(&game, Limits::nodes(300));
            let Some(best) = analysis.best else { break };
            let end = analysis.line.iter().try_fold(*game.position(), |position, &chosen| position.after(chosen));
            assert!(end.is_ok() && analysis.line[0] == best, "{}: {analysis:?}", game.sfen());
            if let Score::MateIn(plies @ ..=3) = analysis.score {
                assert!(can_mate(game.position(), plies), "{}: {analysis:?}", game.sfen());
                mates += 1;
            }
            game.play(if rng.random_bool(0.2) { best } else { *game.legal_moves().choose(rng).unwrap() }).unwrap();
        }
    }
    assert!(mates > 10, "only {mates} mates were checked");
}

#[test]
fn a_seed_fixes_the_move_and_seeds_vary_it() {
    let game = game(Variant::Standard, START_SFEN, "");
    for level in 1..=3 {
        let moves = || (0..12).map(|seed| choose(&game, level, seed, Duration::MAX)).collect::<Vec<_>>();
        assert_eq!(moves(), moves());
        assert!(moves().into_iter().collect::<HashSet<_>>().len() > 1, "level {level}");
    }
}

#[test]
fn level_3_beats_level_1_in_both_games_with_either_colour() {
    for (variant, stronger) in [(Variant::Standard, Side::Black), (Variant::Void, Side::White)] {
        let mut game = game(variant, START_SFEN, "");
        while let Some(chosen) = choose(&game, if game.position().turn() == stronger { 3 } else { 1 }, 7, Duration::MAX)
        {
            game.play(chosen).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(stronger));
    }
}
