//! Runs long computations on a low-priority thread, off the async runtime.

use std::time::Duration;

use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::oneshot;

use super::{FairQueue, Owner};

/// Below the usual 50, so that a human's move gets the processor first.
const PRIORITY: u8 = 25;

/// Runs one piece of work at a time. The thread, and the work's memory, last only as long as the work.
pub struct LowPriorityThread(FairQueue);

#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error("other work was still running")]
    Busy,
    /// Do not retry, since it would panic again.
    #[error("the work panicked")]
    Failed,
}

impl Default for LowPriorityThread {
    fn default() -> Self {
        Self(FairQueue::new(1))
    }
}

impl LowPriorityThread {
    /// Waits at most `wait` for its turn.
    pub async fn run<T: Send + 'static>(
        &self,
        owner: &Owner,
        wait: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let turn = tokio::time::timeout(wait, self.0.turn(owner)).await.map_err(|_| WorkError::Busy)?;
        let (done, result) = oneshot::channel();
        let run = move || {
            if let Ok(priority) = ThreadPriorityValue::try_from(PRIORITY) {
                // If the system refuses, the work only competes with moves on equal terms.
                let _ = ThreadPriority::Crossplatform(priority).set_for_current();
            }
            let found = work();
            drop(turn);
            let _ = done.send(found);
        };
        let started = std::thread::Builder::new().name("quiet".to_owned()).spawn(run);
        started.inspect_err(|error| tracing::error!(%error, "cannot start a thread")).map_err(|_| WorkError::Busy)?;
        result.await.inspect_err(|_| tracing::error!("background work failed")).map_err(|_| WorkError::Failed)
    }
}
