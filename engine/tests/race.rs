//! The check race's openings, and the computer and the review in one.

use std::collections::HashSet;

use rand::prelude::*;
use saisho_engine::race::openings;
use saisho_engine::race::tuning::simulate;
use saisho_engine::{Level, Prospect, Verdict, choose_in_race, line_after, review_race, solve, turning_point};
use saisho_rules::race::{Card, Next};
use saisho_rules::{Game, Move, Side, State, race};

fn best(game: &Game) -> Option<Verdict> {
    solve(game).unwrap().into_iter().map(|(_, verdict)| verdict).max()
}

#[test]
fn there_are_many_openings_and_each_is_a_draw_under_perfect_play() {
    assert!(openings().iter().map(ToString::to_string).collect::<HashSet<_>>().len() >= 1000);
    for opening in openings() {
        assert_eq!(opening.game(false).unwrap().checks(), Some([0, 0]));
        assert_eq!(best(&opening.game(false).unwrap()), Some(Verdict::Draw), "{opening}");
    }
}

#[test]
fn races_between_equals_give_both_many_decisions_and_end_in_a_check_win_for_either_side() {
    for depth in 0..=2 {
        let tally = simulate(openings(), [depth; 2], 10, 7);
        assert!(tally.decisions.iter().all(|&decisions| tally.per_game(decisions) >= 6.0), "depth {depth}: {tally:?}");
        assert!(tally.per_game(tally.one_sided) <= 0.03, "depth {depth}: {tally:?}");
        assert!(tally.per_game(tally.check_wins) >= 0.7, "depth {depth}: {tally:?}");
        assert!(tally.black_edge().abs() <= 0.12, "depth {depth}: {tally:?}");
        assert!(tally.blind_share() <= 0.22, "depth {depth}: {tally:?}");
    }
}

#[test]
fn the_player_who_sees_further_wins_far_more_often() {
    for (deep, shallow, times) in [(1, 0, 5), (3, 1, 4)] {
        let [as_black, as_white] =
            [[deep, shallow], [shallow, deep]].map(|depths| simulate(openings(), depths, 2, 7).wins);
        assert!(as_black[0] + as_white[1] >= times * (as_black[1] + as_white[0]), "{as_black:?} {as_white:?}");
    }
}

#[test]
fn the_player_who_sees_less_still_gets_to_decide() {
    for depths in [[1, 4], [4, 1]] {
        let tally = simulate(openings(), depths, 2, 7);
        assert!(tally.per_game(tally.one_sided) <= 0.01, "{tally:?}");
    }
}

fn level_move(level: u8) -> impl Fn(&Game, u64) -> Move {
    move |game, seed| choose_in_race(game, Level::new(level).unwrap(), seed).unwrap()
}

/// The wins, draws and losses of the first player, who has each side of some openings in turn.
fn play_match(one: impl Fn(&Game, u64) -> Move, other: impl Fn(&Game, u64) -> Move) -> [usize; 3] {
    let mut tally = [0; 3];
    let openings = openings().iter().step_by(openings().len() / 100).take(100);
    for (seed, (opening, side)) in (0..).zip(openings.flat_map(|opening| Side::BOTH.map(|side| (opening, side)))) {
        let mut game = opening.game(false).unwrap();
        while game.outcome().is_none() {
            game.play(if game.turn() == side { one(&game, seed) } else { other(&game, !seed) }).unwrap();
            race::play_forced_moves(&mut game);
        }
        tally[game.outcome().unwrap().winner().map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    tally
}

/// Picks at random among the cards that look best by themselves, and avoids traps.
fn read_the_cards(game: &Game, seed: u64) -> Move {
    let State::Saisho(state) = game.state() else { panic!("not Saisho") };
    let appeal = |card: &Card| {
        let result = i8::from(card.next == Next::Win) - i8::from(card.next == Next::Loss);
        (!card.is_trap, result, i32::from(card.gained) - i32::from(card.conceded))
    };
    let mut cards = race::cards(state, true);
    let best = cards.iter().map(appeal).max().unwrap();
    cards.retain(|card| appeal(card) == best);
    Move::Cube(cards.choose(&mut StdRng::seed_from_u64(seed << 8 | game.moves().len() as u64)).unwrap().chosen)
}

#[test]
fn each_level_beats_the_one_below_and_reading_the_cards_beats_level_one() {
    let mut matches = vec![play_match(read_the_cards, level_move(1))];
    matches.extend([2, 3, 4, 5].map(|level| play_match(level_move(level), level_move(level - 1))));
    println!("{matches:?}");
    assert!(matches.iter().all(|[wins, _, losses]| *wins >= 2 * losses + 10), "{matches:?}");
}

#[test]
fn a_race_turns_on_its_losers_last_slip_and_the_line_after_that_ends_as_the_review_says() {
    let mut decided = 0;
    for (seed, opening) in (0..).zip(openings()).step_by(40) {
        let mut positions = vec![opening.game(false).unwrap()];
        while let Some(chosen) = choose_in_race(positions.last().unwrap(), Level::new(1).unwrap(), seed) {
            positions.push(positions.last().unwrap().clone());
            positions.last_mut().unwrap().play(chosen).unwrap();
        }
        let game = positions.last().unwrap();
        let Some(winner) = game.outcome().unwrap().winner() else { continue };
        let index = turning_point(game, true).unwrap();
        let mut replayed = positions[index - 1].clone();
        assert!(replayed.turn() != winner && best(&replayed) >= Some(Verdict::Draw));
        for chosen in line_after(&replayed.clone(), game.moves()[index], true) {
            replayed.play(chosen).unwrap();
            race::play_forced_moves(&mut replayed);
        }
        assert_eq!(replayed.outcome().unwrap().winner(), Some(winner));
        decided += 1;
    }
    assert!(decided > 10);
}

#[test]
fn no_level_plays_a_trap_while_it_has_another_move() {
    let mut traps_avoided = 0;
    for (seed, opening) in (0..).zip(openings()).step_by(24) {
        for level in (1..=5).filter_map(Level::new) {
            let mut game = opening.game(false).unwrap();
            // Level 1 has the other side, so that the better levels also meet won and lost positions.
            for level in [level, Level::new(1).unwrap()].into_iter().cycle() {
                let Some(chosen) = choose_in_race(&game, level, seed) else { break };
                let traps = race::traps(&game);
                if (1..game.legal_moves().len()).contains(&traps.len()) {
                    assert!(!traps.contains(&chosen), "{level:?} plays {chosen} in {game:?}");
                    traps_avoided += 1;
                }
                game.play(chosen).unwrap();
            }
        }
    }
    assert!(traps_avoided > 100);
}

#[test]
fn a_review_accounts_for_every_check_of_the_final_lead() {
    let mut reviewed = 0;
    for (seed, opening) in (0..).zip(openings()).step_by(24) {
        let mut game = opening.game(false).unwrap();
        while let Some(chosen) = choose_in_race(&game, Level::new(1).unwrap(), seed) {
            game.play(chosen).unwrap();
        }
        let lead = |prospect| match prospect {
            Prospect::Exact(Verdict::WinBy(lead)) => Some(i32::from(lead)),
            Prospect::Exact(Verdict::LossBy(lead)) => Some(-i32::from(lead)),
            Prospect::Exact(Verdict::Draw) => Some(0),
            _ => None,
        };
        let gifts_to_black = review_race(&game).mistakes.into_iter().map(|mistake| {
            assert!(mistake.index > 0, "the drop is nobody's mistake");
            let cost = lead(mistake.before)? - lead(mistake.after)?;
            Some(if mistake.index % 2 == 1 { cost } else { -cost })
        });
        if let Some(total) = gifts_to_black.sum::<Option<i32>>() {
            let [black, white] = game.checks().unwrap().map(i32::from);
            assert_eq!(total, black - white, "{game:?}");
            reviewed += 1;
        }
    }
    assert!(reviewed > 10);
}
