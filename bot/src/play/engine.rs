//! Where the engine runs: never on an async thread, and never inside a transaction.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use saisho_engine::race::daily::Cost;
use saisho_engine::{Judgement, Prospect, Puzzle, Review};
use saisho_rules::cube::Cube;
use saisho_rules::record::{Imported, RecordError};
use saisho_rules::{Game, GameKind, Move, Setup};

use crate::domain::{GameId, Record};
use crate::games::Forecast;
use crate::sync::{LowPriorityThread, Owner, WorkError, lock};

/// Each kind of work has its own thread, so that a long review holds up no move.
#[derive(Default)]
pub struct EngineThreads {
    pub moves: LowPriorityThread,
    pub reviews: LowPriorityThread,
    /// Hints, best lines and puzzles.
    pub questions: LowPriorityThread,
}

/// How long the engine needs for a question.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A few milliseconds, so it need not queue behind a search.
    Slight,
    Search,
}

/// Work that a command needs done before it can be answered. It leaves its result in a [`Memo`].
pub struct EngineQuestion {
    effort: Effort,
    work: Box<dyn FnOnce() + Send>,
}

impl EngineThreads {
    /// Waits at most `wait` for the engine to be free.
    pub async fn answer(
        &self,
        question: EngineQuestion,
        owner: &Owner,
        wait: Duration,
    ) -> std::result::Result<(), WorkError> {
        match question.effort {
            Effort::Slight => tokio::task::spawn_blocking(question.work).await.map_err(|_| WorkError::Failed),
            Effort::Search => self.questions.run(owner, wait, question.work).await,
        }
    }
}

/// Keeps the engine's answer `A` to a question `Q` from one try at a command to the next.
pub struct Memo<Q, A>(Arc<Mutex<Option<(Q, A)>>>);

impl<Q, A> Default for Memo<Q, A> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<Q: PartialEq + Send + 'static, A: Clone + Send + 'static> Memo<Q, A> {
    /// The answer to `question`, which must hold all that `work` depends on and that can change meanwhile.
    ///
    /// The first time, this fails: the transaction is undone, `work` is done, and the command is run again.
    pub fn ask(
        &self,
        question: Q,
        effort: Effort,
        work: impl FnOnce() -> A + Send + 'static,
    ) -> std::result::Result<A, EngineQuestion> {
        if let Some((_, answer)) = lock(&self.0).as_ref().filter(|(asked, _)| *asked == question) {
            return Ok(answer.clone());
        }
        let memo = Arc::clone(&self.0);
        let work = move || {
            let answer = work();
            *lock(&memo) = Some((question, answer));
        };
        Err(EngineQuestion { effort, work: Box::new(work) })
    }
}

/// All that one request can ask of the engine.
#[derive(Default)]
pub struct EngineMemos {
    pub fair_cube: Memo<Setup, Option<Cube>>,
    pub hint: Memo<Record, Option<(Move, Prospect)>>,
    pub best_line: Memo<Record, Option<Forecast>>,
    /// A puzzle of a game, for a day if it is a daily one.
    pub puzzle: Memo<(GameKind, Option<i64>), Option<Puzzle>>,
    pub judgement: Memo<(Record, Move), Judgement>,
    /// The game after a move and the computer's reply.
    pub reply: Memo<(Record, Option<Move>), Game>,
    /// The best move in a daily race.
    pub daily_move: Memo<Record, Option<Move>>,
    /// What each decision of a daily race cost, and the best lead from its start.
    pub daily_result: Memo<Record, (Vec<Cost>, Option<i32>)>,
    pub review: Memo<GameId, Review>,
    /// The best play after each of two moves, which were open after so many moves of a game.
    pub comparison: Memo<(GameId, usize), [Vec<Move>; 2]>,
    /// The record that came with the request.
    pub import: Memo<(), std::result::Result<Arc<Imported>, Arc<RecordError>>>,
}
