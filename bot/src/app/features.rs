//! The list of features: who gets each hook, and who does each kind of task.

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use crate::db::{Result, Store, Tx};
use crate::domain::{Network, RecordError};
use crate::features::coach::review::PostReview;
use crate::features::inbox::{self, SendDigest};
use crate::features::leaderboard::upkeep::LeaderboardTask;
use crate::features::moderation::departures::{self, Departure};
use crate::features::moderation::striking::ModerationTask;
use crate::features::news::{self, NewsTask};
use crate::features::privacy::retention;
use crate::features::tournament::medals::ReviewPodium;
use crate::features::tournament::model::TournamentTask;
use crate::features::{coach, daily, exercise, ladder, leaderboard, moderation, study, tournament};
use crate::play::turn::ComputerMove;
use crate::play::{Hook, Service, computer};
use crate::tasks::runner::{self, Worker};
use crate::tasks::{Job, Task};

/// Every feature that has tables of its own is here.
pub fn hooks<'a>(tx: &'a mut Tx, mut hook: Hook<'a>) -> BoxFuture<'a, Result<()>> {
    Box::pin(async move {
        leaderboard::on_hook(tx, &mut hook).await?;
        tournament::on_hook(tx, &mut hook).await?;
        ladder::on_hook(tx, &mut hook).await?;
        exercise::on_hook(tx, &mut hook).await?;
        daily::on_hook(tx, &mut hook).await?;
        coach::on_hook(tx, &mut hook).await?;
        study::on_hook(tx, &mut hook).await?;
        news::on_hook(tx, &mut hook).await?;
        moderation::on_hook(tx, &mut hook).await
    })
}

impl Worker for Service {
    fn store(&self) -> &Store {
        &self.store
    }

    async fn work_on(&self, job: &Job) -> Result<()> {
        match job.kind.as_str() {
            ComputerMove::KIND => computer::play_move(self, job).await,
            LeaderboardTask::KIND => leaderboard::upkeep::run(self, job).await,
            TournamentTask::KIND => tournament::run(self, job).await,
            ReviewPodium::KIND => tournament::medals::review(self, job).await,
            PostReview::KIND => coach::review::post(self, job).await,
            NewsTask::KIND => news::posting::run(self, job).await,
            SendDigest::KIND => inbox::send_digest(self, job).await,
            ModerationTask::KIND => moderation::striking::run(self, job).await,
            Departure::KIND => departures::run(self, job).await,
            unknown => Err(RecordError::Field("task", unknown.to_owned()).into()),
        }
    }
}

/// Does a network's tasks as they come, and tidies up now and then, until told to stop.
pub async fn run_in_background(service: &Service, network: Network, stop: &CancellationToken) {
    stop.run_until_cancelled(async { tokio::join!(runner::run(service, network), retention::run(service, network)) })
        .await;
}
