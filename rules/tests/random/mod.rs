//! Seeded random games of shogi, for property tests.

use rand::prelude::*;
use saisho_rules::shogi::{PieceKind, START_SFEN, Shogi, ShogiMove, Variant};

const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

/// Calls `check` on every position of many games of both variants: from the usual start, from the table
/// of Void cases, from the position with the most moves, and from `crowded` random positions of each.
pub fn for_each_position(seed: u64, crowded: usize, mut check: impl FnMut(&Shogi)) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for variant in [Variant::Standard, Variant::Void] {
        let cases = include_str!("../cases/void.tsv").lines().skip(1).filter_map(|row| row.split('\t').nth(1));
        let starts = [(START_SFEN, 200); 3].into_iter().chain([(MOST_MOVES, 20)]).chain(cases.map(|sfen| (sfen, 8)));
        for (sfen, length) in starts {
            // A case with a void general is no position of standard shogi.
            if let Ok(game) = Shogi::new(variant, sfen) {
                play_out(game, length, rng, &mut check);
            }
        }
        for _ in 0..crowded {
            let game =
                std::iter::repeat_with(|| crowded_sfen(variant, rng)).find_map(|sfen| Shogi::new(variant, &sfen).ok());
            play_out(game.unwrap(), 3, rng, &mut check);
        }
    }
}

fn play_out(mut game: Shogi, length: usize, rng: &mut StdRng, check: &mut impl FnMut(&Shogi)) {
    check(&game);
    for _ in 0..length {
        let moves = game.legal_moves();
        let Ok(&chosen) = moves.choose_weighted(rng, |&candidate| interest(&game, candidate)) else { return };
        game.play(chosen).unwrap();
        check(&game);
    }
}

/// Favours what fills the hands and makes void generals.
fn interest(game: &Shogi, candidate: ShogiMove) -> u32 {
    let played = game.position().describe(candidate);
    match candidate {
        ShogiMove::Through { .. } => 30,
        _ if played.captured.is_some() => 15,
        ShogiMove::Board { promote: true, .. } => 10,
        _ if played.piece.is_some_and(|piece| piece.kind == PieceKind::Gold) => 4,
        _ => 1,
    }
}

/// Pieces packed around the middle of the board or an edge, for pins, checks and like pieces side by side.
/// The position may be impossible.
fn crowded_sfen(variant: Variant, rng: &mut StdRng) -> String {
    let mut board = vec![vec!["1".to_owned(); 9]; 9];
    let mut hands = String::new();
    let size = rng.random_range(4..=8);
    let (top, left) = (rng.random_range(0..=9 - size), rng.random_range(0..=9 - size));
    let mut place = |piece: String, rng: &mut StdRng| {
        board[top + rng.random_range(0..size)][left + rng.random_range(0..size)] = piece;
    };
    for kind in PieceKind::IN_HAND {
        let black_share = *[0.0, 0.5, 1.0].choose(rng).unwrap();
        let promoted_share = if kind == PieceKind::Gold { 0.8 } else { 0.5 };
        for _ in 0..kind.in_a_set().min(6) {
            let letter = if rng.random_bool(black_share) { kind.letter() } else { kind.letter().to_ascii_lowercase() };
            let sign = if variant.promotes(kind) && rng.random_bool(promoted_share) { "+" } else { "" };
            match rng.random_range(0..10) {
                0 => hands.push(letter),
                1 if kind == PieceKind::Pawn => hands.push(letter),
                _ => place(format!("{sign}{letter}"), rng),
            }
        }
    }
    place("K".to_owned(), rng);
    place("k".to_owned(), rng);
    let ranks: Vec<_> = board.iter().map(|rank| rank.concat()).collect();
    format!("{} {} {hands}", ranks.join("/"), if rng.random() { 'b' } else { 'w' })
}
