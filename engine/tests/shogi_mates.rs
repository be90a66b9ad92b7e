//! The mate solver against brute force, and the search on positions with one king.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saisho_engine::shogi::{Limits, Score, Searcher, shortest_mate, usi};
use saisho_rules::shogi::{Position, Shogi, ShogiMove, Variant};

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|chosen| position.after_legal(chosen))
}

fn mates_within(position: &Position, plies: usize) -> bool {
    let is_lost = |checked: Position| successors(&checked).all(|next| plies > 2 && mates_within(&next, plies - 2));
    successors(position).filter(Position::in_check).any(is_lost)
}

/// A king near a corner with a few pieces about it, and no king for the attacker.
fn problems(variant: Variant) -> impl Iterator<Item = Shogi> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let sketch = move || {
        let mut board = [["1"; 9]; 9];
        let pieces = ["R", "B", "G", "S", "N", "L", "P", "+P", "+B", "g", "s", "n", "l", "p", "p"];
        for _ in 0..6 {
            board[rng.random_range(0..5)][rng.random_range(4..9)] = pieces[rng.random_range(0..pieces.len())];
        }
        board[rng.random_range(0..2)][rng.random_range(6..9)] = "k";
        let ranks = board
            .map(|rank| (2..=9).rev().fold(rank.concat(), |it, run| it.replace(&"1".repeat(run), &run.to_string())));
        let hand = ["G", "S", "GN", "SL", "R", "BP", "GS", "2S"][rng.random_range(0..8)];
        Shogi::problem(variant, &format!("{} b {hand}gp", ranks.join("/"))).ok()
    };
    std::iter::repeat_with(sketch).flatten()
}

fn assert_mates(mut position: Position, line: &[ShogiMove]) {
    for (ply, &chosen) in line.iter().enumerate() {
        position = position.after(chosen).unwrap();
        assert!(ply % 2 == 1 || position.in_check());
    }
    assert!(line.len() % 2 == 1 && !position.has_move());
}

/// Compares each answer with brute force up to `most` plies, and gives the length of each mate and the time it took.
fn compare(variant: Variant, count: usize, most: usize, nodes: u64) -> Vec<(usize, Duration)> {
    let mut mates = Vec::new();
    for problem in problems(variant).take(count) {
        let mut position = *problem.position();
        let sfen = problem.sfen();
        let started = Instant::now();
        let line = shortest_mate(&position, Limits::nodes(nodes));
        let time = started.elapsed();
        let Some(line) = line.filter(|line| line.len() <= most) else {
            assert!(!mates_within(&position, most.min(7)), "{sfen}");
            continue;
        };
        assert_mates(position, &line);
        assert!(mates_within(&position, line.len()), "{sfen}");
        // No quicker mate at any point means the shortest attack and the longest defence.
        for (turn, pair) in line.chunks_exact(2).enumerate() {
            assert!(!mates_within(&position, line.len() - 2 * turn - 2), "{sfen}");
            position = position.after_legal(pair[0]).after_legal(pair[1]);
        }
        mates.push((line.len(), time));
    }
    mates
}

#[test]
fn mates_are_as_short_as_brute_force_finds() {
    for variant in [Variant::Standard, Variant::Void] {
        let lengths: Vec<usize> = compare(variant, 60, 7, 50_000).into_iter().map(|(length, _)| length).collect();
        assert!([1, 3, 5, 7].iter().all(|length| lengths.contains(length)), "{lengths:?}");
    }
}

#[test]
#[ignore = "measures the solver for docs/engine.md"]
fn mates_of_up_to_eleven_plies_are_as_short_as_brute_force_finds() {
    let mates = compare(Variant::Standard, 300, 11, 1_000_000);
    for plies in [1, 3, 5, 7, 9, 11] {
        let times: Vec<Duration> = mates.iter().filter(|mate| mate.0 == plies).map(|mate| mate.1).collect();
        println!("{} mates in {plies}, the slowest in {:?}", times.len(), times.iter().max().unwrap());
    }
}

/// The positions are from our own engine's games, and cshogi's fixed-depth search gives the same lengths.
#[test]
fn longer_mates_from_games_are_the_shortest() {
    for (plies, sfen) in [
        (9, "lr6l/3p1kg2/p1p1p1n1p/1N3p+bs1/6p2/P1SPPRP2/1K3PN1P/3b3PL/L5S2 w GSN2P2g2p"),
        (9, "ln1g2+P1l/1ks4+R1/1ppp5/6P2/p2P1n2P/2P6/PPN6/3K3P1/L6NL w RB2G2S5Pbgsp"),
        (11, "lns1+B2nl/2kg1Rs1g/pp2pp1Pp/2pp2g2/1N7/2PS5/PPKP1P2P/5r3/L2G3NL b Bs4p"),
        (11, "2p4nl/9/1+rsSRnkp1/2gpppp1p/9/2nP3L1/P3PPPPP/6G1L/+b5SNK b GS4Pbgl"),
    ] {
        let (position, _) = Position::from_sfen(Variant::Standard, sfen).unwrap();
        let line = shortest_mate(&position, Limits::nodes(2_000_000)).unwrap();
        assert_eq!(line.len(), plies, "{sfen}");
        assert_mates(position, &line);
    }
}

#[test]
fn a_repetition_on_one_path_disproves_no_other() {
    let sfen = "4+P+P+P+P1/+P1+P5+P/7kP/PP5pp/1+P2+P1pP1/6+P1+P/9/9/K8 b 2r2b4g4s4n4l 1";
    let (position, _) = Position::from_sfen(Variant::Standard, sfen).unwrap();
    assert_mates(position, &shortest_mate(&position, Limits::nodes(500_000)).unwrap());
}

#[test]
fn checks_that_only_go_round_are_proved_to_be_no_mate() {
    let mut output = Vec::new();
    usi(&b"position sfen 8k/9/9/9/9/9/9/9/+R8 b - 1\ngo mate infinite nodes 2000000"[..], &mut output).unwrap();
    assert_eq!(String::from_utf8(output).unwrap(), "checkmate nomate\n");
}

#[test]
fn the_search_plays_either_side_of_a_position_with_one_king() {
    let mut searcher = Searcher::new(1);
    for mut game in [Variant::Standard, Variant::Void].into_iter().flat_map(|variant| problems(variant).take(15)) {
        for _ in 0..12 {
            let analysis = searcher.analyse(&game, Limits::nodes(1_000));
            let Some(best) = analysis.best else { break };
            assert!(analysis.line.iter().try_fold(*game.position(), |at, &next| at.after(next)).is_ok());
            game.play(best).unwrap();
        }
    }
    let mut analyse = |sfen| searcher.analyse(&Shogi::problem(Variant::Standard, sfen).unwrap(), Limits::nodes(20_000));
    assert_eq!(analyse("3sks3/9/4S4/9/9/8B/9/9/9 b S2r").score, Score::MateIn(3));
    // With no king to attack, there is still a rook to take.
    assert_eq!(analyse("9/9/9/4r4/4P4/9/9/9/4K4 b -").best.unwrap().to_string(), "5e5d");
}
