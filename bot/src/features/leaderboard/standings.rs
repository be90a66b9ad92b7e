//! Ranks everyone on a leaderboard, and finds each season's leaders.
//!
//! The long queries return each column as one JSON array, since handing over a row costs more than reading it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saisho_rules::GameKind;
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};

use crate::db::{Result, Tx};
use crate::domain::{ALL_DAYS, CommunityId, Named, PlayerId, Ranking, Season, Timestamp};

/// Identifies one leaderboard.
#[derive(Clone)]
pub struct Table {
    pub community: CommunityId,
    pub kind: GameKind,
    pub by: Ranking,
    pub days: Range<i64>,
}

impl Table {
    /// Whether it ranks the ratings at the end of a past season, rather than the present ones.
    pub fn has_past_ratings(&self) -> bool {
        self.by == Ranking::Rating && self.days.end != ALL_DAYS.end
    }
}

/// One player's figures on a leaderboard.
#[derive(Clone, Copy)]
pub struct Standing {
    pub player: PlayerId,
    /// What the leaderboard counts, or their rating.
    pub points: i64,
    /// Of two players with equal points, the one with fewer games is listed first.
    games: i64,
    /// Whether `points` is a past rating that was provisional.
    pub was_provisional: bool,
}

impl Standing {
    fn new(player: PlayerId, points: i64) -> Self {
        Self { player, points, games: 0, was_provisional: false }
    }
}

struct Columns {
    players: Json<Vec<PlayerId>>,
    points: Json<Vec<i64>>,
    games: Json<Vec<i64>>,
}

impl Columns {
    fn rows(self) -> impl Iterator<Item = Standing> {
        let rows = self.players.0.into_iter().zip(self.points.0).zip(self.games.0);
        rows.map(|((player, points), games)| Standing { games, ..Standing::new(player, points) })
    }
}

async fn all_time_scores(tx: &mut Tx, table: &Table) -> Result<Vec<Standing>> {
    let columns = query_as! {
        Columns,
        r#"SELECT json_group_array(player_id) AS "players!: _", json_group_array(games) AS "games!: _",
               json_group_array(CASE ? WHEN 'wins' THEN wins WHEN 'check-wins' THEN check_wins
                                       WHEN 'mates' THEN mates ELSE checks END) AS "points!: _"
           FROM scores WHERE community_id = ? AND kind = ?"#,
        table.by.name(), table.community, table.kind.name()
    };
    Ok(columns.fetch_one(tx.conn()).await?.rows().collect())
}

async fn scores_in_period(tx: &mut Tx, table: &Table) -> Result<HashMap<PlayerId, Standing>> {
    let columns = query_as! {
        Columns,
        r#"SELECT json_group_array(player_id) AS "players!: _", json_group_array(games) AS "games!: _",
               json_group_array(CASE ? WHEN 'wins' THEN wins WHEN 'check-wins' THEN check_wins
                                       WHEN 'mates' THEN mates ELSE checks END) AS "points!: _"
           FROM day_scores WHERE community_id = ? AND kind = ? AND day >= ? AND day < ?"#,
        table.by.name(), table.community, table.kind.name(), table.days.start, table.days.end
    };
    let mut totals = HashMap::new();
    for day in columns.fetch_one(tx.conn()).await?.rows() {
        let total = totals.entry(day.player).or_insert(Standing { points: 0, games: 0, ..day });
        total.points += day.points;
        total.games += day.games;
    }
    Ok(totals)
}

/// The present rating of everyone who has played a rated game since the table's first day.
async fn present_ratings(tx: &mut Tx, table: &Table) -> Result<Vec<Standing>> {
    let columns = query! {
        r#"SELECT json_group_array(player_id) AS "players!: Json<Vec<PlayerId>>",
               json_group_array(CAST(rating + 0.5 AS INTEGER)) AS "ratings!: Json<Vec<i64>>"
           FROM ratings WHERE community_id = ? AND kind = ? AND played_at >= ?"#,
        table.community, table.kind.name(), Timestamp::start_of(table.days.start)
    };
    let columns = columns.fetch_one(tx.conn()).await?;
    Ok(columns
        .players
        .0
        .into_iter()
        .zip(columns.ratings.0)
        .map(|(player, rating)| Standing::new(player, rating))
        .collect())
}

/// Each player's rating after their last rated game in the table's days.
async fn past_ratings(tx: &mut Tx, table: &Table) -> Result<Vec<Standing>> {
    // A provisional rating is read as a negative number, which saves two columns.
    let games = query! {
        r#"SELECT json_group_array(black) AS "black!: Json<Vec<PlayerId>>",
               json_group_array(white) AS "white!: Json<Vec<PlayerId>>",
               json_group_array(max(black_rating, 0) * iif(is_black_provisional, -1, 1)) AS "black_ratings!: Json<Vec<i64>>",
               json_group_array(max(white_rating, 0) * iif(is_white_provisional, -1, 1)) AS "white_ratings!: Json<Vec<i64>>"
           FROM (SELECT * FROM rated_games WHERE community_id = ? AND kind = ? AND ended_at >= ? AND ended_at < ?
                 ORDER BY ended_at, id)"#,
        table.community, table.kind.name(), Timestamp::start_of(table.days.start), Timestamp::start_of(table.days.end)
    };
    let games = games.fetch_one(tx.conn()).await?;
    let as_black = games.black.0.into_iter().zip(games.black_ratings.0);
    let as_white = games.white.0.into_iter().zip(games.white_ratings.0);
    let mut last: HashMap<PlayerId, i64> = as_black.zip(as_white).flat_map(<[_; 2]>::from).collect();
    // A forgotten player's games remain.
    let forgotten = query_scalar! {
        r#"SELECT id AS "id!" FROM players
           WHERE network = (SELECT network FROM communities WHERE id = ?) AND external_id IS NULL"#,
        table.community
    };
    for player in forgotten.fetch_all(tx.conn()).await? {
        last.remove(&player);
    }
    Ok(last
        .into_iter()
        .map(|(player, rating)| Standing { was_provisional: rating < 0, ..Standing::new(player, rating.abs()) })
        .collect())
}

/// A whole leaderboard.
pub struct Ranked {
    /// Best first. Banned players, and those with no points, are left out.
    pub rows: Vec<Standing>,
}

impl Ranked {
    pub async fn read(tx: &mut Tx, table: &Table) -> Result<Self> {
        let mut rows = match table.by {
            Ranking::Rating if table.has_past_ratings() => past_ratings(tx, table).await?,
            Ranking::Rating => present_ratings(tx, table).await?,
            _ if table.days == ALL_DAYS => all_time_scores(tx, table).await?,
            _ => scores_in_period(tx, table).await?.into_values().collect(),
        };
        let banned: HashSet<PlayerId> = tx.bans(table.community).await?.into_iter().flatten().collect();
        rows.retain(|row| row.points > 0 && !banned.contains(&row.player));
        rows.sort_unstable_by_key(|row| (Reverse(row.points), row.games, row.player));
        Ok(Self { rows })
    }

    /// Counted from 1. Equal points share a place.
    pub fn place_of(&self, standing: &Standing) -> usize {
        1 + self.rows.partition_point(|row| row.points > standing.points)
    }

    pub fn find(&self, player: PlayerId) -> Option<&Standing> {
        self.rows.iter().find(|row| row.player == player)
    }

    /// The same leaderboard of scores as it stood before `day`.
    pub async fn before(&self, tx: &mut Tx, table: &Table, day: i64) -> Result<Self> {
        let since =
            scores_in_period(tx, &Table { days: day.max(table.days.start)..table.days.end, ..table.clone() }).await?;
        let then =
            |row: &Standing| Standing { points: row.points - since.get(&row.player).map_or(0, |it| it.points), ..*row };
        let mut rows: Vec<Standing> = self.rows.iter().map(then).filter(|row| row.points > 0).collect();
        rows.sort_unstable_by_key(|row| Reverse(row.points));
        Ok(Self { rows })
    }
}

/// The players ranked first in a season by the game's main ranking: one, several who are tied, or none.
pub async fn season_leaders(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    season: Season,
) -> Result<Vec<Standing>> {
    let leaders = query! {
        r#"WITH allowed AS NOT MATERIALIZED (
               SELECT player_id, points FROM season_points WHERE (community_id, kind, season) = (?1, ?2, ?3) AND points > 0
                   AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = ?1 AND bans.player_id = season_points.player_id))
           SELECT player_id AS "player!: PlayerId", points AS "points!: i64" FROM allowed
           WHERE points = (SELECT points FROM allowed ORDER BY points DESC LIMIT 1) ORDER BY player_id"#,
        community, kind.name(), season.to_string()
    };
    Ok(leaders.map(|row| Standing::new(row.player, row.points)).fetch_all(tx.conn()).await?)
}

/// The seasons before `this` that a player won, in one community or with `None` in any, latest first.
pub async fn titles(
    tx: &mut Tx,
    player: PlayerId,
    community: Option<CommunityId>,
    this: Season,
) -> Result<Vec<(GameKind, Season)>> {
    let won = query! {
        r#"SELECT own.kind AS "kind!", own.season AS "season!"
           FROM scores INDEXED BY scores_by_player CROSS JOIN season_points AS own USING (community_id, kind, player_id)
           WHERE scores.player_id = ?1 AND own.community_id = coalesce(?2, own.community_id) AND own.season < ?3
               AND own.points > 0
               AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = own.community_id AND bans.player_id = ?1)
               AND NOT EXISTS (
                   SELECT 1 FROM season_points AS other
                   WHERE (other.community_id, other.kind, other.season) = (own.community_id, own.kind, own.season)
                       AND other.points > own.points AND NOT EXISTS (
                           SELECT 1 FROM bans WHERE community_id = own.community_id AND bans.player_id = other.player_id))
           ORDER BY own.season DESC"#,
        player, community, this.to_string()
    };
    let won = won.fetch_all(tx.conn()).await?;
    Ok(won.iter().filter_map(|row| GameKind::from_name(&row.kind).zip(Season::read(&row.season))).collect())
}
