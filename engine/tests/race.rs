//! The check race's openings, and the computer and the review in one.

use std::collections::HashSet;

use saisho_engine::race::{openings, select_openings, simulate};
use saisho_engine::{Level, Prospect, Verdict, choose_in_race, review_race, solve};
use saisho_rules::{Game, race};

fn best(game: &Game) -> Option<Verdict> {
    solve(game).unwrap().into_iter().map(|(_, verdict)| verdict).max()
}

#[test]
fn the_kept_openings_are_those_that_the_program_selects() {
    assert_eq!(openings(), select_openings());
}

#[test]
fn there_are_many_openings_and_each_is_a_draw_under_perfect_play() {
    assert!(openings().iter().map(ToString::to_string).collect::<HashSet<_>>().len() >= 200);
    for opening in openings() {
        assert_eq!(best(&opening.game(false).unwrap()), Some(Verdict::Draw), "{opening}");
    }
}

#[test]
fn races_between_equals_last_and_end_in_a_check_win_for_either_side() {
    for sight in 0..=2 {
        let tally = simulate(openings(), [sight; 2], 40, 7);
        assert!(tally.per_game(tally.check_wins) >= 0.7, "sight {sight}: {tally:?}");
        assert!(tally.per_game(tally.over_early) <= 0.02, "sight {sight}: {tally:?}");
        assert!(tally.black_edge().abs() <= 0.15, "sight {sight}: {tally:?}");
        assert!(tally.per_game(tally.long_runs) <= 0.05, "sight {sight}: {tally:?}");
        assert!(tally.per_game(tally.choices) >= 7.0, "sight {sight}: {tally:?}");
    }
}

#[test]
fn the_player_who_sees_further_wins_far_more_often() {
    let [as_black, as_white] = [[5, 1], [1, 5]].map(|sights| simulate(openings(), sights, 20, 7).wins);
    assert!(2 * (as_black[0] + as_white[1]) >= 5 * (as_black[1] + as_white[0]), "{as_black:?} {as_white:?}");
}

#[test]
fn no_level_plays_a_trap_while_it_has_another_move() {
    let mut traps_avoided = 0;
    for (seed, opening) in (0..).zip(openings()).step_by(4) {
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
    for (seed, opening) in (0..).zip(openings()).step_by(4) {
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
