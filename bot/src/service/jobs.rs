//! Works through the thinking that is owed. Jobs are stored, so a restart takes them up again.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;

use super::Service;
use crate::chat::Network;
use crate::model::{Chore, Job};
use crate::store;

/// How soon a job is tried again after the database failed it.
const RETRY: Duration = Duration::from_secs(5);

const MOVES_IN_HAND: usize = 6;

impl Service {
    async fn do_job(&self, chore: Chore, job: &Job, queue: usize) -> store::Result<()> {
        let done = match chore {
            Chore::Move => self.play_computer_move(job, queue).await,
            Chore::Review => self.post_review(job).await,
        };
        match done {
            // It would fail again, and hold up every job behind it.
            Err(error) if error.is_lasting() => {
                tracing::error!(game = job.game.0, task = chore.name(), %error, "giving up a job");
                let mut tx = self.store.write().await?;
                tx.remove_job(job.id).await?;
                tx.commit().await
            }
            done => done,
        }
    }

    /// Does jobs of one kind until none is left.
    async fn finish_chore(&self, network: Network, chore: Chore) -> store::Result<()> {
        // The engine takes them one by one, but need not wait while the last move is stored.
        let at_once = if chore == Chore::Move { MOVES_IN_HAND } else { 1 };
        loop {
            let jobs = self.store.read().await?.jobs(network, chore).await?;
            let queue = jobs.len();
            if queue == 0 {
                return Ok(());
            }
            let results = stream::iter(jobs).map(|job| async move { self.do_job(chore, &job, queue).await });
            results.buffer_unordered(at_once).collect::<Vec<_>>().await.into_iter().collect::<store::Result<()>>()?;
        }
    }

    /// Does every job that waits, and returns.
    pub async fn finish_jobs(&self, network: Network) -> store::Result<()> {
        self.finish_chore(network, Chore::Move).await?;
        self.finish_chore(network, Chore::Review).await
    }

    async fn keep_up_with(&self, network: Network, chore: Chore) {
        let mut added = self.job_added.subscribe();
        loop {
            match self.finish_chore(network, chore).await {
                Ok(()) => drop(added.changed().await),
                Err(error) => {
                    tracing::error!(task = chore.name(), %error, "cannot finish a job");
                    tokio::time::sleep(RETRY).await;
                }
            }
        }
    }

    /// Does a network's jobs as they come, and tidies up now and then, until told to stop.
    pub async fn run_background(&self, network: Network, stop: &CancellationToken) {
        let (moves, reviews) = (self.keep_up_with(network, Chore::Move), self.keep_up_with(network, Chore::Review));
        stop.run_until_cancelled(async { tokio::join!(moves, reviews, self.keep_tidy(network)) }).await;
    }
}
