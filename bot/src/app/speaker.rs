//! What the console needs to guess who is speaking, since one person there plays every part.

use crate::command::Command;
use crate::db;
use crate::domain::{Address, HostedGame, User};
use crate::features::exercise;
use crate::play::Service;

/// More live games than this in one place are not looked at.
const MOST_GAMES: u32 = 100;

impl Service {
    /// Whether the user has just been working on an exercise in a place, and no game there has changed since.
    pub async fn is_practising(&self, address: &Address, user: &User) -> db::Result<bool> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(false) };
        let Some(me) = tx.find_player(&here, &user.id).await? else { return Ok(false) };
        let Some(exercise) = exercise::find(&mut tx, &me, &here, false).await? else { return Ok(false) };
        let live = tx.live_games_in(here.id, MOST_GAMES).await?;
        Ok(exercise.was_just_used(self.now()) && live.iter().all(|hosted| hosted.changed_at < exercise.used_at))
    }

    /// The game in a place that `command` is most likely about.
    pub async fn likely_game(&self, address: &Address, command: &Command) -> db::Result<Option<HostedGame>> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(None) };
        if let Some(id) = command.game_id() {
            return Ok(tx.hosted_game(id).await?.filter(|hosted| hosted.community == here.community));
        }
        let suits = |hosted: &HostedGame| match command {
            Command::Accept(_) | Command::Decline(_) => hosted.asker().is_some(),
            Command::Play(_) => !hosted.is_running(),
            _ => hosted.is_running(),
        };
        let live = tx.live_games_in(here.id, MOST_GAMES).await?;
        Ok(live.into_iter().max_by_key(|hosted| (suits(hosted), hosted.changed_at, hosted.id)))
    }
}
