//! Players who are gone from a room, on a network that tells of that. Their games end, so that nobody waits for them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::query;

use super::bans::forfeit_everything;
use crate::db::{Result, Tx};
use crate::domain::{Address, DAY, Place, PlayerId};
use crate::features::daily;
use crate::play::Service;
use crate::play::view::board::Occasion;
use crate::tasks::{self, Job, Lane, Task};

/// How long somebody who has left has to come back.
const TIME_TO_RETURN: Duration = DAY;

#[derive(Clone, Copy)]
pub enum Membership {
    Joined,
    Left,
    Banned,
}

#[derive(Serialize, Deserialize)]
pub struct Departure {
    player: PlayerId,
}

impl Task for Departure {
    const KIND: &str = "departure";
    const LANE: Lane = Lane::Agenda;

    fn key(&self, _: &Place) -> String {
        self.player.to_string()
    }
}

/// The place at this address and the user's player, if the bot knows both.
pub async fn find_player(service: &Service, address: &Address, user: &str) -> Result<Option<(Place, PlayerId)>> {
    let mut tx = service.store.read().await?;
    let Some(place) = tx.find_place(address).await? else { return Ok(None) };
    Ok(tx.find_player(&place, user).await?.map(|player| (place, player.id)))
}

pub async fn note(service: &Service, place: &Place, player: PlayerId, membership: Membership) -> Result<()> {
    let mut tx = service.store.write().await?;
    let task = Departure { player };
    match membership {
        Membership::Joined => tasks::cancel(&mut tx, place, &task).await?,
        Membership::Left => tasks::schedule(&mut tx, place, &task, Some(service.now() + TIME_TO_RETURN)).await?,
        Membership::Banned => tasks::add(&mut tx, place, &task).await?,
    }
    if !matches!(membership, Membership::Joined) {
        daily::queries::leave_room(&mut tx, player, place.id).await?;
    }
    tx.commit().await
}

pub async fn forget(tx: &mut Tx, player: PlayerId) -> Result<()> {
    tx.execute(query!("DELETE FROM tasks WHERE kind = ? AND key = ?", Departure::KIND, player.to_string())).await
}

pub async fn run(service: &Service, job: &Job) -> Result<()> {
    let Departure { player } = job.task()?;
    let mut tx = service.store.write().await?;
    let mut boards = Vec::new();
    // Once the bot has left too, it cannot see the player return, and nobody is kept waiting.
    if job.finish(&mut tx).await? && tx.blocked_since(job.place.id).await?.is_none() {
        (boards, _) = forfeit_everything(service, &mut tx, player, job.place.community, Occasion::Departed).await?;
    }
    service.commit_with(tx, boards).await
}
