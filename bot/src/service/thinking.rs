//! Where the engine runs: on three threads at most, none of them async, and never inside a transaction.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::{Semaphore, oneshot};

use super::call::{Call, Failure, Result};
use crate::text::say;

/// Below the usual 50, so that a human's move gets the processor first.
const PRIORITY: u8 = 25;
/// Short enough to say "busy" within Discord's three seconds.
const WAIT_FOR_TURN: Duration = Duration::from_millis(1500);

/// Runs one piece of work at a time. Its thread, and the memory of a search, last only as long as the work.
pub struct Lane(Arc<Semaphore>);

pub enum LaneError {
    Busy,
    /// The work panicked, and would again.
    Failed,
}

impl Default for Lane {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }
}

impl Lane {
    /// Waits at most `patience` for the lane to be free.
    pub async fn run<T: Send + 'static>(
        &self,
        patience: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> std::result::Result<T, LaneError> {
        let turn =
            tokio::time::timeout(patience, Arc::clone(&self.0).acquire_owned()).await.map_err(|_| LaneError::Busy)?;
        let (done, result) = oneshot::channel();
        let think = move || {
            if let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY) {
                // A system that refuses only makes the bot less nimble.
                let _ = ThreadPriority::Crossplatform(priority).set_for_current();
            }
            let found = work();
            drop(turn);
            let _ = done.send(found);
        };
        let started = std::thread::Builder::new().name("engine".to_owned()).spawn(think);
        started.inspect_err(|error| tracing::error!(%error, "cannot start the engine")).map_err(|_| LaneError::Busy)?;
        result.await.inspect_err(|_| tracing::error!("the engine failed")).map_err(|_| LaneError::Failed)
    }
}

/// Each kind of work has its own lane, so that a long review holds up no move.
#[derive(Default)]
pub struct Lanes {
    pub moves: Lane,
    pub reviews: Lane,
    questions: Lane,
}

/// Work that a command needs done before it can be answered.
pub struct Question {
    key: String,
    work: Box<dyn FnOnce() -> Box<dyn Any + Send + Sync> + Send>,
}

/// The result of a [`Question`].
pub struct Thought {
    key: String,
    found: Option<Box<dyn Any + Send + Sync>>,
}

impl Lanes {
    /// `None` if the engine is too busy.
    pub async fn answer(&self, Question { key, work }: Question) -> Option<Thought> {
        match self.questions.run(WAIT_FOR_TURN, work).await {
            Err(LaneError::Busy) => None,
            found => Some(Thought { key, found: found.ok() }),
        }
    }
}

impl Call<'_> {
    /// The result of `work`, which is done while the database is not locked.
    ///
    /// The first time, this fails: the transaction is undone, the work is done, and the command is run again.
    /// `key` names all that the work depends on, which may have changed by then.
    pub fn think<T: Send + Sync + 'static>(
        &mut self,
        key: String,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        match self.thought.take().filter(|thought| thought.key == key) {
            Some(thought) => {
                Ok(*thought.found.and_then(|found| found.downcast().ok()).ok_or_else(|| say!(self.words, "apology"))?)
            }
            None => Err(Failure::Unanswered(Question { key, work: Box::new(move || Box::new(work())) })),
        }
    }
}
