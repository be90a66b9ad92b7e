//! `/admin`: a community's settings, and the way in to bans and annulments.

use saisho_rules::{Game, Setup};

use super::{annulment, bans};
use crate::chat::Post;
use crate::command::{self, ChannelChange};
use crate::domain::{CommunitySettings, CubeChoice, DAY, Duty, HOUR, Named, Season};
use crate::service::call::{Call, Result};
use crate::text::{Words, say};
use crate::view::settings::Bulletins;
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
        tournaments: asked.tournaments.or(before.tournaments),
        news: asked.news.map_or(before.news, |is_here| is_here.then_some(call.here.id)),
        puzzle: asked.puzzle.unwrap_or(before.puzzle),
    })
}

/// Sets the next posts of the season's champions and of the puzzle, and returns what to say of where they go.
async fn schedule_posts(
    call: &mut Call<'_>,
    asked: &command::Admin,
    settings: &CommunitySettings,
) -> Result<Bulletins> {
    let (tx, here, now) = (&mut call.tx, &call.here, call.now);
    let news = if let Some(place) = settings.news { tx.place(place).await? } else { None };
    match (asked.news, &news) {
        (Some(_), Some(news)) => tx.schedule(news, Duty::PostChampions, Some(Season::at(now).end())).await?,
        (Some(_), None) => tx.unschedule(here, Duty::PostChampions).await?,
        (None, _) => {}
    }
    let next_puzzle = settings.puzzle.next_after(now);
    match next_puzzle {
        None => tx.unschedule(here, Duty::PostPuzzle).await?,
        Some(next) if asked.puzzle.is_some() || asked.news == Some(true) => {
            // Within its hour, today's is posted at once.
            let is_its_hour = now.since(next - DAY) < HOUR;
            tx.schedule(news.as_ref().unwrap_or(here), Duty::PostPuzzle, Some(next).filter(|_| !is_its_hour)).await?;
        }
        Some(_) => {}
    }
    let puzzle =
        if let Some(place) = tx.scheduled_in(here, Duty::PostPuzzle).await? { tx.place(place).await? } else { None };
    Ok(Bulletins { news, puzzle: puzzle.zip(next_puzzle) })
}

pub async fn administer(call: &mut Call<'_>, asked: &command::Admin) -> Result<Vec<Post>> {
    let request = call.request;
    if !request.is_admin {
        return Err(say!(call.words, "not-admin", network = request.address.network.name()).into());
    }
    let settings = settings_after(call, asked)?;
    call.tx.save_community_settings(call.here.community, &settings).await?;
    let bulletins = schedule_posts(call, asked, &settings).await?;
    if let Some(posts) = moderate(call, asked).await? {
        return Ok(posts);
    }
    let bans = bans::list(call).await?;
    call.here.language = settings.language.unwrap_or_default();
    let words = Words::new(request.locale.unwrap_or(call.here.language));
    Ok(call.answer(view::settings::of_community(
        words,
        &settings,
        settings != call.community,
        request.capabilities,
        &bulletins,
        bans,
    )))
}

/// Does what the command asks about a game or a player, if it asks anything.
async fn moderate(call: &mut Call<'_>, asked: &command::Admin) -> Result<Option<Vec<Post>>> {
    let by_number = [asked.annul.is_some(), asked.restore.is_some(), asked.annul_member.is_some()];
    if asked.players().count() + by_number.into_iter().filter(|&given| given).count() > 1 {
        return Err(say!(call.words, "admin-one-thing").into());
    }
    let (words, is_confirmed) = (call.words, asked.confirm == Some(true));
    let posts = if let Some(id) = asked.annul {
        annulment::annul(call, id, is_confirmed).await
    } else if let Some(id) = asked.restore {
        annulment::restore(call, id).await
    } else if let Some(id) = asked.annul_member {
        let player = call.tx.find_member(call.here.community, id).await?;
        let nothing = || say!(words, "annul-player-none", player = say!(words, "former-player"));
        annulment::annul_all_of(call, &player.ok_or_else(nothing)?, is_confirmed).await
    } else if let Some(user) = call.named_user(asked.ban.as_ref())? {
        bans::ban(call, user).await
    } else if let Some(user) = call.named_user(asked.unban.as_ref())? {
        bans::unban(call, user).await
    } else if let Some(user) = call.named_user(asked.annul_player.as_ref())? {
        // One who is new here has no games, and is not kept, since that refusal undoes this.
        let player = call.tx.find_or_add_player(&call.here, user).await?;
        annulment::annul_all_of(call, &player, is_confirmed).await
    } else if let Some(user) = call.named_user(asked.restore_player.as_ref())? {
        let player = call.tx.find_or_add_player(&call.here, user).await?;
        annulment::restore_all_of(call, &player).await
    } else {
        return Ok(None);
    };
    posts.map(Some)
}
