//! Pairs a knockout. A tie is one match in the bracket: a game, and its replays if it has no winner.

use super::scoresheet::surplus_of_black;
use super::{Pairing, Scoresheet, Seed};

/// A game, and two replays.
const MOST_GAMES_IN_A_TIE: usize = 3;

/// The seeds from the top of the bracket to the bottom. Those beyond the last player stand for byes.
fn seeding(rounds: u32) -> Vec<Seed> {
    (1..=rounds)
        .fold(vec![0], |seeds, round| seeds.into_iter().flat_map(|seed| [seed, (1 << round) - 1 - seed]).collect())
}

pub fn boards_in(sheet: &Scoresheet, round: u32) -> usize {
    1 << sheet.rounds.saturating_sub(round)
}

/// The games of one tie, the earliest first.
pub fn tie(sheet: &Scoresheet, round: u32, board: usize) -> Vec<&Pairing> {
    sheet.pairings.iter().filter(|pairing| (pairing.round, pairing.board) == (round, board)).collect()
}

/// Who advances from a tie, once it is decided. If no game has a winner, the better seed does.
pub fn winner(sheet: &Scoresheet, round: u32, board: usize) -> Option<Seed> {
    let games = tie(sheet, round, board);
    let last = games.last().filter(|last| last.verdict.is_some())?;
    last.winner().or(last.white.map(|white| white.min(last.black)).filter(|_| games.len() >= MOST_GAMES_IN_A_TIE))
}

/// The two players who have reached a tie, the one higher in the bracket first.
pub fn contenders(sheet: &Scoresheet, round: u32, board: usize) -> [Option<Seed>; 2] {
    [2 * board, 2 * board + 1].map(|slot| match round {
        1 => seeding(sheet.rounds).get(slot).copied().filter(|seed| *seed < sheet.size()),
        _ => winner(sheet, round - 1, slot),
    })
}

/// A replay, with the sides swapped, of each tie in this round whose last game had no winner.
pub fn replays(sheet: &Scoresheet) -> Vec<Pairing> {
    let round = sheet.round();
    let replay = |board| {
        let last = *tie(sheet, round, board).last()?;
        let is_level = last.verdict.is_some() && winner(sheet, round, board).is_none();
        Some(Pairing::new(round, board, last.white?, Some(last.black))).filter(|_| is_level)
    };
    (0..boards_in(sheet, round)).filter_map(replay).collect()
}

/// The next round. Whoever would meet a player who has withdrawn gets a bye.
pub fn pair(sheet: &Scoresheet) -> Vec<Pairing> {
    let round = sheet.round() + 1;
    let pairing = |board| {
        let mut players: Vec<Seed> = contenders(sheet, round, board).into_iter().flatten().collect();
        players.retain(|&player| !sheet.is_out[player]);
        players.sort_by_key(|&player| (surplus_of_black(&sheet.sides(player)), player));
        Some(Pairing::new(round, board, *players.first()?, players.get(1).copied()))
    };
    (0..boards_in(sheet, round)).filter_map(pairing).collect()
}

/// How many rounds a player has come through.
pub fn rounds_won(sheet: &Scoresheet, player: Seed) -> u32 {
    let won = sheet.of(player).rev().find(|pairing| winner(sheet, pairing.round, pairing.board) == Some(player));
    won.map_or(0, |pairing| pairing.round)
}
