//! Who asks and where, and whether anything there waits for them.

use crate::chat::Request;
use crate::command::{Command, Subject};
use crate::domain::{CommunitySettings, Exercise, HOUR, Language, Place, PlaceId, Player, Timestamp};
use crate::store::{self, KnownPlace, Tx};
use crate::text::names;

/// Direct messages have no admin to choose their language, and only one reader, so they follow that reader's.
fn language_to_adopt(request: &Request, here: &Place) -> Option<Language> {
    request.locale.filter(|locale| request.is_direct && *locale != here.language)
}

/// Who asks and where, as far as the database knows them.
pub async fn look_up_caller(tx: &mut Tx, request: &Request) -> store::Result<(Player, Place, CommunitySettings)> {
    let (mut here, settings) = match tx.find_place_and_settings(&request.address).await? {
        Some(known) => (known.place, known.settings),
        None => {
            let (community, settings) = tx.find_community(&request.address).await?.unwrap_or_default();
            let (address, language) = (request.address.clone(), settings.language.unwrap_or_default());
            (
                Place {
                    id: PlaceId::default(),
                    community,
                    address,
                    language,
                    is_private: request.is_in_private_thread,
                },
                settings,
            )
        }
    };
    here.language = language_to_adopt(request, &here).unwrap_or(here.language);
    let known = tx.find_player(&here, &request.user.id).await?;
    if let Some(known) = known.clone().filter(|known| names::is_form_of(&known.user.name, &request.user.name)) {
        return Ok((known, here, settings));
    }
    let (id, own_settings) = known.map(|player| (player.id, player.settings)).unwrap_or_default();
    Ok((Player { id, user: request.user.clone(), settings: own_settings }, here, settings))
}

/// The same, and records whatever is new about them.
pub async fn record_caller(
    tx: &mut Tx,
    request: &Request,
    now: Timestamp,
) -> store::Result<(Player, Place, CommunitySettings)> {
    let address = &request.address;
    let (mut here, mut settings, may_be_removed) = match tx.find_place_and_settings(address).await? {
        Some(KnownPlace { place, settings, is_removed }) => (place, settings, is_removed),
        None => {
            let place = tx.find_or_add_place(address).await?;
            let settings = tx.community_settings(place.community).await?;
            (place, settings, true)
        }
    };
    if request.is_guest {
        // Nobody here can be reminded, so no clock runs.
        tx.block(here.id, now).await?;
        tx.note_guest_visit(here.community, now).await?;
    } else if may_be_removed {
        // A command from a community shows that the bot is in it.
        tx.set_present(address.network, &address.community, true, now).await?;
    }
    if request.is_in_private_thread {
        tx.mark_private(here.id).await?;
        here.is_private = true;
    }
    if let Some(language) = language_to_adopt(request, &here) {
        (here.language, settings.language) = (language, Some(language));
        tx.save_community_settings(here.community, &settings).await?;
    }
    Ok((tx.find_or_add_player(&here, &request.user).await?, here, settings))
}

/// Whether a game or an exercise in the request's place waits for its user.
pub async fn is_expected(tx: &mut Tx, request: &Request, now: Timestamp) -> store::Result<bool> {
    let (me, here, _) = look_up_caller(tx, request).await?;
    let mine = match request.is_direct {
        true => tx.live_games_anywhere_of(me.id).await?,
        false => tx.live_games_seating(Some(me.id), here.id).await?,
    };
    let is_to_move = mine.iter().any(|hosted| hosted.waits_for(me.id));
    let is_meant = |exercise: Exercise| match request.input.as_ref().ok().and_then(Command::subject) {
        Some(subject) => subject == Subject::Exercise(exercise.id),
        None => now.since(exercise.used_at) <= HOUR,
    };
    Ok(is_to_move || tx.exercise(me.id, here.id).await?.is_some_and(is_meant))
}
