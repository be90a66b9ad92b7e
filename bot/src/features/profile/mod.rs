//! `/profile`: a player's record in a community, or in a direct message their own in all.

mod history;
#[cfg(test)]
mod tests;
mod view;

use saisho_rules::GameKind;

use self::history::PastGame;
use self::view::{GameRecord, Profile};
use super::daily;
use super::leaderboard::{ratings, standings};
use super::tournament::model::{Tournament, TournamentPhase};
use super::tournament::queries;
use crate::chat::Post;
use crate::command;
use crate::domain::{CommunityId, GameId, PlayerId, Rating, Season};
use crate::play::{Context, Result};
use crate::text::{Text, say};

const RECENT_GAMES: usize = 5;
/// How many past games are searched for recent ones that can be seen here.
const GAMES_LOOKED_AT: usize = 100;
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

/// Each community rates for itself, so this is the rating where the latest of these games that has one was played.
async fn rating(
    ctx: &mut Context<'_>,
    player: PlayerId,
    kind: GameKind,
    games: &[PastGame],
) -> Result<Option<(CommunityId, Rating)>> {
    let mut looked_at = Vec::new();
    for &PastGame { community, .. } in games.iter().filter(|game| game.kind == kind && game.counts) {
        if !looked_at.contains(&community) {
            if let Some(rating) = ratings::of(&mut ctx.tx, community, kind, &[player]).await?.remove(&player) {
                return Ok(Some((community, rating.at(ctx.now))));
            }
            looked_at.push(community);
        }
    }
    Ok(None)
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
    let is_here = |game: &PastGame| {
        community.is_none_or(|community| game.community == community && (game.counts || game.opponent.is_none()))
    };
    let (past, mut elsewhere): (Vec<_>, Vec<_>) =
        history::of(&mut ctx.tx, player.id).await?.into_iter().partition(is_here);
    // Levels that were beaten elsewhere are shown only if the player themselves asks.
    elsewhere.retain(|game| is_own && game.level_beaten.is_some());

    let mut records = Vec::new();
    let mut graph = None;
    for &kind in GameKind::ALL {
        let of_kind = || past.iter().chain(&elsewhere).filter(|game| game.kind == kind);
        if of_kind().next().is_some() {
            let rating = rating(ctx, player.id, kind, &past).await?;
            let level = of_kind().filter_map(|game| game.level_beaten).max();
            records.push(GameRecord { kind, rating, level });
        }
    }
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = records.iter().filter_map(|record| Some((record.kind, record.rating?)));
    let rated = rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind));
    if let Some((kind, (community, _))) = rated.max_by_key(|(_, (_, rating))| rating.played_at) {
        graph = Some((kind, ratings::history(&mut ctx.tx, community, kind, player.id).await?));
    }
    let mut daily_streak = 0;
    if is_own || daily::queries::has_joined(&mut ctx.tx, ctx.here.community, player.id).await? {
        daily_streak = daily::queries::streak_of_player(&mut ctx.tx, player.id, ctx.now.day()).await?;
    }
    let tournaments = tournaments(ctx, player.id, community).await?;
    if records.is_empty() && tournaments.is_empty() && daily_streak == 0 {
        return Err(nothing_yet.into());
    }

    let latest: Vec<GameId> = past.iter().take(GAMES_LOOKED_AT).map(|game| game.id).collect();
    let mut recent = ctx.tx.visible_games(&ctx.public_viewer(), &latest).await?;
    recent.truncate(RECENT_GAMES);
    let recent = ctx.tx.hosted_games(recent).await?;
    let titles = standings::titles(&mut ctx.tx, player.id, community, Season::at(ctx.now)).await?;
    let profile = Profile { player, past, recent, records, graph, titles, tournaments, daily_streak };
    Ok(ctx.answer(profile.message(ctx.public_locale(), &ctx.me)))
}
