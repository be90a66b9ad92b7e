//! Everyone on a leaderboard, in order. A long one is kept in memory, and only those who have played since are read again.

use std::collections::HashMap;
use std::sync::Arc;

use saisho_rules::GameKind;

use crate::domain::{
    ALL_DAYS, CommunityId, PlayerId, Ranking, Rating, Score, Season, Standing, Table, rank, replay_ratings,
};
use crate::games::Descriptor;
use crate::service::Service;
use crate::store::{Result, Tx};

/// A shorter leaderboard is read afresh in a millisecond or two.
const KEPT_FROM: usize = 500;
/// With more changes than this, reading everyone is quicker.
const MOST_CHANGES: usize = 300;

/// Such ratings are worked out from the games, and not for one player alone.
fn is_of_past_ratings(table: &Table) -> bool {
    table.by == Ranking::Rating && table.days.end != ALL_DAYS.end
}

async fn ratings(tx: &mut Tx, table: &Table, player: Option<PlayerId>) -> Result<Vec<(PlayerId, Rating)>> {
    let mut ratings = tx.ratings(table.community, table.kind, player).await?;
    if is_of_past_ratings(table) {
        let mut games = tx.rated_games(table.community, table.kind, None).await?;
        games.retain(|game| game.ended_at.day() < table.days.end);
        let replay = move || {
            let mut then = HashMap::new();
            replay_ratings(&mut then, &games);
            then
        };
        let then = tokio::task::spawn_blocking(replay).await.unwrap_or_default();
        ratings = ratings.into_iter().filter_map(|(player, _)| Some((player, *then.get(&player)?))).collect();
    }
    ratings.retain(|(_, rating)| rating.played_at.is_none_or(|at| at.day() >= table.days.start));
    Ok(ratings)
}

/// One player or all, if they have points on those days.
async fn read(tx: &mut Tx, table: &Table, player: Option<PlayerId>) -> Result<Vec<Standing>> {
    let mut rows: Vec<Standing> = if table.by == Ranking::Rating {
        let ratings = ratings(tx, table, player).await?.into_iter();
        ratings.map(|(player, rating)| Standing { player, score: Score::default(), rating }).collect()
    } else {
        let scores = tx.scores(table.community, table.kind, &table.days, player).await?.into_iter();
        scores.map(|(player, score)| Standing { player, score, rating: Rating::default() }).collect()
    };
    rows.retain(|row| row.points(table.by) > 0);
    rows.sort_by_key(|row| row.order(table.by));
    Ok(rows)
}

async fn catch_up(
    tx: &mut Tx,
    table: &Table,
    (version, kept): (i64, Arc<Vec<Standing>>),
) -> Result<Arc<Vec<Standing>>> {
    let mut changed = tx.standings_changed_since(version, table.community, table.kind).await?;
    if changed.is_empty() {
        return Ok(kept);
    } else if changed.len() > MOST_CHANGES || is_of_past_ratings(table) {
        return read(tx, table, None).await.map(Arc::new);
    }
    changed.sort();
    let mut rows: Vec<Standing> =
        kept.iter().filter(|row| changed.binary_search(&row.player).is_err()).copied().collect();
    for player in changed {
        rows.extend(read(tx, table, Some(player)).await?);
    }
    // It is nearly in order already, which this sort makes use of.
    rows.sort_by_key(|row| row.order(table.by));
    Ok(Arc::new(rows))
}

/// A whole leaderboard, best first. Banned players are left off it. A rating is as it stood after its last game.
pub async fn ranked(service: &Service, tx: &mut Tx, table: Table) -> Result<Vec<(usize, Standing)>> {
    let by = table.by;
    let version = tx.standings_version().await?;
    let rows = match service.standings.get(&table) {
        Some(kept) => catch_up(tx, &table, kept).await?,
        None => Arc::new(read(tx, &table, None).await?),
    };
    let banned = tx.bans(table.community).await?;
    if rows.len() >= KEPT_FROM && tx.reads_only() {
        service.standings.insert(table, (version, Arc::clone(&rows)));
    }
    Ok(rank(rows.iter().copied().filter(|row| !banned.contains(&Some(row.player))), by))
}

/// Who has the most of what decides a season in one game: one player, several that are level, or none.
pub async fn season_leaders(
    service: &Service,
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    season: Season,
) -> Result<Vec<Standing>> {
    let table = Table { community, kind, by: Descriptor::of(kind).main_ranking(), days: season.days() };
    Ok(ranked(service, tx, table)
        .await?
        .into_iter()
        .take_while(|(rank, _)| *rank == 1)
        .map(|(_, leader)| leader)
        .collect())
}
