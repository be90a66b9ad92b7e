//! Background tasks: recomputing ratings, and erasing a forgotten player's results.

use std::collections::{HashMap, HashSet};

use saisho_rules::GameKind;
use serde::{Deserialize, Serialize};
use sqlx::query;

use super::ratings::{self, RatedGame, replay_ratings};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, Place, PlayerId, Rating, ShownRating, record};
use crate::play::Service;
use crate::tasks::runner::{Steps, in_slices};
use crate::tasks::{Job, Lane, Task};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeaderboardTask {
    /// Recompute the community's ratings for one kind of game.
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

/// Recomputes every rating after a game is annulled or restored, since each result affects all later ones.
struct Rerating {
    community: CommunityId,
    kind: GameKind,
    /// The [`ratings::games_version`] up to which games have been replayed.
    version: i64,
    ratings: HashMap<PlayerId, Rating>,
    wrong_games: Vec<(GameId, [ShownRating; 2])>,
    wrong_players: Vec<PlayerId>,
}

impl Rerating {
    async fn begin(service: &Service, community: CommunityId, kind: GameKind) -> Result<Self> {
        let mut tx = service.store.read().await?;
        let version = ratings::games_version(&mut tx).await?;
        let games = ratings::games(&mut tx, community, kind, None).await?;
        let stored = ratings::all(&mut tx, community, kind).await?;
        drop(tx);
        let replay = move || {
            let (ratings, wrong_games, wrong_players) = Default::default();
            let mut work = Self { community, kind, version, ratings, wrong_games, wrong_players };
            work.replay(&games);
            let everyone: HashSet<&PlayerId> = stored.keys().chain(work.ratings.keys()).collect();
            work.wrong_players =
                everyone.into_iter().filter(|id| stored.get(id) != work.ratings.get(id)).copied().collect();
            work
        };
        Ok(tokio::task::spawn_blocking(replay).await?)
    }

    fn replay(&mut self, games: &[RatedGame]) {
        let replayed = games.iter().zip(replay_ratings(&mut self.ratings, games));
        let wrong = replayed.filter(|(game, right)| game.ratings_after != *right);
        self.wrong_games.extend(wrong.map(|(game, right)| (game.id, right)));
    }
}

impl Steps for Rerating {
    async fn step(&mut self, tx: &mut Tx) -> Result<bool> {
        // A game that has ended meanwhile was rated from ratings that may have been wrong.
        let new = ratings::games(tx, self.community, self.kind, Some(self.version)).await?;
        self.version = ratings::games_version(tx).await?;
        self.replay(&new);
        self.wrong_players.extend(new.iter().flat_map(|game| game.players));
        for _ in 0..10 {
            if let Some(player) = self.wrong_players.pop() {
                ratings::set(tx, self.community, self.kind, player, self.ratings.get(&player).copied()).await?;
            } else if let Some((game, [black, white])) = self.wrong_games.pop() {
                let correct = query! {
                    "UPDATE rated_games SET black_rating = ?, white_rating = ?, is_black_provisional = ?,
                         is_white_provisional = ? WHERE game_id = ?",
                    black.value, white.value, black.is_provisional, white.is_provisional, game
                };
                tx.execute(correct).await?;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
