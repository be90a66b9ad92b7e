//! Places, and the tie-breaks behind them. Unplayed rounds are scored by FIDE's rules.

use std::cmp::Reverse;

use super::{Pairing, Points, Scoresheet, Seed, Verdict, knockout};
use crate::domain::Format;

#[derive(Clone, Copy, Debug)]
pub struct Placing {
    pub seed: Seed,
    /// Counted from 1. Players who cannot be told apart share one.
    pub place: usize,
    pub points: Points,
    /// The sum of the opponents' points.
    pub buchholz: Points,
    /// The points of the opponents who were beaten, and half of those who were drawn with.
    pub sonneborn_berger: Points,
}

/// A player's score in their opponents' tie-breaks. In a Swiss, each round that they missed counts as a draw, unless
/// they turned up for a later one.
fn adjusted_score(sheet: &Scoresheet, player: Seed) -> Points {
    let turned_up = |pairing: &&Pairing| !pairing.is_forfeit || pairing.winner() == Some(player);
    let last_there = sheet.of(player).rfind(turned_up).map_or(0, |pairing| pairing.round);
    let is_missed =
        |round: &u32| sheet.format == Format::Swiss && sheet.of(player).all(|pairing| pairing.round != *round);
    let draws = (last_there + 1..=sheet.round()).filter(is_missed).count() as u32;
    Points(sheet.points(player).0 + draws * Points::DRAW.0)
}

fn placing(sheet: &Scoresheet, adjusted: &[Points], seed: Seed) -> Placing {
    let points = sheet.points(seed);
    let is_swiss = sheet.format == Format::Swiss;
    // A round without a game counts as a game against a player with the same score, up to a limit.
    let without_opponent = points.min(Points(sheet.round() * Points::DRAW.0));
    let opposition = |pairing: &Pairing| match pairing.opponent_of(seed) {
        Some(opponent) if is_swiss && (pairing.is_forfeit || pairing.verdict == Some(Verdict::Void)) => {
            adjusted[opponent].min(points)
        }
        Some(opponent) => adjusted[opponent],
        None => without_opponent,
    };
    let finished = sheet.of(seed).filter(|pairing| pairing.verdict.is_some());
    let missed = std::iter::repeat_n(without_opponent, sheet.rounds_missed(seed) as usize);
    let earned = |pairing: &Pairing| Points(opposition(pairing).0 * pairing.points_of(seed).0 / Points::WIN.0);
    Placing {
        seed,
        place: 0,
        points,
        buchholz: finished.clone().map(opposition).chain(missed).sum(),
        sonneborn_berger: finished.map(earned).sum(),
    }
}

/// Splits players into groups of equals, the best first.
fn grouped<K: Ord>(mut players: Vec<Placing>, merit: impl Fn(&Placing) -> K) -> Vec<Vec<Placing>> {
    players.sort_by_cached_key(|player| Reverse(merit(player)));
    players.chunk_by(|one, other| merit(one) == merit(other)).map(<[Placing]>::to_vec).collect()
}

/// Breaks a tie by the games among the tied players, and repeats that for any smaller tie that remains.
fn head_to_head(sheet: &Scoresheet, tied: Vec<Placing>) -> Vec<Vec<Placing>> {
    let seeds: Vec<Seed> = tied.iter().map(|player| player.seed).collect();
    let groups = grouped(tied, |&Placing { seed, .. }| {
        let among_them =
            sheet.of(seed).filter(|game| game.opponent_of(seed).is_some_and(|other| seeds.contains(&other)));
        among_them.map(|game| game.points_of(seed)).sum::<Points>()
    });
    if groups.len() == 1 { groups } else { groups.into_iter().flat_map(|group| head_to_head(sheet, group)).collect() }
}

/// Everybody, the best first. Those who share a place are in the order of their seeds.
pub fn standings(sheet: &Scoresheet) -> Vec<Placing> {
    let adjusted: Vec<Points> = (0..sheet.size()).map(|seed| adjusted_score(sheet, seed)).collect();
    let everybody = (0..sheet.size()).map(|seed| placing(sheet, &adjusted, seed)).collect();
    let groups = match sheet.format {
        Format::Swiss => grouped(everybody, |player| (player.points, player.buchholz, player.sonneborn_berger)),
        Format::Knockout => grouped(everybody, |player| knockout::rounds_won(sheet, player.seed)),
        Format::RoundRobin => {
            let ties = grouped(everybody, |player| (player.points, player.sonneborn_berger));
            ties.into_iter().flat_map(|tied| head_to_head(sheet, tied)).collect()
        }
    };
    let mut standings = Vec::new();
    for group in groups {
        let place = standings.len() + 1;
        standings.extend(group.into_iter().map(|player| Placing { place, ..player }));
    }
    standings
}
