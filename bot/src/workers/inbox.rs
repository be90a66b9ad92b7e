//! Direct messages that nobody has asked for just now: the daily digest, and what to do when one is refused.

use crate::chat::Post;
use crate::domain::{Address, DAY, DueDuty, HostedGame, Network, Notices, Place, Player, PlayerId};
use crate::service::{Service, secrets};
use crate::store::{self, Tx};
use crate::text::{Locale, Text, say};
use crate::view::audience::Audience;
use crate::view::{game_list, notices};

async fn waiting_for(tx: &mut Tx, player: &Player) -> store::Result<Vec<HostedGame>> {
    let mut games = tx.live_games_anywhere_of(player.id).await?;
    games.retain(|hosted| hosted.is_running() && hosted.waits_for(player.id));
    game_list::sort(&mut games, player.id);
    Ok(games)
}

pub async fn send_digest(service: &Service, due: &DueDuty, player: PlayerId) -> store::Result<()> {
    let mut reading = service.store.read().await?;
    let player = reading.member(due.place.community, player).await?;
    let mut games = waiting_for(&mut reading, &player).await?;
    let is_away = !player.settings.vacation.still_to_run(service.now()).is_zero();
    games.retain(|hosted| !is_away || !hosted.allows_vacations());
    drop(reading);

    let (mut tx, now) = (service.store.write_slice().await?.unprompted(), service.now());
    if !tx.take_duty(due.id).await? || player.settings.notices != Some(Notices::Digest) {
        return tx.commit().await;
    }
    tx.schedule(&due.place, due.duty, Some(now + DAY)).await?;
    let first_seat = games.first().map(|hosted| hosted.seat(hosted.game.turn()));
    let digest = first_seat.map(|seat| {
        let (locale, name) = (Locale::new(seat.place.language), seat.player().map_or("", |player| &player.user.name));
        let heading =
            say!(locale, "digest-heading", player = Text::mention(&player.user.id, name), count = games.len());
        Post::new(due.place.clone(), game_list::message(locale, heading, player.id, &games, None))
    });
    service.commit_with(tx, digest.into_iter().collect()).await
}

/// Gives up on the direct messages that wait for a player. Returns what is to be said in other places instead.
pub async fn fall_back(tx: &mut Tx, inbox: &Place) -> store::Result<Vec<Post>> {
    let mut posts = secrets::apologies(tx, inbox).await?;
    tx.clear_outbox(inbox.id).await?;
    posts.extend(stop_direct_notices(tx, inbox).await?);
    Ok(posts)
}

/// A player has declined or left the direct chat that the bot opened with them.
pub async fn chat_declined(service: &Service, network: Network, user: &str) -> store::Result<()> {
    let mut tx = service.store.write().await?;
    let Some(inbox) = tx.find_place(&Address::of_user(network, user)).await? else { return Ok(()) };
    let posts = stop_direct_notices(&mut tx, &inbox).await?;
    service.commit_with(tx, posts).await
}

/// Moves a player's notices back to their games' places, and calls them there. Asking again and again would get
/// the bot banned.
async fn stop_direct_notices(tx: &mut Tx, inbox: &Place) -> store::Result<Vec<Post>> {
    let Some(mut player) = tx.find_player(inbox, inbox.address.user().unwrap_or_default()).await? else {
        return Ok(Vec::new());
    };
    if player.settings.notices.replace(Notices::Channel).is_none_or(|before| before == Notices::Channel) {
        return Ok(Vec::new());
    }
    tx.save_player_settings(&player).await?;
    let call = |hosted: &HostedGame| Audience::at_seat(hosted, hosted.game.turn()).post(notices::call_after_refusal);
    Ok(waiting_for(tx, &player).await?.iter().map(call).collect())
}
