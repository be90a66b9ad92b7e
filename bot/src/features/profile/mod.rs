//! `/profile`.

mod view;

use std::collections::HashSet;

use saisho_rules::GameKind;
use sqlx::query;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use self::view::Profile;
use super::leaderboard::{ratings, standings};
use super::tournament::model::{Tournament, TournamentPhase};
use super::tournament::queries;
use crate::chat::Post;
use crate::command;
use crate::db::Tx;
use crate::domain::{CommunityId, GameId, PlayerId, Season, Timestamp};
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum GameResult {
    Won,
    Lost,
    Drawn,
}

/// A game on one player's record.
pub struct PastGame {
    pub id: GameId,
    pub kind: GameKind,
    pub opponent: PlayerId,
    pub result: GameResult,
    pub ended_at: Timestamp,
}

const RECENT_GAMES: usize = 5;
/// How far back they are looked for, past those that are not on show here.
const GAMES_LOOKED_AT: usize = 100;
const RECENT_TOURNAMENTS: usize = 4;

/// The games on a player's record in a community, latest first.
async fn past_games(tx: &mut Tx, player: PlayerId, community: CommunityId) -> Result<Vec<PastGame>> {
    let rows = query! {
        r#"SELECT mine.game_id, kind, theirs.player_id AS "opponent!", mine.side, outcome AS "outcome!", changed_at
           FROM seats AS mine CROSS JOIN games ON games.id = mine.game_id
           CROSS JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side <> mine.side
           WHERE mine.player_id = ? AND mine.live = 0 AND community_id = ? AND counts
           ORDER BY changed_at DESC, games.id DESC"#,
        player, community
    };
    let games = rows.fetch_all(tx.conn()).await?.into_iter().filter_map(|row| {
        let result = match row.outcome.split(' ').next() {
            Some("draw") => GameResult::Drawn,
            Some(winner) if winner == row.side => GameResult::Won,
            _ => GameResult::Lost,
        };
        let kind = GameKind::from_name(&row.kind)?;
        Some(PastGame { id: row.game_id, kind, opponent: row.opponent, result, ended_at: row.changed_at })
    });
    Ok(games.collect())
}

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
    let ids = queries::joined_by(&mut ctx.tx, player, TournamentPhase::Finished, Some(ctx.here.community)).await?;
    let viewer = ctx.public_viewer();
    let mut found = Vec::new();
    for id in ids.into_iter().take(RECENT_TOURNAMENTS) {
        found.extend(queries::load_visible(&mut ctx.tx, &viewer, id).await?);
    }
    Ok(found)
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Profile) -> Result<Vec<Post>> {
    let community = ctx.here.community;
    let user = ctx.named_user(options.player.as_ref())?.unwrap_or(&ctx.request.author.user);
    let nothing_yet = say!(ctx.locale, "profile-empty", player = Text::name(user));
    let Some(mut player) = ctx.tx.find_player(&ctx.here, &user.id).await? else { return Err(nothing_yet.into()) };
    if player.id == ctx.me.id {
        player.user = ctx.me.user.clone();
    }
    let past = past_games(&mut ctx.tx, player.id, community).await?;
    let tournaments = tournaments(ctx, player.id).await?;
    if past.is_empty() && tournaments.is_empty() {
        return Err(nothing_yet.into());
    }

    let mut ratings = Vec::new();
    for &kind in GameKind::ALL.iter().filter(|kind| past.iter().any(|game| game.kind == **kind)) {
        let rating = ratings::of(&mut ctx.tx, community, kind, &[player.id]).await?.remove(&player.id);
        ratings.push((kind, rating.map(|rating| rating.at(ctx.now))));
    }
    let latest: Vec<GameId> = past.iter().take(GAMES_LOOKED_AT).map(|game| game.id).collect();
    let mut recent = ctx.tx.visible_games(&ctx.public_viewer(), &latest).await?;
    recent.truncate(RECENT_GAMES);
    let recent = ctx.tx.hosted_games(recent).await?;
    // The graph is of the game that is asked for, or else of the last one that was rated.
    let rated = ratings.iter().filter_map(|&(kind, rating)| Some((kind, rating?.played_at)));
    let graph =
        match rated.filter(|(kind, _)| options.game.is_none_or(|asked| asked == *kind)).max_by_key(|(_, at)| *at) {
            Some((kind, _)) => Some((kind, ratings::history(&mut ctx.tx, community, kind, player.id).await?)),
            None => None,
        };
    let titles = titles(ctx, player.id, &past).await?;
    Ok(ctx.answer(
        Profile { player, past, recent, ratings, graph, titles, tournaments }.message(ctx.public_locale(), &ctx.me),
    ))
}
