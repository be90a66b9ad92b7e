//! Works through the engine's jobs, the chores and the agenda. They are stored, so a restart takes them up again.

use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::{agenda, chores, computer, reviewer};
use crate::domain::{Job, JobKind, Named, Network};
use crate::service::Service;
use crate::store;
use crate::sync::in_turns;

/// How soon a job is tried again after the database failed it.
const RETRY: Duration = Duration::from_secs(5);

/// The engine searches one move at a time, but others are loaded and stored meanwhile.
const MOVES_AT_ONCE: usize = 6;

async fn do_job(service: &Service, kind: JobKind, job: &Job, queue: usize) -> store::Result<()> {
    let done = match kind {
        JobKind::ComputerMove => computer::play_move(service, job, queue).await,
        JobKind::Review => reviewer::post_review(service, job).await,
    };
    match done {
        // It would fail again, and hold up every job behind it.
        Err(error) if error.is_lasting() => {
            tracing::error!(game = job.game.0, task = kind.name(), %error, "giving up a job");
            let mut tx = service.store.write().await?;
            tx.remove_job(job.id).await?;
            tx.commit().await
        }
        done => done,
    }
}

/// Does jobs of one kind until none is left.
async fn finish_kind(service: &Service, network: Network, kind: JobKind) -> store::Result<()> {
    let at_once = if kind == JobKind::ComputerMove { MOVES_AT_ONCE } else { 1 };
    loop {
        let jobs = service.store.read().await?.jobs(network, kind).await?;
        let queue = jobs.len();
        if queue == 0 {
            return Ok(());
        }
        let results = stream::iter(in_turns(jobs, |job| job.place.community))
            .map(|job| async move { do_job(service, kind, &job, queue).await });
        results.buffer_unordered(at_once).collect::<Vec<_>>().await.into_iter().collect::<store::Result<()>>()?;
    }
}

/// Does every job that waits, and returns.
pub async fn finish_all(service: &Service, network: Network) -> store::Result<()> {
    finish_kind(service, network, JobKind::ComputerMove).await?;
    finish_kind(service, network, JobKind::Review).await?;
    chores::finish_all(service, network).await?;
    agenda::finish_all(service, network).await
}

async fn keep_up<F: Future<Output = store::Result<()>>>(service: &Service, finish: impl Fn() -> F) {
    let mut added = service.job_added.subscribe();
    loop {
        match finish().await {
            Ok(()) => drop(added.changed().await),
            Err(error) => {
                tracing::error!(%error, "cannot finish a job");
                tokio::time::sleep(RETRY).await;
            }
        }
    }
}

/// Does a network's jobs as they come, for ever.
pub async fn run(service: &Service, network: Network) {
    tokio::join!(
        keep_up(service, || finish_kind(service, network, JobKind::ComputerMove)),
        keep_up(service, || finish_kind(service, network, JobKind::Review)),
        keep_up(service, || chores::finish_all(service, network)),
        keep_up(service, || agenda::finish_all(service, network))
    );
}
