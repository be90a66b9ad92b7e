//! The queries and the task behind `annul-player` and `restore-player`.
//!
//! A game that `annul-player` annuls is "struck" for that player. It stays annulled while it is struck for either.

use serde::{Deserialize, Serialize};
use sqlx::{query, query_scalar};

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, HostedGame, Place, PlayerId, Stage};
use crate::play::{Hook, Service};
use crate::tasks::runner::{Steps, in_slices};
use crate::tasks::{Job, Lane, Task};

/// What a player has gained from a game, or may still gain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Win,
    Draw,
    /// The game is running, or was when it was annulled.
    Unfinished,
}

/// With `struck`, a player's games in a community that are struck for them. Otherwise those that `annul-player` would
/// strike: wins and draws that count here or in a tournament, and running games against a person, including any that
/// are struck only for the opponent.
pub async fn games_of(
    tx: &mut Tx,
    player: PlayerId,
    community: CommunityId,
    struck: bool,
) -> Result<Vec<(GameId, Gain)>> {
    let games = query! {
        "SELECT mine.game_id, outcome FROM seats AS mine
         CROSS JOIN games ON games.id = mine.game_id CROSS JOIN places ON places.id = mine.place_id
         CROSS JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side <> mine.side
         WHERE mine.player_id = ?1 AND places.community_id = ?2 AND mine.is_struck = ?3
             AND (?3 OR coalesce(outcome, '') NOT LIKE theirs.side || ' %'
                 AND (counts OR theirs.is_struck OR phase = 'running' AND level IS NULL
                     OR NOT annulled AND outcome <> 'aborted'
                         AND EXISTS (SELECT 1 FROM pairings WHERE pairings.game_id = games.id)))
         ORDER BY games.id",
        player, community, struck
    };
    let gain = |outcome: Option<&str>| match outcome {
        None | Some("aborted") => Gain::Unfinished,
        Some(outcome) if outcome.starts_with("draw") => Gain::Draw,
        Some(_) => Gain::Win,
    };
    Ok(games.map(|row| (row.game_id, gain(row.outcome.as_deref()))).fetch_all(tx.conn()).await?)
}

/// Notes whether a game is struck for one of its players, or with `None` for both.
pub async fn set_struck(tx: &mut Tx, game: GameId, player: Option<PlayerId>, is_struck: bool) -> Result<()> {
    let update = query! {
        "UPDATE seats SET is_struck = ?3 WHERE game_id = ?1 AND (?2 IS NULL OR +player_id = ?2)",
        game, player, is_struck
    };
    tx.execute(update).await
}

/// The players for whom a game is struck. A game that was annulled by its id has none.
pub async fn struck_for(tx: &mut Tx, game: GameId) -> Result<Vec<PlayerId>> {
    let players = query_scalar!(r#"SELECT player_id AS "player!" FROM seats WHERE game_id = ? AND is_struck"#, game);
    Ok(players.fetch_all(tx.conn()).await?)
}

/// Annuls or restores a finished game, and tells the features.
pub async fn set_annulled(service: &Service, tx: &mut Tx, hosted: &mut HostedGame, annulled: bool) -> Result<()> {
    if annulled {
        service.notify(tx, Hook::GameAnnulled(hosted)).await?;
    }
    hosted.stage = Stage::over(annulled);
    if !annulled {
        service.notify(tx, Hook::GameRestored(hosted)).await?;
    }
    tx.save_progress(hosted).await
}

/// A player may have thousands of finished games, so a task annuls or restores them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModerationTask {
    /// Annul a player's wins and draws, up to the latest that the admin knew of.
    Annul { player: PlayerId, up_to: GameId },
    /// Restore the games that are struck for a player.
    Restore { player: PlayerId },
}

impl Task for ModerationTask {
    const KIND: &str = "moderation";
    const LANE: Lane = Lane::Records;

    fn key(&self, _: &Place) -> String {
        let (Self::Annul { player, .. } | Self::Restore { player }) = self;
        player.to_string()
    }
}

struct Striking<'a> {
    service: &'a Service,
    player: PlayerId,
    annuls: bool,
    games: Vec<GameId>,
}

impl Steps for Striking<'_> {
    async fn step(&mut self, tx: &mut Tx) -> Result<bool> {
        let Some(id) = self.games.pop() else { return Ok(false) };
        // Read it again: an admin may have dealt with it meanwhile.
        let Some(mut hosted) = tx.hosted_games(vec![id]).await?.pop() else { return Ok(true) };
        let struck_for = struck_for(tx, id).await?;
        let was_annulled_by_number = hosted.is_annulled() && struck_for.is_empty();
        if !was_annulled_by_number {
            let annulled = self.annuls || struck_for.iter().any(|other| *other != self.player);
            if hosted.is_annulled() != annulled {
                set_annulled(self.service, tx, &mut hosted, annulled).await?;
            }
            set_struck(tx, id, Some(self.player), self.annuls).await?;
        }
        Ok(true)
    }
}

pub async fn run(service: &Service, job: &Job) -> Result<()> {
    let (player, annuls, up_to) = match job.task()? {
        ModerationTask::Annul { player, up_to } => (player, true, up_to),
        ModerationTask::Restore { player } => (player, false, GameId(i64::MAX)),
    };
    let mut listed = games_of(&mut service.store.read().await?, player, job.place.community, !annuls).await?;
    listed.retain(|&(game, gain)| gain != Gain::Unfinished && game <= up_to);
    let games = listed.into_iter().map(|(game, _)| game).collect();
    in_slices(&service.store, job, Striking { service, player, annuls, games }).await
}
