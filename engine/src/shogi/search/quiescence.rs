//! Plays out captures and answers checks, so that only calm positions are evaluated.

use std::mem;

use saisho_rules::shogi::Position;
use saisho_rules::shogi::bitboard::{Bitboard, bit, far_ranks};

use super::node::Window;
use super::picker::{Picker, checks_directly};
use super::table::{Bound, SearchResult};
use super::{MAX_PLY, Search};
use crate::shogi::eval::Evaluation;
use crate::shogi::exchange::{gain, is_capture};
use crate::shogi::score::{DECISIVE, MATE};

/// How much a capture may be worth beyond what it takes.
const POSITIONAL_MARGIN: i32 = 180;

impl Search<'_> {
    /// The quiescence search. `past` is the number of plies since the full search ended.
    pub(super) fn quiesce(&mut self, position: &Position, past: u32, (mut alpha, beta): Window, ply: usize) -> i32 {
        self.frames[ply].line.clear();
        if self.budget.spend_node() {
            return 0;
        }
        // Test for repetition and impasse only at the first ply. Later plies mostly follow a capture, where skipping it
        // costs little.
        if let Some(value) = (past == 0).then(|| self.value_by_rule(position, ply)).flatten() {
            return value;
        }
        if ply >= MAX_PLY {
            return Evaluation::of(position).value;
        }
        let is_principal = beta - alpha > 1;
        let known = self.table.get(position.key(), ply);
        if let Some(known) = known.filter(|known| !is_principal && known.settles(beta)) {
            return known.value;
        }
        let eval = match self.static_eval(position, known, ply) {
            Ok(eval) => eval,
            Err(mate) => return mate,
        };
        let mut value = eval.unwrap_or(ply as i32 - MATE);
        let mut best = None;
        if value < beta {
            alpha = alpha.max(value);
            let table_move =
                known.and_then(|known| known.best).filter(|&it| eval.is_none() || is_capture(position, it));
            let buffer = mem::take(&mut self.frames[ply].buffer);
            let mut picker = Picker::new([table_move, None, None], self.context(ply), buffer);
            if eval.is_some() {
                picker.only_gains_onto(self.targets(position, past, ply));
            }
            while let Some(chosen) = picker.next(position, self.history) {
                if let Some(eval) = eval {
                    let hope = eval + gain(position, chosen) + POSITIONAL_MARGIN;
                    if hope <= alpha && !checks_directly(position, chosen) {
                        value = value.max(hope);
                        continue;
                    }
                } else if value > -DECISIVE && !is_capture(position, chosen) {
                    // One way out of check is known, and the other quiet ones are seldom much better.
                    break;
                }
                let next = position.after_legal(chosen);
                self.enter(position, chosen, &next, ply);
                value = value.max(-self.quiesce(&next, past + 1, (-beta, -alpha), ply + 1));
                self.path.pop();
                if self.budget.is_spent {
                    return 0;
                }
                if value > alpha {
                    (alpha, best) = (value, Some(chosen));
                    if is_principal {
                        self.extend_line(ply, chosen);
                    }
                    if value >= beta {
                        break;
                    }
                }
            }
            self.frames[ply].buffer = picker.into_buffer();
        }
        let bound = if value >= beta { Bound::AtLeast } else { Bound::AtMost };
        self.table.put(position.key(), ply, SearchResult { best, value, eval: eval.unwrap_or(0), depth: 0, bound });
        value
    }

    /// The squares to search moves onto: captures and promotions at first, then only captures, and finally only
    /// recaptures, so that the search ends.
    fn targets(&self, position: &Position, past: u32, ply: usize) -> Bitboard {
        let us = position.turn();
        let enemies = position.of_side(us.opponent());
        match past {
            0 => enemies | far_ranks(us, 3),
            1..6 => enemies,
            _ => self.last_destination(ply).map_or(0, bit),
        }
    }
}
