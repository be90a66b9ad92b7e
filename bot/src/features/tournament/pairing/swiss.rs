//! A Swiss round, as the cheapest perfect matching. Pairing from the top down gets stuck in late rounds.

use std::cmp::Reverse;

use saisho_rules::Side;

use super::scoresheet::surplus_of_black;
use super::{Pairing, Points, Scoresheet, Seed};

// Each cost outweighs the sum of all the smaller ones in a round of 128 players.
const FORBIDDEN: i64 = 4_000_000_000_000_000;
const SIDE_RULE_BROKEN: i64 = 20_000_000_000_000;
const HALF_POINT_OF_THE_BYE: i64 = 400_000_000_000;
/// Somebody who has just arrived wants a game, and has not earned a free point.
const BYE_AFTER_A_MISSED_ROUND: i64 = 200_000_000_000;
const HALF_POINT_APART_SQUARED: i64 = 1_000_000;
const SIDE_NOT_THE_ONE_DUE: i64 = 5_000;

struct Contender {
    seed: Seed,
    half_points: i64,
    sides: Vec<Side>,
    opponents: Vec<Seed>,
    has_had_bye: bool,
    has_missed_a_round: bool,
}

impl Contender {
    fn new(sheet: &Scoresheet, seed: Seed) -> Self {
        Self {
            seed,
            half_points: (sheet.points(seed).0 / Points::DRAW.0).into(),
            sides: sheet.sides(seed),
            opponents: sheet.of(seed).filter_map(|pairing| pairing.opponent_of(seed)).collect(),
            has_had_bye: sheet.of(seed).any(|pairing| pairing.white.is_none()),
            has_missed_a_round: sheet.rounds_missed(seed) > 0,
        }
    }

    fn cost_of_side(&self, side: Side) -> i64 {
        let surplus = surplus_of_black(&self.sides) * surplus_of_black(&[side]);
        if surplus >= 2 || self.sides.ends_with(&[side, side]) {
            SIDE_RULE_BROKEN
        } else if surplus == 1 || surplus == 0 && self.sides.last() == Some(&side) {
            SIDE_NOT_THE_ONE_DUE
        } else {
            0
        }
    }
}

fn cost_of_sides(black: &Contender, white: &Contender) -> i64 {
    black.cost_of_side(Side::Black) + white.cost_of_side(Side::White)
}

/// `field` is in order of score, and the index just past its end stands for the bye.
fn cost(field: &[Contender], upper: usize, lower: usize) -> i64 {
    let one = &field[upper];
    let Some(other) = field.get(lower) else {
        let cost_of_bye = one.half_points * HALF_POINT_OF_THE_BYE
            + i64::from(one.has_missed_a_round) * BYE_AFTER_A_MISSED_ROUND
            + (lower - upper) as i64;
        return if one.has_had_bye { FORBIDDEN } else { cost_of_bye };
    };
    if one.opponents.contains(&other.seed) {
        return FORBIDDEN;
    }
    let apart = one.half_points - other.half_points;
    // Among equal scores, the top half meets the bottom half in order. Across scores, neighbours meet.
    let best_gap = if apart == 0 { field.iter().filter(|it| it.half_points == one.half_points).count() / 2 } else { 1 };
    cost_of_sides(one, other).min(cost_of_sides(other, one))
        + apart * apart * HALF_POINT_APART_SQUARED
        + (lower - upper).abs_diff(best_gap).min(64) as i64
}

/// The next round. It is empty if somebody would have to meet an opponent again, or get a second bye.
pub fn pair(sheet: &Scoresheet) -> Vec<Pairing> {
    let still_in = (0..sheet.size()).filter(|&seed| !sheet.is_out[seed]);
    let mut field: Vec<Contender> = still_in.map(|seed| Contender::new(sheet, seed)).collect();
    if field.len() < 2 {
        return Vec::new();
    }
    field.sort_by_key(|contender| (Reverse(contender.half_points), contender.seed));

    let size = field.len().next_multiple_of(2);
    let mut costs = vec![0; size * size];
    for upper in 0..size {
        for lower in upper + 1..size {
            let cost = cost(&field, upper, lower);
            (costs[upper * size + lower], costs[lower * size + upper]) = (cost, cost);
        }
    }
    let partners = integer_blossom::min_weight_perfect_matching(&costs, size);
    let mut pairs: Vec<(usize, usize)> = partners.into_iter().enumerate().filter(|(one, other)| one < other).collect();
    if pairs.iter().any(|(upper, lower)| costs[upper * size + lower] == FORBIDDEN) {
        return Vec::new();
    }
    pairs.sort_by_key(|&(upper, lower)| (lower == field.len(), upper));

    let round = sheet.round() + 1;
    let pairing = |(board, (upper, lower)): (usize, (usize, usize))| {
        let Some(other) = field.get(lower) else { return Pairing::new(round, board, field[upper].seed, None) };
        // Where either way is as good, the better player has Black on every second board.
        let mut ways = [(&field[upper], other), (other, &field[upper])];
        ways.rotate_left(board % 2);
        ways.sort_by_key(|(black, white)| cost_of_sides(black, white));
        Pairing::new(round, board, ways[0].0.seed, Some(ways[0].1.seed))
    };
    pairs.into_iter().enumerate().map(pairing).collect()
}
