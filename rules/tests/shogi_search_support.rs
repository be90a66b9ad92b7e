//! What a search asks of a position, against the full list of moves and the attacks of each piece.

mod random;

use random::for_each_position;
use saisho_rules::Side;
use saisho_rules::shogi::bitboard::bit;
use saisho_rules::shogi::{ShogiMove, Square};

#[test]
fn captures_and_the_other_moves_make_up_the_legal_moves() {
    for_each_position(11, 300, |game| {
        let position = game.position();
        let is_capture = |&chosen: &ShogiMove| {
            let played = position.describe(chosen);
            played.captured.or(played.captured_on_the_way).is_some()
        };
        let (captures, others): (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(is_capture);
        let enemies = position.of_side(position.turn().opponent());
        for (targets, expected) in [(enemies, captures), (!enemies, others)] {
            let mut found = Vec::new();
            position.for_each_move_onto(targets, |chosen| found.push(chosen));
            assert!(found.len() == expected.len() && expected.iter().all(|it| found.contains(it)), "{}", game.sfen());
        }
    });
}

#[test]
fn the_attackers_of_a_square_are_the_pieces_that_attack_it() {
    for_each_position(12, 100, |game| {
        let position = game.position();
        let occupied = game.position().occupied();
        for (target, side) in Square::all().flat_map(|target| Side::BOTH.map(|side| (target, side))) {
            let expected = position
                .pieces()
                .filter(|&(from, piece)| {
                    piece.side == side && position.variant().attacks(piece, from, occupied) & bit(target) != 0
                })
                .fold(0, |all, (from, _)| all | bit(from));
            assert_eq!(position.attackers(target, side, occupied), expected, "{target} in {}", game.sfen());
        }
    });
}
