//! Iterative deepening from the root, and the state that the nodes share.

mod history;
mod node;
mod picker;
mod quiescence;
mod table;

use std::fmt;

use saisho_rules::shogi::bitboard::far_ranks;
use saisho_rules::shogi::{Impasse, Position, Shogi, ShogiMove, Square, Visit};
use saisho_rules::{Outcome, Side};

use self::history::{Context, History};
use self::picker::{Picker, Ranked};
use self::table::Table;
pub(super) use self::table::releasable_vec;
use super::levels::Noise;
use super::limits::{Budget, Limits, Signals};
use super::score::{DECISIVE, INFINITE, MATE, PERPETUAL_CHECK, Score, is_mate};

const MAX_PLY: usize = 100;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move; `None` only when the game is over.
    pub best: Option<ShogiMove>,
    /// What the position is worth to the player to move. A finished game is a mate in 0, or 0 for a draw.
    pub score: Score,
    /// The play that is expected, from `best` on. It may stop short of a mate.
    pub line: Vec<ShogiMove>,
    /// The depth, in plies, of the last iteration that found the move.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
}

/// Searches positions, and remembers what it learns from one to the next. Dropping it frees all its memory.
pub struct Searcher {
    table: Table,
    history: History,
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

impl Searcher {
    /// Allocates a transposition table of this size, and 3 MB of other tables.
    pub fn new(table_megabytes: usize) -> Self {
        Self { table: Table::new(table_megabytes), history: History::new() }
    }

    /// Finds the best move. It never declares an impasse that already wins: the caller must check for that.
    pub fn analyse(&mut self, game: &Shogi, limits: Limits) -> Analysis {
        self.run(game, Budget::new(limits, &Signals::default()), Noise::NONE, &[], &mut |_| {})
    }

    /// Chooses among the legal moves in `only`, or all if it is empty. Calls `report` after each iteration.
    pub(super) fn run(
        &mut self,
        game: &Shogi,
        budget: Budget<'_>,
        noise: Noise,
        only: &[ShogiMove],
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        if let Some(outcome) = game.outcome() {
            let score = match outcome {
                Outcome::Win(winner, _) if winner == game.position().turn() => Score::MateIn(0),
                Outcome::Win(..) => Score::MatedIn(0),
                _ => Score::Centipawns(0),
            };
            return Analysis { best: None, score, line: Vec::new(), depth: 0, nodes: 0 };
        }
        self.table.age();
        let mut search = Search {
            table: &mut self.table,
            history: &mut self.history,
            budget,
            noise,
            path: game.visits().to_vec(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            path_start: 0,
            root_depth: 0,
        };
        search.deepen(game.position(), only, report)
    }
}

/// What the search keeps for one ply of the line that it is in.
#[derive(Clone, Default)]
struct Frame {
    /// The static evaluation, or `None` in check.
    eval: Option<i32>,
    /// The move that led here. `landing` is its index in the history tables.
    arrival: Option<ShogiMove>,
    landing: usize,
    killers: [Option<ShogiMove>; 2],
    line: Vec<ShogiMove>,
    buffer: Vec<Ranked>,
}

struct Search<'a> {
    table: &'a mut Table,
    history: &'a mut History,
    budget: Budget<'a>,
    noise: Noise,
    /// The positions of the game, then those of the line that the search is in.
    path: Vec<Visit>,
    /// Repetitions are looked for only from this index of `path`, since a null move was played there.
    path_start: usize,
    frames: Vec<Frame>,
    root_depth: i32,
}

impl Search<'_> {
    fn deepen(&mut self, position: &Position, only: &[ShogiMove], report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let table_move = self.table.get(position.key(), 0).and_then(|result| result.best);
        let mut picker = Picker::new([table_move, None, None], self.context(0), Vec::new());
        let mut moves = only.to_vec();
        if moves.is_empty() {
            moves.extend(std::iter::from_fn(|| picker.next(position, self.history)));
        }
        let mut value = super::eval::Evaluation::of(position).value;
        self.frames[0].eval = (!position.in_check()).then_some(value);
        let line = moves.iter().copied().take(1).collect();
        let mut analysis =
            Analysis { best: moves.first().copied(), score: Score::from_value(value), line, depth: 0, nodes: 0 };

        for depth in 1..=i32::from(self.budget.limits.depth) {
            self.root_depth = depth;
            value = self.aspiration_search(position, &mut moves, value, &mut analysis);
            self.budget.has_answer = true;
            analysis.nodes = self.budget.nodes;
            report(&analysis);
            // Reductions can hide a shorter mate or a longer defence, so keep searching well past a mate's length.
            let is_proven = is_mate(value) && depth >= 2 * (MATE - value.abs()) + 2;
            let is_forced = moves.len() == 1 && self.budget.limits.soft_time != Limits::NONE.soft_time;
            if self.budget.is_spent || is_proven || is_forced || self.budget.elapsed() >= self.budget.limits.soft_time {
                break;
            }
        }
        analysis
    }

    /// One iteration: a narrow window around the last value, widened until the new one is inside it.
    fn aspiration_search(
        &mut self,
        position: &Position,
        moves: &mut [ShogiMove],
        guess: i32,
        analysis: &mut Analysis,
    ) -> i32 {
        let mut width = if self.root_depth < 4 || guess.abs() >= DECISIVE { 2 * INFINITE } else { 45 };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        loop {
            let value = self.search_root(position, moves, alpha, beta, analysis);
            width *= 2;
            match value {
                _ if self.budget.is_spent => return guess,
                _ if value <= alpha => alpha = (value - width).max(-INFINITE),
                _ if value >= beta => beta = (value + width).min(INFINITE),
                _ => return value,
            }
        }
    }

    /// Each move that beats `alpha` goes to the front and into `analysis`, so an unfinished iteration still counts.
    fn search_root(
        &mut self,
        position: &Position,
        moves: &mut [ShogiMove],
        mut alpha: i32,
        beta: i32,
        analysis: &mut Analysis,
    ) -> i32 {
        let depth = self.root_depth;
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let chosen = moves[index];
            let next = position.after_legal(chosen);
            let is_quiet = !super::exchange::is_capture(position, chosen) && !next.in_check();
            let reduction = if is_quiet && index > 2 { (node::reduction(depth, index) - 1).max(0) } else { 0 };
            let bonus = self.noise.bonus_for(chosen);
            let shifted = |value: i32, by: i32| if value.abs() < DECISIVE { value + by } else { value };
            let window = (shifted(alpha, -bonus), shifted(beta, -bonus));

            self.enter(position, chosen, &next, 0);
            let value = match self.noise.ignores_replies {
                true => self.static_move_value(&next),
                false => self.search_child(&next, depth - 1, (index > 0).then_some(reduction), window, 1, false),
            };
            self.path.pop();
            if self.budget.is_spent {
                break;
            }
            let value = shifted(value, bonus);
            best = best.max(value);
            if value > alpha {
                alpha = value;
                moves[..=index].rotate_right(1);
                let line = [chosen].into_iter().chain(self.frames[1].line.iter().copied()).collect();
                let score = Score::from_value(value);
                let depth = depth.unsigned_abs();
                *analysis = Analysis { best: Some(chosen), score, line, depth, nodes: self.budget.nodes };
                if value >= beta {
                    break;
                }
            }
        }
        best
    }

    /// The value of a move from the static evaluation alone, with no search of the replies.
    fn static_move_value(&mut self, next: &Position) -> i32 {
        self.budget.spend_node();
        match self.value_by_rule(next, 1) {
            _ if !next.has_move() => MATE - 1,
            Some(value) => -value,
            None => -super::eval::Evaluation::of(next).value,
        }
    }

    /// Records a move from `ply`. The caller pops `path` when it is done with it.
    #[inline]
    fn enter(&mut self, position: &Position, chosen: ShogiMove, next: &Position, ply: usize) {
        let frame = &mut self.frames[ply + 1];
        (frame.arrival, frame.landing) = (Some(chosen), history::landing(position, chosen));
        frame.line.clear();
        self.path.push(next.into());
    }

    #[inline]
    fn context(&self, ply: usize) -> Context {
        history::context(self.frames[ply].landing, self.frames[ply.saturating_sub(1)].landing)
    }

    fn last_destination(&self, ply: usize) -> Option<Square> {
        self.frames[ply].arrival?.destination()
    }

    /// The value of a position that needs no search: a repetition, or an impasse that the mover can declare.
    #[inline]
    fn value_by_rule(&self, position: &Position, ply: usize) -> Option<i32> {
        let may_declare = has_invaded(position, position.turn()) && position.impasse().wins();
        if may_declare { Some(MATE - ply as i32 - 1) } else { self.repetition(ply) }
    }

    /// Scores the first repetition as the rules score the fourth occurrence, since the same moves would be best again.
    #[inline]
    fn repetition(&self, ply: usize) -> Option<i32> {
        let now = self.path.len() - 1;
        // Long cycles are rare, so they are looked for only where missing one could end the real game.
        let reach = (now - self.path_start).min(if ply <= 2 { now } else { 16 });
        let back =
            (1..=reach / 2).map(|turns| 2 * turns).find(|back| self.path[now - back].key == self.path[now].key)?;
        let cycle = &self.path[now - back + 1..];
        let always_checked = |skip| cycle.iter().rev().skip(skip).step_by(2).all(|visit| visit.in_check);
        Some(match (always_checked(0), always_checked(1)) {
            (true, false) => PERPETUAL_CHECK,
            (false, true) => -PERPETUAL_CHECK,
            _ => 0,
        })
    }
}

/// Whether `side` has its king and enough other pieces in the zone to declare an impasse. It does not count points.
#[inline]
fn has_invaded(position: &Position, side: Side) -> bool {
    position.king(side).in_promotion_zone(side)
        && position.has_king(side)
        && (position.of_side(side) & far_ranks(side, 3)).count_ones() > Impasse::PIECES_NEEDED.into()
}
