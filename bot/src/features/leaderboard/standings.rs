//! Everyone on a leaderboard, in order. A long one is kept in memory, and only those who have played since are read again.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use moka::sync::Cache;
use saisho_rules::GameKind;
use sqlx::query_scalar;

use super::ratings::{self, replay_ratings};
use super::scores::{self, Score, Standing, Table, rank};
use crate::db::{Result, Tx};
use crate::domain::{ALL_DAYS, CommunityId, HOUR, PlayerId, Ranking, Rating, Season};
use crate::games::Descriptor;
use crate::play::Service;

/// A shorter leaderboard is read afresh in a millisecond or two.
const KEPT_FROM: usize = 500;
/// With more changes than this, reading everyone is quicker.
const MOST_CHANGES: usize = 300;

/// The rows of a leaderboard, and the last change to anybody's standing that they include.
#[derive(Clone)]
struct Kept {
    version: i64,
    rows: Arc<Vec<Standing>>,
}

/// By the path of their database, since one process can have several open.
static KEPT: LazyLock<Cache<(PathBuf, Table), Kept>> = LazyLock::new(|| Cache::builder().time_to_live(HOUR).build());

/// The ratings of a past season are not stored. They are worked out from its games, for everybody at once.
fn is_of_past_ratings(table: &Table) -> bool {
    table.by == Ranking::Rating && table.days.end != ALL_DAYS.end
}

async fn read_ratings(tx: &mut Tx, table: &Table, player: Option<PlayerId>) -> Result<HashMap<PlayerId, Rating>> {
    let mut found = match player {
        Some(player) => ratings::of(tx, table.community, table.kind, &[player]).await?,
        None => ratings::all(tx, table.community, table.kind).await?,
    };
    if is_of_past_ratings(table) {
        let mut games = ratings::games(tx, table.community, table.kind, None).await?;
        games.retain(|game| game.ended_at.day() < table.days.end);
        let replay = move || {
            let mut then = HashMap::new();
            replay_ratings(&mut then, &games);
            then.retain(|player, _| found.contains_key(player));
            then
        };
        found = tokio::task::spawn_blocking(replay).await?;
    }
    found.retain(|_, rating| rating.played_at.is_none_or(|at| at.day() >= table.days.start));
    Ok(found)
}

/// One player or all, if they have points on those days.
async fn read(tx: &mut Tx, table: &Table, player: Option<PlayerId>) -> Result<Vec<Standing>> {
    let mut rows: Vec<Standing> = if table.by == Ranking::Rating {
        let ratings = read_ratings(tx, table, player).await?.into_iter();
        ratings.map(|(player, rating)| Standing { player, score: Score::default(), rating }).collect()
    } else {
        let scores = scores::totals(tx, table.community, table.kind, &table.days, player).await?.into_iter();
        scores.map(|(player, score)| Standing { player, score, rating: Rating::default() }).collect()
    };
    rows.retain(|row| row.points(table.by) > 0);
    rows.sort_by_key(|row| row.order(table.by));
    Ok(rows)
}

async fn catch_up(tx: &mut Tx, table: &Table, Kept { version, rows: kept }: Kept) -> Result<Arc<Vec<Standing>>> {
    let changed = query_scalar! {
        "SELECT player_id FROM standing_changes WHERE id > ? AND +community_id = ? AND kind = ?",
        version, table.community, table.kind.name()
    };
    let mut changed = changed.fetch_all(tx.conn()).await?;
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
    let version = query_scalar!("SELECT coalesce(max(id), 0) FROM standing_changes").fetch_one(tx.conn()).await?;
    let key = (service.store.path().to_owned(), table.clone());
    let rows = match KEPT.get(&key) {
        Some(kept) => catch_up(tx, &table, kept).await?,
        None => Arc::new(read(tx, &table, None).await?),
    };
    let banned = tx.bans(table.community).await?;
    if rows.len() >= KEPT_FROM && tx.is_read_only() {
        KEPT.insert(key, Kept { version, rows: Arc::clone(&rows) });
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
