//! Who asks and where, and whether anything there waits for them.

use sqlx::query;

use super::threads;
use crate::chat::Request;
use crate::command::{Command, Subject};
use crate::db::{self, Tx};
use crate::domain::{CommunitySettings, HOUR, Language, Place, PlaceId, Player, Timestamp};
use crate::features::exercise::{self, Exercise};
use crate::play::Service;
use crate::text::names;

/// A direct chat has no admin to choose its language, so it follows the language of its one reader's client.
fn language_to_adopt(request: &Request, here: &Place) -> Option<Language> {
    request.author.language.filter(|locale| request.origin.is_direct && *locale != here.language)
}

/// Who asks and where, as far as the database knows them.
pub async fn look_up_caller(tx: &mut Tx, request: &Request) -> db::Result<(Player, Place, CommunitySettings)> {
    let address = &request.origin.address;
    let (community, place) = tx.find_community(address).await?.unzip();
    let (community, settings) = community.map(|known| (known.id, known.settings)).unwrap_or_default();
    let mut here = place.flatten().unwrap_or_else(|| Place {
        id: PlaceId::default(),
        community,
        address: address.clone(),
        language: settings.language.unwrap_or_default(),
        zone: settings.timezone.clone(),
        is_private: request.origin.is_private_thread,
    });
    here.language = language_to_adopt(request, &here).unwrap_or(here.language);
    let known = tx.find_player(&here, &request.author.user.id).await?;
    if let Some(known) = known.clone().filter(|known| names::is_form_of(&known.user.name, &request.author.user.name)) {
        return Ok((known, here, settings));
    }
    let (id, own_settings) = known.map(|player| (player.id, player.settings)).unwrap_or_default();
    Ok((Player { id, user: request.author.user.clone(), settings: own_settings }, here, settings))
}

/// Who asks and where. Records whatever is new about them.
pub async fn record_caller(
    tx: &mut Tx,
    request: &Request,
    now: Timestamp,
) -> db::Result<(Player, Place, CommunitySettings)> {
    let address = &request.origin.address;
    let (mut here, mut settings, may_be_removed) = match tx.find_community(address).await? {
        Some((community, Some(place))) => (place, community.settings, community.is_removed),
        _ => {
            let place = tx.find_or_add_place(address).await?;
            let settings = tx.community_settings(place.community).await?;
            (place, settings, true)
        }
    };
    if request.origin.is_guest {
        // A guest bot cannot post reminders, so no clock may run here.
        tx.block(here.id, now).await?;
        // The community lacks the bot but is still in use, which puts off its erasing.
        tx.execute(query!("UPDATE communities SET removed_at = ? WHERE id = ?", now, here.community)).await?;
    } else if may_be_removed {
        // A command from a community shows that the bot is in it.
        tx.set_present(address.network, &address.community, true, now).await?;
    }
    if request.origin.is_private_thread && !here.is_private {
        tx.execute(query!("UPDATE places SET is_private = 1 WHERE id = ?", here.id)).await?;
        here.is_private = true;
    }
    if let Some(language) = language_to_adopt(request, &here) {
        here.language = language;
        settings.language = Some(language);
        tx.save_community_settings(here.community, &settings).await?;
    }
    Ok((tx.find_or_add_player(&here, &request.author.user).await?, here, settings))
}

/// Whether a game or an exercise in the request's place waits for its user.
pub async fn is_expected(tx: &mut Tx, request: &Request, now: Timestamp) -> db::Result<bool> {
    let (me, here, _) = look_up_caller(tx, request).await?;
    let mine = match request.origin.is_direct {
        true => tx.live_games_of(me.id, None).await?,
        false => tx.live_games_seating(Some(me.id), here.id).await?,
    };
    let is_to_move = mine.iter().any(|hosted| hosted.waits_for(me.id));
    let command = match &request.input {
        Ok(command) => Some(threads::apply(tx, request, &me, &here, command).await?),
        Err(_) => None,
    };
    let is_meant = |exercise: Exercise| match command.as_ref().and_then(Command::subject) {
        Some(subject) => subject == Subject::Exercise(exercise.id),
        None => now.since(exercise.used_at) <= HOUR || matches!(command, Some(Command::Stop(_))),
    };
    Ok(is_to_move || exercise::find(tx, &me, &here, request.origin.is_direct).await?.is_some_and(is_meant))
}

impl Service {
    /// Whether the request was made in the thread of a running game, or of the caller's lesson.
    pub async fn is_in_own_thread(&self, request: &Request) -> db::Result<bool> {
        let mut tx = self.store.read().await?;
        let (me, here, _) = look_up_caller(&mut tx, request).await?;
        Ok(threads::owner(&mut tx, request, &me, &here).await?.is_some_and(|(_, is_live)| is_live))
    }
}
