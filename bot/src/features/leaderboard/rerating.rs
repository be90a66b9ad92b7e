//! Works every rating out again after a game is annulled or restored, since each result affects all later ones.

use std::collections::{HashMap, HashSet};

use saisho_rules::GameKind;
use sqlx::query;

use super::ratings::{self, RatedGame, replay_ratings};
use crate::db::{self, Tx};
use crate::domain::{CommunityId, GameId, PlayerId, Rating};
use crate::play::Service;
use crate::tasks::runner::Steps;

/// The ratings as they should be, and where the stored ones differ.
pub struct Rerating {
    community: CommunityId,
    kind: GameKind,
    /// How far the rated games have been read.
    version: i64,
    ratings: HashMap<PlayerId, Rating>,
    wrong_games: Vec<(GameId, [i64; 2])>,
    wrong_players: Vec<PlayerId>,
}

impl Rerating {
    pub async fn begin(service: &Service, community: CommunityId, kind: GameKind) -> db::Result<Self> {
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
        let after_each = games.iter().zip(replay_ratings(&mut self.ratings, games));
        self.wrong_games.extend(
            after_each.filter(|(game, right)| game.ratings_after != *right).map(|(game, right)| (game.id, right)),
        );
    }
}

impl Steps for Rerating {
    async fn step(&mut self, tx: &mut Tx) -> db::Result<bool> {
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
                    "UPDATE rated_games SET black_rating = ?, white_rating = ? WHERE game_id = ?",
                    black, white, game
                };
                tx.execute(correct).await?;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
