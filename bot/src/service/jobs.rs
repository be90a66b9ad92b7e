//! Works through the thinking that is owed. Jobs are stored, so a restart takes them up again.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Service;
use crate::chat::Network;
use crate::model::Chore;
use crate::store;

/// How soon a job is tried again after the database failed it.
const RETRY: Duration = Duration::from_secs(5);

impl Service {
    /// Does jobs of one kind until none is left.
    async fn finish_chore(&self, network: Network, chore: Chore) -> store::Result<()> {
        loop {
            let jobs = self.store.read().await?.jobs(network, chore).await?;
            let Some(job) = jobs.first() else { return Ok(()) };
            let done = match chore {
                Chore::Move => self.play_computer_move(job, jobs.len()).await,
                Chore::Review => self.post_review(job).await,
            };
            match done {
                // It would fail again, and hold up every job behind it.
                Err(error) if error.is_lasting() => {
                    tracing::error!(game = job.game.0, task = chore.name(), %error, "giving up a job");
                    let mut tx = self.store.write().await?;
                    tx.remove_job(job.id).await?;
                    tx.commit().await?;
                }
                done => done?,
            }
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
