//! `/admin`: a community's settings, and the way in to bans and annulments.

use saisho_rules::{Game, Setup};

use super::{annulment, bans};
use crate::chat::Post;
use crate::command::{self, ChannelChange};
use crate::domain::{CommunitySettings, CubeChoice, DAY, Duty, HOUR, Named, Season};
use crate::service::context::{Context, Result};
use crate::text::{Locale, say};
use crate::view::settings::Bulletins;
use crate::{games, view};

/// More would not fit in the message that lists them.
const MOST_CHANNELS: usize = 50;

/// The allowed channels after a change.
fn channels_after(ctx: &Context<'_>, change: ChannelChange) -> Result<Vec<String>> {
    if !ctx.request.capabilities.channels {
        return Err(say!(ctx.locale, "admin-one-channel").into());
    }
    let here = ctx.request.address.main_channel();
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

fn settings_after(ctx: &Context<'_>, asked: &command::Admin) -> Result<CommunitySettings> {
    let cube = ctx.cube_choice(asked.cube.as_ref())?;
    if let Some(CubeChoice::Fixed(cube)) = cube {
        // A cube on which the usual game cannot start would make every bare challenge fail.
        let mut setup = Setup::new(games::USUAL_GAME);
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
        tournaments: asked.tournaments.or(before.tournaments),
        news: asked.news.map_or(before.news, |is_here| is_here.then_some(ctx.here.id)),
        puzzle: asked.puzzle.unwrap_or(before.puzzle),
    })
}

/// Sets the next posts of the season's champions and of the puzzle, and returns what to say of where they go.
async fn schedule_posts(
    ctx: &mut Context<'_>,
    asked: &command::Admin,
    settings: &CommunitySettings,
) -> Result<Bulletins> {
    let (tx, here, now) = (&mut ctx.tx, &ctx.here, ctx.now);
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

pub async fn administer(ctx: &mut Context<'_>, asked: &command::Admin) -> Result<Vec<Post>> {
    let request = ctx.request;
    if !request.is_admin {
        return Err(say!(ctx.locale, "not-admin", network = request.address.network.name()).into());
    }
    let settings = settings_after(ctx, asked)?;
    ctx.tx.save_community_settings(ctx.here.community, &settings).await?;
    let bulletins = schedule_posts(ctx, asked, &settings).await?;
    if let Some(posts) = moderate(ctx, asked).await? {
        return Ok(posts);
    }
    let bans = bans::list(ctx).await?;
    ctx.here.language = settings.language.unwrap_or_default();
    let locale = Locale::new(request.locale.unwrap_or(ctx.here.language));
    Ok(ctx.answer(view::settings::of_community(
        locale,
        &settings,
        settings != ctx.community,
        request.capabilities,
        &bulletins,
        bans,
    )))
}

/// Does what the command asks about a game or a player, if it asks anything.
async fn moderate(ctx: &mut Context<'_>, asked: &command::Admin) -> Result<Option<Vec<Post>>> {
    let by_number = [asked.annul.is_some(), asked.restore.is_some(), asked.annul_member.is_some()];
    if asked.players().count() + by_number.into_iter().filter(|&given| given).count() > 1 {
        return Err(say!(ctx.locale, "admin-one-thing").into());
    }
    let (locale, is_confirmed) = (ctx.locale, asked.confirm == Some(true));
    let posts = if let Some(id) = asked.annul {
        annulment::annul(ctx, id, is_confirmed).await
    } else if let Some(id) = asked.restore {
        annulment::restore(ctx, id).await
    } else if let Some(id) = asked.annul_member {
        let player = ctx.tx.find_member(ctx.here.community, id).await?;
        let nothing = || say!(locale, "annul-player-none", player = say!(locale, "former-player"));
        annulment::annul_all_of(ctx, &player.ok_or_else(nothing)?, is_confirmed).await
    } else if let Some(user) = ctx.named_user(asked.ban.as_ref())? {
        bans::ban(ctx, user).await
    } else if let Some(user) = ctx.named_user(asked.unban.as_ref())? {
        bans::unban(ctx, user).await
    } else if let Some(user) = ctx.named_user(asked.annul_player.as_ref())? {
        // One who is new here has no games, and is not kept, since that refusal undoes this.
        let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
        annulment::annul_all_of(ctx, &player, is_confirmed).await
    } else if let Some(user) = ctx.named_user(asked.restore_player.as_ref())? {
        let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
        annulment::restore_all_of(ctx, &player).await
    } else {
        return Ok(None);
    };
    posts.map(Some)
}
