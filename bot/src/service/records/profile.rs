//! `/profile`.

use std::collections::HashSet;

use saisho_rules::GameKind;

use super::standings;
use crate::chat::Post;
use crate::command;
use crate::domain::{GameResult, PastGame, PlayerId, Season, Tournament, TournamentPhase};
use crate::service::context::{Context, Result};
use crate::text::{Text, say};
use crate::view::profile::Profile;

const RECENT_GAMES: usize = 5;
/// How far back they are looked for, past those that are not on show here.
const GAMES_LOOKED_AT: usize = 100;
const RECENT_TOURNAMENTS: usize = 4;

/// The finished seasons that a player won, latest first. They are worked out afresh, so they follow annulments.
async fn titles(ctx: &mut Context<'_>, player: PlayerId, past: &[PastGame]) -> Result<Vec<(GameKind, Season)>> {
    let (mut looked_at, mut titles) = (HashSet::new(), Vec::new());
    for game in past.iter().filter(|game| game.result == GameResult::Won) {
        let (kind, season) = (game.kind, Season::at(game.ended_at));
        if season < Season::at(ctx.now) && looked_at.insert((kind, season)) {
            let leaders = standings::season_leaders(ctx.service, &mut ctx.tx, ctx.here.community, kind, season).await?;
            let has_won = leaders.iter().any(|leader| leader.player == player);
            titles.extend(has_won.then_some((kind, season)));
        }
    }
    Ok(titles)
}

/// The latest tournaments here that a player has been in to the end.
async fn tournaments(ctx: &mut Context<'_>, player: PlayerId) -> Result<Vec<Tournament>> {
    let (mut ids, mut found) = (ctx.tx.tournaments_of(player, TournamentPhase::Finished).await?, Vec::new());
    ids.retain(|(_, community)| *community == ctx.here.community);
    for (id, _) in ids.into_iter().take(RECENT_TOURNAMENTS) {
        found.extend(ctx.tx.visible_tournament(&ctx.public_viewer(), id).await?);
    }
    Ok(found)
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Profile) -> Result<Vec<Post>> {
    let community = ctx.here.community;
    let user = ctx.named_user(options.player.as_ref())?.unwrap_or(&ctx.request.user);
    let nothing_yet = say!(ctx.locale, "profile-empty", player = Text::quote(&user.name));
    let Some(mut player) = ctx.tx.find_player(&ctx.here, &user.id).await? else { return Err(nothing_yet.into()) };
    if player.id == ctx.me.id {
        player.user = ctx.me.user.clone();
    }
    let past = ctx.tx.past_games(player.id, community).await?;
    let tournaments = tournaments(ctx, player.id).await?;
    if past.is_empty() && tournaments.is_empty() {
        return Err(nothing_yet.into());
    }

    let mut ratings = Vec::new();
    for &kind in GameKind::ALL.iter().filter(|kind| past.iter().any(|game| game.kind == **kind)) {
        ratings.push((kind, ctx.tx.rating(community, kind, player.id).await?.map(|rating| rating.at(ctx.now))));
    }
    let latest: Vec<i64> = past.iter().take(GAMES_LOOKED_AT).map(|game| game.id.0).collect();
    let mut recent = ctx.tx.visible_games(&ctx.public_viewer(), &latest).await?;
    recent.truncate(RECENT_GAMES);
    let recent = ctx.tx.hosted_games(recent).await?;
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = ratings.iter().filter_map(|&(kind, rating)| Some((kind, rating?.played_at)));
    let graph =
        match rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind)).max_by_key(|(_, at)| *at) {
            Some((kind, _)) => Some((kind, ctx.tx.rating_history(community, kind, player.id).await?)),
            None => None,
        };
    let titles = titles(ctx, player.id, &past).await?;
    Ok(ctx.answer(
        Profile { player, past, recent, ratings, graph, titles, tournaments }.message(ctx.public_locale(), &ctx.me),
    ))
}
