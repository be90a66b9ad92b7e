//! Ranks everyone on a leaderboard. A long one is cached, and only the rows that have changed are read again.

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

/// A shorter leaderboard is not cached, since it is read in a millisecond or two.
const FEWEST_ROWS_CACHED: usize = 500;
/// With more changes than this, reading everyone is quicker.
const MOST_CHANGES: usize = 300;

/// The rows of a leaderboard, and the id of the last row of `standing_changes` that they include.
#[derive(Clone)]
struct Cached {
    version: i64,
    rows: Arc<Vec<Standing>>,
}

/// The key includes the database's path, since one process can have several open.
static CACHE: LazyLock<Cache<(PathBuf, Table), Cached>> = LazyLock::new(|| Cache::builder().time_to_live(HOUR).build());

/// The ratings of a past season are not stored. They are worked out from its games, for everybody at once.
fn ranks_past_ratings(table: &Table) -> bool {
    table.by == Ranking::Rating && table.days.end != ALL_DAYS.end
}

async fn read_ratings(tx: &mut Tx, table: &Table, player: Option<PlayerId>) -> Result<HashMap<PlayerId, Rating>> {
    let mut found = match player {
        Some(player) => ratings::of(tx, table.community, table.kind, &[player]).await?,
        None => ratings::all(tx, table.community, table.kind).await?,
    };
    if ranks_past_ratings(table) {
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

/// The sorted rows of one player, or with `None` of all. Players with no points are left out.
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

async fn catch_up(tx: &mut Tx, table: &Table, Cached { version, rows: cached }: Cached) -> Result<Arc<Vec<Standing>>> {
    let changed = query_scalar! {
        "SELECT player_id FROM standing_changes WHERE id > ? AND +community_id = ? AND kind = ?",
        version, table.community, table.kind.name()
    };
    let mut changed = changed.fetch_all(tx.conn()).await?;
    if changed.is_empty() {
        return Ok(cached);
    } else if changed.len() > MOST_CHANGES || ranks_past_ratings(table) {
        return read(tx, table, None).await.map(Arc::new);
    }
    changed.sort();
    let mut rows: Vec<Standing> =
        cached.iter().filter(|row| changed.binary_search(&row.player).is_err()).copied().collect();
    for player in changed {
        rows.extend(read(tx, table, Some(player)).await?);
    }
    // The rows are nearly in order already, which makes a stable sort fast.
    rows.sort_by_key(|row| row.order(table.by));
    Ok(Arc::new(rows))
}

/// A whole leaderboard, best first. Banned players are left off it. A rating is as it stood after its last game.
pub async fn ranked(service: &Service, tx: &mut Tx, table: Table) -> Result<Vec<(usize, Standing)>> {
    let version = query_scalar!("SELECT coalesce(max(id), 0) FROM standing_changes").fetch_one(tx.conn()).await?;
    let key = (service.store.path().to_owned(), table.clone());
    let rows = match CACHE.get(&key) {
        Some(cached) => catch_up(tx, &table, cached).await?,
        None => Arc::new(read(tx, &table, None).await?),
    };
    let banned = tx.bans(table.community).await?;
    if rows.len() >= FEWEST_ROWS_CACHED && tx.is_read_only() {
        CACHE.insert(key, Cached { version, rows: Arc::clone(&rows) });
    }
    Ok(rank(rows.iter().copied().filter(|row| !banned.contains(&Some(row.player))), table.by))
}

/// The players ranked first in a season by the game's main ranking: one, several who are tied, or none.
pub async fn season_leaders(
    service: &Service,
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    season: Season,
) -> Result<Vec<Standing>> {
    let table = Table { community, kind, by: Descriptor::of(kind).main_ranking(), days: season.days() };
    let leaders = ranked(service, tx, table).await?.into_iter().take_while(|(rank, _)| *rank == 1);
    Ok(leaders.map(|(_, leader)| leader).collect())
}
