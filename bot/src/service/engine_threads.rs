//! Where the engine runs: never on an async thread, and never inside a transaction.

use std::any::Any;
use std::time::Duration;

use crate::sync::{Owner, QuietThread, WorkError};

/// Each kind of work has its own thread, so that a long review holds up no move.
#[derive(Default)]
pub struct EngineThreads {
    pub moves: QuietThread,
    pub reviews: QuietThread,
    /// Hints and puzzles.
    pub questions: QuietThread,
}

/// How long the engine needs for a question.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A few milliseconds, so it need not queue behind a search.
    Slight,
    Search,
}

type AnyResult = Box<dyn Any + Send + Sync>;

/// Work that a command needs from the engine before it can be answered.
pub struct EngineQuestion {
    pub key: String,
    pub effort: Effort,
    pub work: Box<dyn FnOnce() -> AnyResult + Send>,
}

pub struct EngineAnswer {
    /// The key of its question.
    pub key: String,
    /// `None` if the work panicked.
    pub found: Option<AnyResult>,
}

impl EngineThreads {
    /// `None` if the engine is still busy after `wait`.
    pub async fn answer(
        &self,
        EngineQuestion { key, effort, work }: EngineQuestion,
        owner: &Owner,
        wait: Duration,
    ) -> Option<EngineAnswer> {
        let found = match effort {
            Effort::Slight => tokio::task::spawn_blocking(work).await.ok(),
            Effort::Search => match self.questions.run(owner, wait, work).await {
                Err(WorkError::Busy) => return None,
                found => found.ok(),
            },
        };
        Some(EngineAnswer { key, found })
    }
}
