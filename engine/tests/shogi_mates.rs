//! The mate solver against brute force, and the search on positions with one king.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saisho_engine::shogi::{Limits, Score, Searcher, longest_defence, shortest_mate, usi};
use saisho_rules::shogi::{Position, Shogi, ShogiMove, Variant};

fn checks(position: &Position) -> impl Iterator<Item = (ShogiMove, Position)> {
    let moves = position.legal_moves().into_iter();
    moves.map(|chosen| (chosen, position.after_legal(chosen))).filter(|(_, next)| next.in_check())
}

/// Whether every reply is mated within `plies`. With `as_composers`, so is a drop if taking it mates within as many.
fn is_lost(checked: &Position, plies: usize, as_composers: bool) -> bool {
    checked.legal_moves().into_iter().all(|reply| {
        let next = checked.after_legal(reply);
        let is_futile = || {
            let ShogiMove::Drop { kind, to } = reply else { return false };
            checks(&next).filter(|(capture, _)| capture.destination() == Some(to)).any(|(_, mut taken)| {
                taken.change_hand(next.turn(), kind, -1);
                is_lost(&taken, plies, true)
            })
        };
        as_composers && is_futile() || plies > 0 && checks(&next).any(|(_, it)| is_lost(&it, plies - 2, as_composers))
    })
}

fn mates_within(position: &Position, plies: usize) -> bool {
    checks(position).any(|(_, checked)| is_lost(&checked, plies - 1, true))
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
    assert!(line.len() % 2 == 1 && is_lost(&position, 0, true));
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
        // No quicker mate at any point means the shortest attack and the longest defence. A drop that is shown and
        // taken may itself count for nothing, where it is the only defence to last that long.
        let is_taken_drop = |two: &&[ShogiMove]| {
            matches!(two[0], ShogiMove::Drop { .. }) && two[0].destination() == two[1].destination()
        };
        for (turn, pair) in line.chunks_exact(2).enumerate() {
            let counted = line.len() - 2 * turn - 2 * line[2 * turn + 1..].chunks(2).filter(is_taken_drop).count();
            assert!(counted < 3 || !mates_within(&position, counted - 2), "{sfen}");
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

#[test]
fn published_problems_get_their_published_answers() {
    for row in include_str!("cases/futile-drops.tsv").lines().skip(1) {
        let [sfen, length, first] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let mut output = Vec::new();
        usi(format!("position sfen {sfen}\ngo mate infinite nodes 100000").as_bytes(), &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        let (note, line) = output.split_once("checkmate ").unwrap();
        assert!(line.starts_with(first) && line.split(' ').count().to_string() == length, "{sfen}: {line}");
        // In the mate in 3, taking the bishop holds out for 5, and no drop is involved.
        assert!(note.contains(if length == "1" { "drops that only delay" } else { "two plies longer" }), "{note}");
    }
}

#[test]
fn a_mate_as_composers_count_it_is_a_mate_against_every_legal_reply() {
    let mut shortened = 0;
    for problem in problems(Variant::Standard).take(1_500) {
        let position = problem.position();
        let Some(line) = shortest_mate(position, Limits::nodes(50)).filter(|line| line.len() == 1) else { continue };
        let checked = position.after_legal(line[0]);
        shortened += usize::from(checked.has_move());
        assert_eq!(longest_defence(&checked, Limits::nodes(500)).unwrap().line, []);
        // The defender has two pieces to drop.
        assert!(is_lost(&checked, 4, false), "{}", problem.sfen());
    }
    assert!(shortened > 0);
}

#[test]
fn a_drop_that_cannot_be_taken_for_a_mate_is_a_defence() {
    for (sfen, expected) in [
        ("8k/7pp/9/9/9/9/9/9/9 b R", Some(1)),
        ("8k/7pp/9/9/9/9/9/9/9 b Rg", None),
        ("8k/6Gpp/9/9/9/9/9/9/9 b Rp", Some(1)),
    ] {
        let problem = Shogi::problem(Variant::Standard, sfen).unwrap();
        assert_eq!(shortest_mate(problem.position(), Limits::nodes(20_000)).map(|line| line.len()), expected, "{sfen}");
    }
}

/// The positions are from our own engine's games. The first takes 9 plies if every drop counts.
#[test]
fn longer_mates_from_games_are_the_shortest() {
    for (plies, sfen) in [
        (7, "lr6l/3p1kg2/p1p1p1n1p/1N3p+bs1/6p2/P1SPPRP2/1K3PN1P/3b3PL/L5S2 w GSN2P2g2p"),
        (9, "ln1g2+P1l/1ks4+R1/1ppp5/6P2/p2P1n2P/2P6/PPN6/3K3P1/L6NL w RB2G2S5Pbgsp"),
        (11, "lns1+B2nl/2kg1Rs1g/pp2pp1Pp/2pp2g2/1N7/2PS5/PPKP1P2P/5r3/L2G3NL b Bs4p"),
        (11, "2p4nl/9/1+rsSRnkp1/2gpppp1p/9/2nP3L1/P3PPPPP/6G1L/+b5SNK b GS4Pbgl"),
    ] {
        let (position, _) = Position::from_sfen(Variant::Standard, sfen).unwrap();
        let line = shortest_mate(&position, Limits::nodes(2_000_000)).unwrap();
        assert_eq!(line.len(), plies, "{sfen}");
        assert_mates(position, &line);
        assert!(plies > 7 || mates_within(&position, plies) && !mates_within(&position, plies - 2));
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
