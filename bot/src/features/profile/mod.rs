//! `/profile`: a player's record in a community, or in a direct message their own in all.

mod history;
#[cfg(test)]
mod tests;
mod view;

use saisho_rules::GameKind;

use self::history::Tally;
use self::view::{GameRecord, Profile};
use super::daily;
use super::leaderboard::{ratings, standings};
use super::tournament::model::{Tournament, TournamentPhase};
use super::tournament::queries;
use crate::chat::Post;
use crate::command;
use crate::domain::{CommunityId, GameId, PlayerId, Season};
use crate::play::{Context, Result};
use crate::text::{Text, say};

const RECENT_GAMES: usize = 5;
const GAMES_IN_GRAPH: u32 = 100;
const RECENT_TOURNAMENTS: usize = 4;

/// The latest finished tournaments that a player entered.
async fn tournaments(
    ctx: &mut Context<'_>,
    player: PlayerId,
    community: Option<CommunityId>,
) -> Result<Vec<Tournament>> {
    let ids = queries::joined_by(&mut ctx.tx, player, TournamentPhase::Finished, community).await?;
    let viewer = ctx.public_viewer();
    let mut found = Vec::new();
    for id in ids.into_iter().take(RECENT_TOURNAMENTS) {
        found.extend(queries::load_visible(&mut ctx.tx, &viewer, id).await?);
    }
    Ok(found)
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Profile) -> Result<Vec<Post>> {
    let user = ctx.named_user(options.player.as_ref())?.unwrap_or(&ctx.request.author.user);
    let nothing_yet = say!(ctx.locale, "profile-empty", player = Text::name(user));
    let Some(mut player) = ctx.tx.find_player(&ctx.here, &user.id).await? else { return Err(nothing_yet.into()) };
    let is_own = player.id == ctx.me.id;
    if is_own {
        player.user = ctx.me.user.clone();
    }
    let community = Some(ctx.here.community).filter(|_| !(is_own && ctx.is_direct()));
    let past = history::latest(&mut ctx.tx, player.id, community).await?;
    // Levels that were beaten elsewhere are shown only if the player themselves asks.
    let levels = history::levels_beaten(&mut ctx.tx, player.id, community.filter(|_| !is_own)).await?;
    let mut records = Vec::new();
    for &kind in GameKind::ALL {
        let (tally, check_wins) = history::totals(&mut ctx.tx, player.id, community, kind).await?;
        let level = levels.iter().find(|(of, _)| *of == kind).map(|&(_, level)| level);
        if !tally.is_empty() || level.is_some() || past.iter().any(|game| game.kind == kind) {
            let rating = ratings::latest(&mut ctx.tx, community, kind, player.id).await?;
            let rating = rating.map(|(community, rating)| (community, rating.at(ctx.now)));
            records.push(GameRecord { kind, tally, check_wins, rating, level });
        }
    }
    let mut graph = None;
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = records.iter().filter_map(|record| Some((record.kind, record.rating?)));
    let rated = rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind));
    if let Some((kind, (community, _))) = rated.max_by_key(|(_, (_, rating))| rating.played_at) {
        graph = Some((kind, ratings::history(&mut ctx.tx, community, kind, player.id, GAMES_IN_GRAPH).await?));
    }
    let mut daily_streak = 0;
    if is_own || daily::queries::has_joined(&mut ctx.tx, ctx.here.community, player.id).await? {
        daily_streak = daily::queries::streak_of_player(&mut ctx.tx, player.id, ctx.now.day()).await?;
    }
    let tournaments = tournaments(ctx, player.id, community).await?;
    if records.is_empty() && tournaments.is_empty() && daily_streak == 0 {
        return Err(nothing_yet.into());
    }

    let latest: Vec<GameId> = past.iter().map(|game| game.id).collect();
    let mut recent = ctx.tx.visible_games(&ctx.public_viewer(), &latest).await?;
    recent.truncate(RECENT_GAMES);
    let recent = ctx.tx.hosted_games(recent).await?;
    let titles = standings::titles(&mut ctx.tx, player.id, community, Season::at(ctx.now)).await?;
    let against_asker = match is_own {
        true => Tally::default(),
        false => history::against(&mut ctx.tx, player.id, ctx.me.id, ctx.here.community).await?,
    };
    let profile = Profile { player, against_asker, past, recent, records, graph, titles, tournaments, daily_streak };
    Ok(ctx.answer(profile.message(ctx.public_locale(), &ctx.me)))
}
