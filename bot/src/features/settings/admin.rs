//! `/admin`: a community's settings. Bans and annulments are passed on to `moderation`.

use saisho_rules::{Game, Setup};

use super::admin_panel::{self, ScheduledPosts};
use crate::chat::Post;
use crate::command::{self, ChannelChange, ZoneName};
use crate::domain::{CommunitySettings, CubeChoice, HOUR, Named, Season, Zone};
use crate::features::moderation::{bans, moderate};
use crate::features::news::NewsTask;
use crate::play::{Context, Result};
use crate::text::{self, Text, fold, say};
use crate::{games, tasks};

/// More would not fit in the message that lists them.
const MOST_CHANNELS: usize = 50;

/// The allowed channels after a change.
fn channels_after(ctx: &Context<'_>, change: ChannelChange) -> Result<Vec<String>> {
    if !ctx.capabilities().channels {
        return Err(say!(ctx.locale, "admin-one-channel").into());
    }
    let here = ctx.request.origin.address.main_channel();
    let others: Vec<String> = ctx.community.channels.iter().filter(|channel| *channel != here).cloned().collect();
    match change {
        ChannelChange::All => Ok(Vec::new()),
        ChannelChange::Add if others.len() >= MOST_CHANNELS => {
            Err(say!(ctx.locale, "admin-too-many-channels", most = MOST_CHANNELS).into())
        }
        ChannelChange::Add => Ok(others.into_iter().chain([here.to_owned()]).collect()),
        // An empty list allows every channel, which is the opposite of what was asked.
        ChannelChange::Remove if others.is_empty() => Err(say!(ctx.locale, "admin-last-channel").into()),
        ChannelChange::Remove => Ok(others),
    }
}

fn zone_after(ctx: &Context<'_>, asked: Option<&ZoneName>) -> Result<Zone> {
    let Some(ZoneName(typed)) = asked else { return Ok(ctx.community.timezone.clone()) };
    match &Zone::meanings(&fold(typed))[..] {
        [] => Err(say!(ctx.locale, "unknown-zone", typed = Text::quote(typed)).into()),
        [zone] => Ok(zone.clone()),
        zones => Err(text::which_zone(ctx.locale, zones).into()),
    }
}

fn settings_after(ctx: &Context<'_>, asked: &command::Admin) -> Result<CommunitySettings> {
    let cube = ctx.cube_choice(asked.cube.as_ref())?;
    if let Some(CubeChoice::Fixed(cube)) = cube {
        // A cube on which the usual game cannot start would make every bare challenge fail.
        let mut setup = Setup::new(games::DEFAULT_GAME);
        setup.cube = Some(cube);
        Game::new(&setup).map_err(|error| games::explain_setup(ctx.locale, &error))?;
    }
    let before = &ctx.community;
    Ok(CommunitySettings {
        game: asked.game.or(before.game),
        cube: cube.or(before.cube),
        length: asked.length.or(before.length),
        time: asked.time.or(before.time),
        channels: asked.channels.map_or_else(|| Ok(before.channels.clone()), |change| channels_after(ctx, change))?,
        threads: asked.threads.or(before.threads),
        language: asked.language.or(before.language),
        timezone: zone_after(ctx, asked.timezone.as_ref())?,
        tournaments: asked.tournaments.or(before.tournaments),
        news: asked.news.map_or(before.news, |is_here| is_here.then_some(ctx.here.id)),
        puzzle: asked.puzzle.unwrap_or(before.puzzle),
    })
}

/// Schedules the next posts of the season's champions and of the daily puzzle, and returns where they go.
async fn schedule_posts(
    ctx: &mut Context<'_>,
    asked: &command::Admin,
    settings: &CommunitySettings,
) -> Result<ScheduledPosts> {
    let Context { ref mut tx, ref here, now, .. } = *ctx;
    let news = if let Some(place) = settings.news { tx.place(place).await? } else { None };
    match (asked.news, &news) {
        (Some(_), Some(news)) => tasks::schedule(tx, news, &NewsTask::Champions, Some(Season::at(now).end())).await?,
        (Some(_), None) => tasks::cancel(tx, here, &NewsTask::Champions).await?,
        (None, _) => {}
    }
    let next_puzzle = settings.puzzle.next_after(now, &settings.timezone);
    let mut puzzle =
        if let Some(place) = tasks::find(tx, here, &NewsTask::Puzzle).await? { tx.place(place).await? } else { None };
    let is_set_now = asked.puzzle.is_some() || asked.news == Some(true);
    if next_puzzle.is_none() {
        tasks::cancel(tx, here, &NewsTask::Puzzle).await?;
    } else if is_set_now {
        // During the chosen hour, today's puzzle is posted at once.
        let is_its_hour = settings.puzzle.next_after(now - HOUR, &settings.timezone) != next_puzzle;
        let place = puzzle.insert(news.as_ref().unwrap_or(here).clone());
        tasks::schedule(tx, place, &NewsTask::Puzzle, next_puzzle.filter(|_| !is_its_hour)).await?;
    } else if let Some(place) = puzzle.as_ref().filter(|_| asked.timezone.is_some()) {
        tasks::schedule(tx, place, &NewsTask::Puzzle, next_puzzle).await?;
    }
    Ok(ScheduledPosts { news, puzzle: puzzle.zip(next_puzzle) })
}

pub async fn administer(ctx: &mut Context<'_>, asked: &command::Admin) -> Result<Vec<Post>> {
    if !ctx.request.author.is_admin {
        return Err(say!(ctx.locale, "not-admin", network = ctx.request.network().name()).into());
    }
    let settings = settings_after(ctx, asked)?;
    ctx.tx.save_community_settings(ctx.here.community, &settings).await?;
    let scheduled = schedule_posts(ctx, asked, &settings).await?;
    if let Some(posts) = moderate(ctx, asked).await? {
        return Ok(posts);
    }
    let bans = bans::list(ctx).await?;
    ctx.here.language = settings.language.unwrap_or_default();
    ctx.here.zone = settings.timezone.clone();
    Ok(ctx.answer(admin_panel::message(ctx, &settings, &scheduled, bans)))
}
