//! The principal-variation search of one position, with its pruning and reductions. Margins are in centipawns.

use std::mem;

use saisho_rules::shogi::{Position, ShogiMove};

use super::picker::{Picker, checks_directly};
use super::table::{Bound, SearchResult};
use super::{MAX_PLY, Search, has_invaded};
use crate::shogi::eval::Evaluation;
use crate::shogi::exchange::{gain, is_capture, wins_at_least};
use crate::shogi::mate::mate_in_one;
use crate::shogi::score::{DECISIVE, INFINITE, MATE};

/// Alpha and beta.
pub(super) type Window = (i32, i32);

/// The late-move reduction, in plies, for the move at `index`: about `ln(depth) * ln(index) / 2`.
#[inline]
pub(super) fn reduction(depth: i32, index: usize) -> i32 {
    // log2 in sixteenths, interpolated linearly between powers of two.
    let log = |number: u32| 16 * number.ilog2() + ((16 * number) >> number.ilog2()) - 16;
    ((log(depth.max(1).unsigned_abs()) * log(index as u32 + 1) + 560) / 1_024) as i32
}

/// What stays the same for all the moves of one position.
#[derive(Clone, Copy)]
struct Node<'a> {
    position: &'a Position,
    depth: i32,
    ply: usize,
    is_principal: bool,
    expects_cut: bool,
    /// The static evaluation, or `None` in check.
    eval: Option<i32>,
    /// Whether the mover's evaluation is higher than it was two plies ago.
    is_improving: bool,
    table_move: Option<ShogiMove>,
}

impl Search<'_> {
    /// The value of a move for the player who made it. Every move but the first is tried with a reduction and a null
    /// window before a full search.
    #[inline]
    pub(super) fn search_child(
        &mut self,
        next: &Position,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): Window,
        ply: usize,
        parent_expects_cut: bool,
    ) -> i32 {
        let is_principal = beta - alpha > 1;
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(1).min(depth);
            let null_window = (-alpha - 1, -alpha);
            let mut value = -self.search(next, reduced, null_window, ply, reduced < depth || !parent_expects_cut);
            if value > alpha && reduced < depth {
                value = -self.search(next, depth, null_window, ply, !parent_expects_cut);
            }
            if value <= alpha || !is_principal {
                return value;
            }
        }
        -self.search(next, depth, (-beta, -alpha), ply, !is_principal && !parent_expects_cut)
    }

    /// Searches one position. The result is meaningless once the budget is spent.
    fn search(&mut self, position: &Position, mut depth: i32, window: Window, ply: usize, expects_cut: bool) -> i32 {
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, 0, window, ply);
        }
        self.frames[ply].line.clear();
        if self.budget.spend_node() {
            return 0;
        }
        if let Some(value) = self.value_by_rule(position, ply) {
            return value;
        }
        let is_principal = window.1 - window.0 > 1;
        let (alpha, beta) = (window.0.max(ply as i32 - MATE), window.1.min(MATE - ply as i32 - 1));
        if alpha >= beta {
            return alpha;
        }
        let known = self.table.get(position.key(), ply);
        if let Some(known) = known.filter(|known| !is_principal && known.depth >= depth && known.settles(beta)) {
            return known.value;
        }
        let eval = match self.static_eval(position, known, ply) {
            Ok(eval) => eval,
            Err(mate) => return mate,
        };
        self.frames[ply + 1].killers = [None; 2];
        let earlier = ply.checked_sub(2).and_then(|earlier| self.frames[earlier].eval);
        let is_improving = eval.is_some() && eval > earlier;
        let table_move = known.and_then(|known| known.best);
        if table_move.is_none() && depth >= 4 {
            // With no move to try first, a full search costs much and is seldom needed.
            depth -= 1;
        }
        let node = Node { position, depth, ply, is_principal, expects_cut, eval, is_improving, table_move };

        if let Some(eval) = eval.filter(|_| !is_principal && beta.abs() < DECISIVE) {
            let estimate = known.filter(|known| known.settles(eval)).map_or(eval, |known| known.value);
            if let Some(value) = self.cut_early(node, estimate, beta) {
                return value;
            }
        }
        self.search_moves(node, (alpha, beta))
    }

    /// The static evaluation, or `None` in check. If there is a mate in one, it returns `Err` with the mate's value.
    #[inline]
    pub(super) fn static_eval(
        &mut self,
        position: &Position,
        known: Option<SearchResult>,
        ply: usize,
    ) -> Result<Option<i32>, i32> {
        let eval = match known {
            _ if position.in_check() => None,
            Some(known) if known.value != MATE - ply as i32 - 1 => Some(known.eval),
            _ => {
                let evaluation = Evaluation::of(position);
                if let Some(mating) = mate_in_one(position, &evaluation) {
                    let value = MATE - ply as i32 - 1;
                    let depth = MAX_PLY as i32;
                    let result = SearchResult { best: Some(mating), value, eval: 0, depth, bound: Bound::Exact };
                    self.table.put(position.key(), ply, result);
                    self.frames[ply].line.push(mating);
                    return Err(value);
                }
                Some(evaluation.value)
            }
        };
        self.frames[ply].eval = eval;
        Ok(eval)
    }

    /// Reverse futility and null-move pruning: returns a value if the position is so good that no move needs a full
    /// search.
    fn cut_early(&mut self, node: Node<'_>, estimate: i32, beta: i32) -> Option<i32> {
        let Node { position, depth, ply, .. } = node;
        // The evaluation knows nothing of a declaration that the opponent is about to make.
        if estimate < beta || estimate >= DECISIVE || has_invaded(position, position.turn().opponent()) {
            return None;
        }
        if depth <= 7 && estimate - 130 * depth + 70 * i32::from(node.is_improving) >= beta {
            return Some(estimate.midpoint(beta));
        }
        if depth < 2 || self.frames[ply].arrival == Some(ShogiMove::Pass) {
            return None;
        }
        // Null-move pruning is safe in shogi, since with pieces in hand zugzwang is very rare.
        let next = position.after_legal(ShogiMove::Pass);
        let reduced = depth - 4 - depth / 4 - ((estimate - beta) / 300).min(2);
        self.enter(position, ShogiMove::Pass, &next, ply);
        let path_start = mem::replace(&mut self.path_start, self.path.len() - 1);
        let value = -self.search(&next, reduced, (-beta, 1 - beta), ply + 1, !node.expects_cut);
        self.path_start = path_start;
        self.path.pop();
        (value >= beta).then_some(if value < DECISIVE { value } else { beta })
    }

    fn search_moves(&mut self, node: Node<'_>, (mut alpha, beta): Window) -> i32 {
        let Node { position, depth, ply, .. } = node;
        let context = self.context(ply);
        let [first_killer, second_killer] = self.frames[ply].killers;
        let buffer = mem::take(&mut self.frames[ply].buffer);
        let mut picker = Picker::new([node.table_move, first_killer, second_killer], context, buffer);
        let mut best_value = -INFINITE;
        let mut best = None;
        let mut seen = 0;
        let mut failed = [ShogiMove::Pass; 32];
        let mut failures = 0;
        let enough_moves = (5 + depth * depth) as usize * if node.is_improving { 3 } else { 2 } / 2;

        while let Some(chosen) = picker.next(position, self.history) {
            let index = seen;
            seen += 1;
            let is_quiet = !is_capture(position, chosen);
            let history = if is_quiet { self.history.score(position, context, chosen) } else { 0 };
            let mut reduction = reduction(depth, index);
            if best_value > -DECISIVE {
                let depth_left = (depth - 1 - reduction).max(0);
                if node.eval.is_some_and(|eval| seen >= enough_moves || is_out_of_reach(eval, depth_left, alpha)) {
                    picker.skip_quiet_moves(position);
                }
                if is_futile(node, chosen, depth_left, history, alpha) {
                    continue;
                }
            }
            let next = position.after_legal(chosen);
            let is_sound_check = next.in_check() && wins_at_least(position, chosen, 0);
            let extension = i32::from(is_sound_check && index < 4 && (ply as i32) < 2 * self.root_depth);
            reduction += i32::from(node.expects_cut) + i32::from(!node.is_improving && node.eval.is_some());
            reduction -= i32::from(node.is_principal) + i32::from(next.in_check()) + i32::from(!is_quiet);
            reduction -= history / 5_000;

            self.enter(position, chosen, &next, ply);
            let reduction = (index > 0).then_some(reduction.max(0));
            let value =
                self.search_child(&next, depth - 1 + extension, reduction, (alpha, beta), ply + 1, node.expects_cut);
            self.path.pop();
            if self.budget.is_spent {
                return 0;
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(chosen));
                if node.is_principal {
                    self.extend_line(ply, chosen);
                }
                if value >= beta {
                    self.learn(node, chosen, &failed[..failures]);
                    break;
                }
            }
            if is_quiet && failures < failed.len() {
                failed[failures] = chosen;
                failures += 1;
            }
        }
        self.frames[ply].buffer = picker.into_buffer();

        let value = if seen == 0 { ply as i32 - MATE } else { best_value };
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if value >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        self.table.put(position.key(), ply, SearchResult { best, value, eval: node.eval.unwrap_or(0), depth, bound });
        value
    }

    pub(super) fn extend_line(&mut self, ply: usize, chosen: ShogiMove) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(chosen);
        line.extend_from_slice(&lower[0].line);
    }

    /// Updates the history and the killers after a quiet move caused a cut-off. `failed` are the quiet moves tried
    /// before it.
    fn learn(&mut self, node: Node<'_>, cutoff_move: ShogiMove, failed: &[ShogiMove]) {
        if is_capture(node.position, cutoff_move) {
            return;
        }
        let context = self.context(node.ply);
        let bonus = (170 * node.depth - 80).min(1_400);
        self.history.reward(node.position, context, cutoff_move, bonus);
        for &failure in failed {
            self.history.reward(node.position, context, failure, -bonus);
        }
        let killers = &mut self.frames[node.ply].killers;
        if killers[0] != Some(cutoff_move) {
            *killers = [Some(cutoff_move), killers[0]];
        }
    }
}

#[inline]
fn is_out_of_reach(eval: i32, depth_left: i32, alpha: i32) -> bool {
    depth_left < 7 && eval + 150 + 150 * depth_left <= alpha
}

/// Whether a move is too unlikely to reach `alpha` to be worth a search of `depth_left` plies.
#[inline]
fn is_futile(node: Node<'_>, chosen: ShogiMove, depth_left: i32, history: i32, alpha: i32) -> bool {
    let position = node.position;
    if is_capture(position, chosen) || checks_directly(position, chosen) {
        return !wins_at_least(position, chosen, -280 * node.depth);
    }
    node.eval.is_some_and(|eval| is_out_of_reach(eval + gain(position, chosen), depth_left, alpha))
        || depth_left < 3 && history < -2_500 * node.depth
        || !wins_at_least(position, chosen, -50 * depth_left * depth_left - 100 * depth_left)
}
