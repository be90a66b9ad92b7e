//! The daily digest, and what to do when a player cannot be sent direct messages.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use sqlx::query_scalar;

use super::lobby::game_list;
use crate::chat::{Message, Post};
use crate::db::{self, Tx};
use crate::domain::{Address, DAY, HostedGame, Network, Notices, Place, Player, PlayerId};
use crate::outbox;
use crate::play::Service;
use crate::play::view::audience::Audience;
use crate::play::view::notices;
use crate::tasks::{self, Job, Lane, Task};
use crate::text::{Locale, Text, say};

/// A player's next digest. The task's place is their direct chat.
#[derive(Serialize, Deserialize)]
pub struct SendDigest {
    pub player: PlayerId,
}

impl Task for SendDigest {
    const KIND: &str = "digest";
    const LANE: Lane = Lane::Agenda;

    fn key(&self, _: &Place) -> String {
        Self::KIND.to_owned()
    }
}

async fn waiting_for(tx: &mut Tx, player: &Player) -> db::Result<Vec<HostedGame>> {
    let mut games = tx.live_games_of(player.id, None).await?;
    games.retain(|hosted| hosted.is_running() && hosted.waits_for(player.id));
    game_list::sort(&mut games, player.id);
    Ok(games)
}

pub async fn send_digest(service: &Service, job: &Job) -> db::Result<()> {
    let task: SendDigest = job.task()?;
    let mut reading = service.store.read().await?;
    let player = reading.member(job.place.community, task.player).await?;
    let mut games = waiting_for(&mut reading, &player).await?;
    let is_away = !player.settings.vacation.still_to_run(service.now()).is_zero();
    games.retain(|hosted| !is_away || !hosted.allows_vacations());
    drop(reading);

    let mut tx = service.store.write_slice().await?.low_priority();
    if !job.finish(&mut tx).await? || player.settings.notices != Some(Notices::Digest) {
        return tx.commit().await;
    }
    tasks::schedule(&mut tx, &job.place, &task, Some(service.now() + DAY)).await?;
    let first_seat = games.first().map(|hosted| hosted.seat(hosted.game.turn()));
    let digest = first_seat.map(|seat| {
        let locale = Locale::new(seat.place.language);
        let name = seat.player().map_or("", |player| &player.user.name);
        let heading =
            say!(locale, "digest-heading", player = Text::mention(&player.user.id, name), count = games.len());
        Post::new(job.place.clone(), game_list::own_games(locale, heading, player.id, &games, None))
    });
    service.commit_with(tx, digest.into_iter().collect()).await
}

/// Drops the direct messages queued for a player, and returns the posts to send in other places instead.
pub async fn fall_back(tx: &mut Tx, inbox: &Place) -> db::Result<Vec<Post>> {
    let mut posts = apologies(tx, inbox).await?;
    outbox::clear(tx, inbox.id).await?;
    posts.extend(stop_direct_notices(tx, inbox).await?);
    Ok(posts)
}

/// A player has declined or left the direct chat that the bot opened with them.
pub async fn chat_declined(service: &Service, network: Network, user: &str) -> db::Result<()> {
    let mut tx = service.store.write().await?;
    let Some(inbox) = tx.find_place(&Address::of_user(network, user)).await? else { return Ok(()) };
    let posts = stop_direct_notices(&mut tx, &inbox).await?;
    service.commit_with(tx, posts).await
}

/// Moves a player's notices back to their games' places, and pings them there. Retrying direct messages would get
/// the bot banned.
async fn stop_direct_notices(tx: &mut Tx, inbox: &Place) -> db::Result<Vec<Post>> {
    let Some(mut player) = tx.find_player(inbox, inbox.address.user().unwrap_or_default()).await? else {
        return Ok(Vec::new());
    };
    if player.settings.notices.replace(Notices::Channel).is_none_or(|before| before == Notices::Channel) {
        return Ok(Vec::new());
    }
    tx.save_player_settings(&player).await?;
    let call =
        |hosted: &HostedGame| Audience::at_seat(hosted, hosted.game.turn()).post(notices::reminder_after_refusal);
    Ok(waiting_for(tx, &player).await?.iter().map(call).collect())
}

/// An apology for each room where the player asked for a secret answer, such as a hint, that cannot be delivered to
/// `inbox`. The secret itself is never posted there.
async fn apologies(tx: &mut Tx, inbox: &Place) -> db::Result<Vec<Post>> {
    let mut posts = Vec::new();
    let rooms = query_scalar! {
        r#"SELECT DISTINCT asked_in AS "room!" FROM outbox WHERE place_id = ? AND asked_in IS NOT NULL"#,
        inbox.id
    };
    for room in rooms.fetch_all(tx.conn()).await? {
        if let Some(room) = tx.place(room).await?
            && let Some(asker) = tx.find_player(&room, inbox.address.user().unwrap_or_default()).await?
        {
            let player = Text::mention(&asker.user.id, &asker.user.name);
            let text = say!(Locale::new(room.language), "secret-undelivered", player = player);
            posts.push(Post::new(room, Message::public(text)));
        }
    }
    Ok(posts)
}
