//! What the console needs to guess who is speaking, since one person there plays every part.

use super::Service;
use crate::command::Command;
use crate::domain::{Address, Contest, User};
use crate::store;

/// More live games than this in one place are not looked at.
const MOST_GAMES: u32 = 100;

impl Service {
    /// Whether the user has just been working on an exercise in a place, and no game there has changed since.
    pub async fn is_practising(&self, address: &Address, user: &User) -> store::Result<bool> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(false) };
        let Some(me) = tx.find_player(&here, &user.id).await? else { return Ok(false) };
        let Some(exercise) = tx.exercise(me.id, here.id).await? else { return Ok(false) };
        let live = tx.live_contests_in(here.id, MOST_GAMES).await?;
        Ok(exercise.was_just_used(self.now()) && live.iter().all(|contest| contest.changed_at < exercise.used_at))
    }

    /// The game in a place that `command` is most likely about.
    pub async fn likely_contest(&self, address: &Address, command: &Command) -> store::Result<Option<Contest>> {
        let mut tx = self.store.read().await?;
        let Some(here) = tx.find_place(address).await? else { return Ok(None) };
        if let Some(id) = command.game_id() {
            return Ok(tx.contest(id).await?.filter(|contest| contest.community == here.community));
        }
        let suits = |contest: &Contest| match command {
            Command::Accept(_) | Command::Decline(_) => contest.asker().is_some(),
            Command::Play(_) => !contest.is_running(),
            _ => contest.is_running(),
        };
        let live = tx.live_contests_in(here.id, MOST_GAMES).await?;
        Ok(live.into_iter().max_by_key(|contest| (suits(contest), contest.changed_at, contest.id)))
    }
}
