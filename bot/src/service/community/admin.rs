//! `/admin`: a community's settings, and annulling a game.

use saisho_rules::{Game, Outcome, Setup};

use crate::chat::{Message, Post};
use crate::command::{self, ChannelChange};
use crate::domain::{CommunitySettings, Contest, CubeChoice, GameId, Named, Phase, Stage};
use crate::service::call::{Call, Result};
use crate::service::play::turn;
use crate::service::records::results;
use crate::text::{Words, say};
use crate::{games, view};

/// More would not fit in the message that lists them.
const MOST_CHANNELS: usize = 50;

/// The allowed channels after a change.
fn channels_after(call: &Call<'_>, change: ChannelChange) -> Result<Vec<String>> {
    if !call.request.capabilities.channels {
        return Err(say!(call.words, "admin-one-channel").into());
    }
    let here = call.request.address.main_channel();
    let others: Vec<String> = call.community.channels.iter().filter(|channel| *channel != here).cloned().collect();
    match change {
        ChannelChange::All => Ok(Vec::new()),
        ChannelChange::Add if others.len() >= MOST_CHANNELS => {
            Err(say!(call.words, "admin-too-many-channels", most = MOST_CHANNELS).into())
        }
        ChannelChange::Add => Ok(others.into_iter().chain([here.to_owned()]).collect()),
        // An empty list allows every channel, which is the opposite of what was asked.
        ChannelChange::Remove if others.is_empty() => Err(say!(call.words, "admin-last-channel").into()),
        ChannelChange::Remove => Ok(others),
    }
}

fn settings_after(call: &Call<'_>, asked: &command::Admin) -> Result<CommunitySettings> {
    let cube = call.cube_choice(asked.cube.as_ref())?;
    if let Some(CubeChoice::Fixed(cube)) = cube {
        // A cube on which the usual game cannot start would make every bare challenge fail.
        let mut setup = Setup::new(games::USUAL_GAME);
        setup.cube = Some(cube);
        Game::new(&setup).map_err(|error| games::explain_setup(call.words, &error))?;
    }
    let before = &call.community;
    Ok(CommunitySettings {
        game: asked.game.or(before.game),
        cube: cube.or(before.cube),
        length: asked.length.or(before.length),
        time: asked.time.or(before.time),
        channels: asked.channels.map_or_else(|| Ok(before.channels.clone()), |change| channels_after(call, change))?,
        threads: asked.threads.or(before.threads),
        language: asked.language.or(before.language),
    })
}

pub async fn administer(call: &mut Call<'_>, asked: &command::Admin) -> Result<Vec<Post>> {
    let request = call.request;
    if !request.is_admin {
        return Err(say!(call.words, "not-admin", network = request.address.network.name()).into());
    }
    let settings = settings_after(call, asked)?;
    call.tx.save_community_settings(call.here.community, &settings).await?;
    if let Some(id) = asked.annul {
        return annul(call, id).await;
    }
    call.here.language = settings.language.unwrap_or_default();
    let words = Words::new(request.locale.unwrap_or(call.here.language));
    Ok(call.answer(view::settings::of_community(words, &settings, settings != call.community, request.capabilities)))
}

async fn annul(call: &mut Call<'_>, id: GameId) -> Result<Vec<Post>> {
    let is_ours = |contest: &Contest| contest.places().any(|place| place.community == call.here.community);
    let ours = call.tx.contest(id).await?.filter(is_ours);
    let mut contest = ours.ok_or_else(|| say!(call.words, "no-such-game", id = id))?;
    let struck_off = Stage::Over { annulled: true, rating_changes: None };
    contest.stage = match contest.phase() {
        _ if contest.is_annulled() => return Err(say!(call.words, "already-annulled", id = id).into()),
        Phase::Cancelled => return Err(say!(call.words, "game-cancelled", id = id).into()),
        Phase::Offered => {
            turn::cancel(&mut call.tx, &mut contest, call.now).await?;
            Stage::Cancelled { annulled: true }
        }
        Phase::Running => {
            turn::conclude(&mut call.tx, &mut contest, Outcome::Aborted, call.now).await.map(|()| struck_off)?
        }
        Phase::Over => results::remove(&mut call.tx, &contest).await.map(|()| struck_off)?,
    };
    call.tx.save_progress(&contest).await?;
    Ok(call.announce(&contest, |audience| Message::public(say!(audience.words, "annulled", id = id))))
}
