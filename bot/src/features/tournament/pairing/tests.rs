//! Pairings and standings of each tournament format.

use std::collections::BTreeSet;

use rand::prelude::*;
use saisho_rules::Side;

use super::scoresheet::surplus_of_black;
use super::*;
use crate::domain::Format;

const VERDICTS: [Verdict; 8] = {
    use Verdict::*;
    [Black, Black, Black, White, White, White, Draw, Void]
};

fn sheet(format: Format, players: usize, rounds: Option<u32>) -> Scoresheet {
    let rounds = rounds_for(format, players, rounds);
    Scoresheet { format, rounds, is_out: vec![false; players], pairings: Vec::new() }
}

/// Plays a tournament with random results. `check` sees each batch of pairings and the sheet that it was made from.
/// After each round a player leaves or is removed with the chance `leaving`. In a Swiss, some then come late or return.
fn played(mut sheet: Scoresheet, seed: u64, leaving: f64, check: impl Fn(&Scoresheet, &[Pairing])) -> Scoresheet {
    let mut rng = StdRng::seed_from_u64(seed);
    while let Next::Pair(pairings) = next(&sheet) {
        check(&sheet, &pairings);
        let first = sheet.pairings.len();
        sheet.pairings.extend(pairings);
        if sheet.pairings.iter().any(|pairing| pairing.verdict.is_none()) {
            assert_eq!(next(&sheet), Next::Wait);
        }
        for pairing in &mut sheet.pairings[first..] {
            pairing.verdict = pairing.verdict.or(VERDICTS.choose(&mut rng).copied());
        }
        sheet.is_out.iter_mut().for_each(|is_out| *is_out |= rng.random_bool(leaving));
        if leaving > 0.0 && sheet.takes_returns() {
            sheet.is_out.iter_mut().for_each(|is_out| *is_out &= rng.random_bool(0.7));
        }
        if leaving > 0.0 && sheet.takes_late_entries() && sheet.size() < *sheet.format.sizes().end() {
            sheet.is_out.extend(rng.random_bool(0.4).then_some(false));
        }
    }
    assert_eq!(next(&sheet), Next::Finish);
    sheet
}

fn players_in(pairings: &[Pairing]) -> Vec<Seed> {
    let mut players: Vec<Seed> =
        pairings.iter().flat_map(|pairing| [Some(pairing.black), pairing.white]).flatten().collect();
    players.sort_unstable();
    players
}

fn still_in(sheet: &Scoresheet) -> Vec<Seed> {
    (0..sheet.size()).filter(|&seed| !sheet.is_out[seed]).collect()
}

fn have_met(sheet: &Scoresheet, one: Seed, other: Option<Seed>) -> bool {
    sheet.of(one).any(|pairing| pairing.opponent_of(one) == other)
}

fn breaks_side_rule(sheet: &Scoresheet, player: Seed, side: Side) -> bool {
    let sides = [sheet.sides(player), vec![side]].concat();
    surplus_of_black(&sides) * surplus_of_black(&[side]) > 2 || sides.ends_with(&[side; 3])
}

/// The costs of one pairing, most important first: breaches of the colour rule, a bye's score, and the score gap.
/// Among equal scores, a bye for a player who has missed a round is the worse.
fn faults(sheet: &Scoresheet, black: Seed, white: Option<Seed>) -> [u32; 3] {
    let Some(white) = white else { return [0, sheet.points(black).0 + sheet.rounds_missed(black).min(1), 0] };
    let broken =
        [(black, Side::Black), (white, Side::White)].map(|(who, side)| u32::from(breaks_side_rule(sheet, who, side)));
    [broken[0] + broken[1], 0, sheet.points(black).0.abs_diff(sheet.points(white).0).pow(2)]
}

fn plus(one: [u32; 3], other: [u32; 3]) -> [u32; 3] {
    std::array::from_fn(|at| one[at] + other[at])
}

/// The least faults of any way to pair these players, by trying them all. `None` stands for the bye, and comes last.
fn least_faults(sheet: &Scoresheet, players: &[Option<Seed>]) -> Option<[u32; 3]> {
    let [Some(first), rest @ ..] = players else { return Some([0; 3]) };
    let with = |at: usize| {
        let others = least_faults(sheet, &[&rest[..at], &rest[at + 1..]].concat())?;
        let swapped = rest[at].map(|other| faults(sheet, other, Some(*first)));
        Some(plus(others, swapped.into_iter().fold(faults(sheet, *first, rest[at]), Ord::min)))
    };
    (0..rest.len()).filter(|&at| !have_met(sheet, *first, rest[at])).filter_map(with).min()
}

fn least_faults_of_next_round(sheet: &Scoresheet) -> Option<[u32; 3]> {
    let mut players: Vec<Option<Seed>> = still_in(sheet).into_iter().map(Some).collect();
    players.resize(players.len().next_multiple_of(2), None);
    least_faults(sheet, &players)
}

#[test]
fn a_round_robin_has_every_pair_once_with_even_sides() {
    for players in Format::RoundRobin.sizes() {
        let sheet = played(sheet(Format::RoundRobin, players, None), 1, 0.0, |_, _| {});
        assert_eq!((sheet.pairings.len(), sheet.round()), (players * (players - 1) / 2, 1));
        for player in 0..players {
            assert!((0..players).all(|other| have_met(&sheet, player, Some(other)) == (other != player)));
            assert_eq!(surplus_of_black(&sheet.sides(player)).unsigned_abs(), (players as u64 - 1) % 2);
        }
    }
}

#[test]
fn a_swiss_of_any_size_pairs_all_who_are_left_and_repeats_no_game_or_bye() {
    for players in Format::Swiss.sizes() {
        let leaving = if players % 3 == 0 { 0.0 } else { 0.05 };
        let sheet = played(sheet(Format::Swiss, players, None), players as u64, leaving, |sheet, round| {
            assert_eq!(players_in(round), still_in(sheet));
            assert!(round.iter().filter(|pairing| pairing.white.is_none()).count() <= 1);
            assert!(round.iter().all(|pairing| !have_met(sheet, pairing.black, pairing.white)));
            if still_in(sheet).len() >= 16 {
                assert!(round.iter().all(|pairing| faults(sheet, pairing.black, pairing.white)[0] == 0));
            }
        });
        if still_in(&sheet).len() >= 2 * sheet.rounds as usize {
            assert_eq!(f64::from(sheet.round()), (players as f64).log2().ceil());
        }
    }
}

#[test]
fn a_small_swiss_is_paired_as_well_as_it_can_be_and_ends_early_only_if_it_must() {
    for seed in 0..150 {
        let players = 4 + seed as usize % 5;
        let sheet = played(sheet(Format::Swiss, players, Some(20)), seed, 0.04, |sheet, round| {
            assert_eq!(players_in(round), still_in(sheet));
            let found = round.iter().map(|pairing| faults(sheet, pairing.black, pairing.white)).fold([0; 3], plus);
            assert_eq!(Some(found), least_faults_of_next_round(sheet), "{sheet:?}");
        });
        let has_too_few = still_in(&sheet).len() < 2;
        assert!(sheet.round() == sheet.rounds || has_too_few || least_faults_of_next_round(&sheet).is_none());
    }
}

#[test]
fn a_swiss_opens_with_the_top_half_against_the_bottom_half() {
    let Next::Pair(round) = next(&sheet(Format::Swiss, 9, None)) else { panic!() };
    let pairs: Vec<_> = round.iter().map(|pairing| (pairing.black, pairing.white)).collect();
    assert_eq!(pairs, [(0, Some(4)), (5, Some(1)), (2, Some(6)), (7, Some(3)), (8, None)]);
}

#[test]
fn a_knockout_of_any_size_gives_byes_to_the_top_seeds_and_replays_a_draw_twice_at_most() {
    for players in Format::Knockout.sizes() {
        let sheet = played(sheet(Format::Knockout, players, None), players as u64, 0.0, |_, _| {});
        let byes: BTreeSet<_> =
            sheet.pairings.iter().filter(|it| it.white.is_none()).map(|it| (it.round, it.black)).collect();
        assert_eq!(byes, (0..players.next_power_of_two() - players).map(|seed| (1, seed)).collect());
        for &Pairing { round, board, .. } in &sheet.pairings {
            let tie = knockout::tie(&sheet, round, board);
            let is_replay = |two: &[&Pairing]| {
                two[0].winner().is_none() && (two[0].white, Some(two[0].black)) == (Some(two[1].black), two[1].white)
            };
            assert!(tie.len() <= 3 && tie.windows(2).all(is_replay));
            let last = tie[tie.len() - 1];
            assert!(last.winner().is_some() || tie.len() == 3);
            let through = last.winner().unwrap_or_else(|| last.black.min(last.white.unwrap()));
            for player in players_in(std::slice::from_ref(last)) {
                let plays_again = sheet.of(player).any(|later| later.round > round);
                assert_eq!(plays_again, player == through && round < sheet.rounds);
            }
        }
        let places: Vec<usize> = standings(&sheet).iter().map(|player| player.place).collect();
        assert_eq!(places, (0..players).map(|at| if at == 0 { 1 } else { (1 << at.ilog2()) + 1 }).collect::<Vec<_>>());
    }
}

#[test]
fn in_a_knockout_the_best_seeds_meet_last_and_nobody_who_has_left_is_paired() {
    let mut favourites = sheet(Format::Knockout, 16, None);
    while let Next::Pair(round) = next(&favourites) {
        let left = round.len() * 2;
        for mut pairing in round {
            assert_eq!(pairing.black + pairing.white.unwrap(), left - 1);
            pairing.verdict = Some(if Some(pairing.black) < pairing.white { Verdict::Black } else { Verdict::White });
            favourites.pairings.push(pairing);
        }
    }
    assert_eq!(favourites.round(), 4);

    for players in Format::Knockout.sizes() {
        played(sheet(Format::Knockout, players, None), players as u64, 0.15, |sheet, round| {
            assert!(round[0].round == sheet.round() || players_in(round).iter().all(|&player| !sheet.is_out[player]));
        });
    }
}

/// Each game is Black, White and Black's result, as in `01+`.
fn with_results(format: Format, players: usize, rounds: &[&str]) -> Vec<(Seed, usize, String)> {
    let mut sheet = sheet(format, players, None);
    for (round, games) in (1..).zip(rounds) {
        for game in games.split(' ').map(str::as_bytes) {
            let seed = |at: usize| char::from(game[at]).to_digit(10).map(|seed| seed as Seed);
            let sign = b"+-=".iter().position(|sign| *sign == game[2]).unwrap();
            let verdict = Some([Verdict::Black, Verdict::White, Verdict::Draw][sign]);
            sheet.pairings.push(Pairing { verdict, ..Pairing::new(round, 0, seed(0).unwrap(), seed(1)) });
        }
    }
    let told = |it: &Placing| (it.seed, it.place, format!("{} {} {}", it.points, it.buchholz, it.sonneborn_berger));
    standings(&sheet).iter().map(told).collect()
}

#[test]
fn ties_in_a_round_robin_go_by_sonneborn_berger_then_by_their_own_game_and_are_else_shared() {
    let places = |players, games| {
        with_results(Format::RoundRobin, players, &[games]).iter().map(|it| (it.0, it.1)).collect::<Vec<_>>()
    };
    assert_eq!(places(3, "01+ 12+ 20+"), [(0, 1), (1, 1), (2, 1)]);
    assert_eq!(places(4, "10+ 02+ 03+ 12+ 31+ 23+"), [(1, 1), (0, 2), (3, 3), (2, 4)]);
    // Each pair is level on both counts: 0 and 1 have drawn, and 3 has beaten 2.
    let level = with_results(Format::RoundRobin, 5, &["01= 02- 03= 04+ 12= 13= 14= 23- 24= 34-"]);
    let tied: Vec<_> =
        level.iter().filter(|it| it.2.starts_with("2 ") && it.2.ends_with(" 4")).map(|it| (it.0, it.1)).collect();
    assert_eq!(tied, [(0, 1), (1, 1), (2, 1), (3, 1), (4, 1)]);
}

#[test]
fn ties_in_a_swiss_go_by_buchholz_and_a_bye_counts_as_an_equal_up_to_half_the_rounds() {
    let standings = with_results(Format::Swiss, 5, &["02+ 31- 4.+", "10= 42- 3.+"]);
    let expected =
        [(0, 1, "1.5 2.5 1.75"), (1, 1, "1.5 2.5 1.75"), (2, 3, "1 2.5 1"), (3, 3, "1 2.5 1"), (4, 5, "1 2 1")];
    assert_eq!(standings, expected.map(|(seed, place, scores)| (seed, place, scores.to_owned())));
}

#[test]
fn a_missed_round_scores_nothing_and_is_a_draw_for_opponents_only_if_the_player_never_came_back() {
    // 4 comes late, and 3 leaves after round 1.
    let standings = with_results(Format::Swiss, 5, &["02+ 13+", "01+ 24+"]);
    let expected = [(0, 1, "2 2 2"), (1, 2, "1 2.5 0.5"), (2, 3, "1 2 0"), (3, 4, "0 1 0"), (4, 4, "0 1 0")];
    assert_eq!(standings, expected.map(|(seed, place, scores)| (seed, place, scores.to_owned())));
}
