//! Where the engine runs: never on an async thread, and never inside a transaction.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::{Semaphore, oneshot};

/// Below the usual 50, so that a human's move gets the processor first.
const PRIORITY: u8 = 25;

/// Runs one piece of work at a time. The thread, and the memory of a search, last only as long as the work.
pub struct EngineThread(Arc<Semaphore>);

pub enum EngineError {
    Busy,
    /// The work panicked, and would again.
    Failed,
}

impl Default for EngineThread {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }
}

impl EngineThread {
    /// Waits at most `wait` for earlier work to end.
    pub async fn run<T: Send + 'static>(
        &self,
        wait: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, EngineError> {
        let turn =
            tokio::time::timeout(wait, Arc::clone(&self.0).acquire_owned()).await.map_err(|_| EngineError::Busy)?;
        let (done, result) = oneshot::channel();
        let think = move || {
            if let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY) {
                // If the system refuses, the engine only competes with moves on equal terms.
                let _ = ThreadPriority::Crossplatform(priority).set_for_current();
            }
            let found = work();
            drop(turn);
            let _ = done.send(found);
        };
        let started = std::thread::Builder::new().name("engine".to_owned()).spawn(think);
        started
            .inspect_err(|error| tracing::error!(%error, "cannot start the engine"))
            .map_err(|_| EngineError::Busy)?;
        result.await.inspect_err(|_| tracing::error!("the engine failed")).map_err(|_| EngineError::Failed)
    }
}

/// Each kind of work has its own thread, so that a long review holds up no move.
#[derive(Default)]
pub struct EngineThreads {
    pub moves: EngineThread,
    pub reviews: EngineThread,
    /// Hints and puzzles.
    pub questions: EngineThread,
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
        wait: Duration,
    ) -> Option<EngineAnswer> {
        let found = match effort {
            Effort::Slight => tokio::task::spawn_blocking(work).await.ok(),
            Effort::Search => match self.questions.run(wait, work).await {
                Err(EngineError::Busy) => return None,
                found => found.ok(),
            },
        };
        Some(EngineAnswer { key, found })
    }
}
