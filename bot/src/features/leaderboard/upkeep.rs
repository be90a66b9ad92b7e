//! The leaderboard's long work.

use saisho_rules::GameKind;
use serde::{Deserialize, Serialize};
use sqlx::query;

use super::rerating::Rerating;
use crate::db::{Result, Tx};
use crate::domain::{Place, PlayerId, record};
use crate::play::Service;
use crate::tasks::runner::{Steps, in_slices};
use crate::tasks::{Job, Lane, Task};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeaderboardTask {
    /// Work out the community's ratings in one game afresh.
    Rerate { kind: String },
    /// Erase the results of a player who has been forgotten.
    EraseResults { player: PlayerId },
}

impl Task for LeaderboardTask {
    const KIND: &str = "leaderboard";
    const LANE: Lane = Lane::Records;

    fn key(&self, _: &Place) -> String {
        match self {
            Self::Rerate { kind } => format!("ratings {kind}"),
            Self::EraseResults { player } => format!("results {player}"),
        }
    }
}

struct ErasingResults(PlayerId);

impl Steps for ErasingResults {
    async fn step(&mut self, tx: &mut Tx) -> Result<bool> {
        let delete = query! {
            "DELETE FROM results WHERE player_id = ?1 AND (community_id, kind, day, game_id) IN
                 (SELECT community_id, kind, day, game_id FROM results WHERE player_id = ?1 LIMIT 50)",
            self.0
        };
        tx.changes_any(delete).await
    }
}

pub async fn run(service: &Service, job: &Job) -> Result<()> {
    match job.task()? {
        LeaderboardTask::Rerate { kind } => {
            let kind = record::read("game", &kind, GameKind::from_name)?;
            in_slices(&service.store, job, Rerating::begin(service, job.place.community, kind).await?).await
        }
        LeaderboardTask::EraseResults { player } => in_slices(&service.store, job, ErasingResults(player)).await,
    }
}
