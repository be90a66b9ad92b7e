//! Perfect play in the cube games that also gives the opponent every chance to go wrong.

use saisho_rules::cube::CubeMove;
use saisho_rules::{Game, Move};

use super::best_rated;
use crate::Verdict;
use crate::exact::{Solver, after};
use crate::prospect::Standing;

/// How many of the opponent's turns a trap may span.
const TURNS: u8 = 3;
/// The weight of a mistake one turn later relative to one now. It is below 1 so that a trap is not put off forever.
const DISCOUNT: f64 = 0.9;
/// The modelled opponent sees mates up to one of these many moves away. Each distance is equally likely.
const LOOKAHEADS: [u16; 4] = [1, 2, 4, 7];

/// In a won position, the fastest wins. Otherwise, among the moves that keep the result, those that the opponent is
/// most likely to answer wrongly.
pub(super) fn best_moves(game: &Game, allowed: &[Move]) -> Vec<Move> {
    let Some(solver) = Solver::new(game) else { return Vec::new() };
    let mut verdicts = solver.verdicts(game);
    verdicts.retain(|(legal, _)| allowed.contains(legal));
    let Some(standing) = standing(&verdicts) else { return Vec::new() };
    if standing == Standing::Winning {
        return best_rated(verdicts);
    }
    // There are several times as many drops as other moves, so drops are searched less deeply.
    let turns = if verdicts.len() > CubeMove::TURNS.len() { TURNS - 1 } else { TURNS };
    best_rated(moves_keeping_result(verdicts).map(|(chosen, verdict)| {
        // Rounding lets equal chances tie, whatever order they were summed in.
        let millionths = (chance_of_mistake(&solver, game, chosen, turns) * 1e6).round() as u32;
        (chosen, (millionths, verdict))
    }))
}

fn standing(verdicts: &[(Move, Verdict)]) -> Option<Standing> {
    verdicts.iter().map(|&(_, verdict)| verdict.into()).max()
}

/// The moves that keep the best result available: a win, or else a draw, or else any move.
fn moves_keeping_result(verdicts: Vec<(Move, Verdict)>) -> impl Iterator<Item = (Move, Verdict)> {
    let best = standing(&verdicts);
    verdicts.into_iter().filter(move |&(_, verdict)| Some(verdict.into()) == best)
}

/// The chance that, after `chosen`, an imperfect opponent worsens their result within `turns` turns.
fn chance_of_mistake(solver: &Solver, game: &Game, chosen: Move, turns: u8) -> f64 {
    let Some(game) = after(game, chosen) else { return 0.0 };
    let replies = solver.verdicts(&game);
    let held = standing(&replies);
    let mistake_after = |reply: Move, verdict: Verdict| match after(&game, reply) {
        _ if Some(verdict.into()) < held => 1.0,
        Some(next) if turns > 1 => {
            let traps = moves_keeping_result(solver.verdicts(&next))
                .map(|(trap, _)| chance_of_mistake(solver, &next, trap, turns - 1));
            DISCOUNT * traps.fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    let likely = replies.iter().map(|&(reply, verdict)| (reply, verdict, likelihood(reply, &replies)));
    likely
        .filter(|&(.., chance)| chance > 0.0)
        .map(|(reply, verdict, chance)| chance * mistake_after(reply, verdict))
        .sum()
}

/// How likely a reply is, from an opponent who picks at random among the moves that look best as far as they can see.
fn likelihood(reply: Move, replies: &[(Move, Verdict)]) -> f64 {
    let with_lookahead = |lookahead: u16| {
        let as_seen = |verdict| match verdict {
            Verdict::WinIn(moves) | Verdict::LossIn(moves) if moves <= lookahead => verdict,
            _ => Verdict::Draw,
        };
        let tempting = best_rated(replies.iter().map(|&(found, verdict)| (found, as_seen(verdict))));
        if tempting.contains(&reply) { 1.0 / tempting.len() as f64 } else { 0.0 }
    };
    LOOKAHEADS.into_iter().map(with_lookahead).sum::<f64>() / LOOKAHEADS.len() as f64
}
