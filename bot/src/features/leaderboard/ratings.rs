//! Stored ratings, and the rated games that they come from.

use std::collections::HashMap;

use saisho_rules::{GameKind, Side};
use skillratings::glicko2::Glicko2Rating;
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, GameId, PlayerId, Rating, ShownRating, Timestamp, ratings_after_game};

/// A rated game. Replaying all of them in order gives the current ratings.
pub struct RatedGame {
    pub id: GameId,
    /// Black and White.
    pub players: [PlayerId; 2],
    pub winner: Option<Side>,
    pub ended_at: Timestamp,
    pub ratings_after: [ShownRating; 2],
}

/// Applies `games` to `ratings`, and returns Black's and White's rating after each game.
pub fn replay_ratings(ratings: &mut HashMap<PlayerId, Rating>, games: &[RatedGame]) -> Vec<[ShownRating; 2]> {
    let play = |game: &RatedGame| {
        let before = game.players.map(|player| ratings.get(&player).copied().unwrap_or_default());
        let after = ratings_after_game(before, game.winner, game.ended_at);
        ratings.extend(game.players.into_iter().zip(after));
        after.map(|rating| rating.shown())
    };
    games.iter().map(play).collect()
}

struct RatingRow {
    player_id: PlayerId,
    rating: f64,
    deviation: f64,
    volatility: f64,
    played_at: Timestamp,
}

fn by_player(rows: Vec<RatingRow>) -> HashMap<PlayerId, Rating> {
    let entry = |RatingRow { player_id, rating, deviation, volatility, played_at }| {
        (player_id, Rating { glicko: Glicko2Rating { rating, deviation, volatility }, played_at: Some(played_at) })
    };
    rows.into_iter().map(entry).collect()
}

/// The rating of everyone who has one.
pub async fn all(tx: &mut Tx, community: CommunityId, kind: GameKind) -> Result<HashMap<PlayerId, Rating>> {
    let rows = query_as! {
        RatingRow,
        "SELECT player_id, rating, deviation, volatility, played_at FROM ratings WHERE community_id = ? AND kind = ?",
        community, kind.name()
    };
    Ok(by_player(rows.fetch_all(tx.conn()).await?))
}

/// The ratings of `players`. Unrated players are left out.
pub async fn of(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    players: &[PlayerId],
) -> Result<HashMap<PlayerId, Rating>> {
    let rows = query_as! {
        RatingRow,
        "SELECT player_id, rating, deviation, volatility, played_at FROM ratings
         WHERE community_id = ? AND kind = ? AND player_id IN (SELECT value FROM json_each(?))",
        community, kind.name(), Json(players)
    };
    Ok(by_player(rows.fetch_all(tx.conn()).await?))
}

/// A player's rating in a community, or with `None` in the one where they last played a rated game.
pub async fn latest(
    tx: &mut Tx,
    community: Option<CommunityId>,
    kind: GameKind,
    player: PlayerId,
) -> Result<Option<(CommunityId, Rating)>> {
    let found = query_scalar! {
        r#"SELECT community_id AS "id!: CommunityId" FROM ratings INDEXED BY ratings_by_player
           WHERE player_id = ? AND kind = ? AND community_id = coalesce(?, community_id) ORDER BY played_at DESC"#,
        player, kind.name(), community
    };
    let Some(community) = found.fetch_optional(tx.conn()).await? else { return Ok(None) };
    Ok(of(tx, community, kind, &[player]).await?.remove(&player).map(|rating| (community, rating)))
}

/// Stores a rating, or with `None` removes it. A forgotten player is no longer a member, so gets none.
pub async fn set(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    player: PlayerId,
    rating: Option<Rating>,
) -> Result<()> {
    let change = match rating {
        Some(Rating { glicko, played_at }) => query! {
            "REPLACE INTO ratings (community_id, kind, player_id, rating, deviation, volatility, played_at)
             SELECT community_id, ?, player_id, ?, ?, ?, coalesce(?, 0) FROM members
             WHERE community_id = ? AND player_id = ?",
            kind.name(), glicko.rating, glicko.deviation, glicko.volatility, played_at, community, player
        },
        None => query! {
            "DELETE FROM ratings WHERE (community_id, kind, player_id) = (?, ?, ?)",
            community, kind.name(), player
        },
    };
    tx.execute(change).await
}

pub async fn add_game(tx: &mut Tx, community: CommunityId, kind: GameKind, game: &RatedGame) -> Result<()> {
    let [black, white] = game.ratings_after;
    let insert = query! {
        "INSERT INTO rated_games (game_id, community_id, kind, black, white, winner, ended_at,
                                  black_rating, white_rating, is_black_provisional, is_white_provisional)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        game.id, community, kind.name(), game.players[0], game.players[1], game.winner.map(Side::name), game.ended_at,
        black.value, white.value, black.is_provisional, white.is_provisional
    };
    tx.execute(insert).await
}

/// A number that rises with every game that is rated, in any community.
pub async fn games_version(tx: &mut Tx) -> Result<i64> {
    Ok(query_scalar!("SELECT coalesce(max(id), 0) FROM rated_games").fetch_one(tx.conn()).await?)
}

struct RatedGameRow {
    game_id: GameId,
    black: PlayerId,
    white: PlayerId,
    winner: Option<String>,
    ended_at: Timestamp,
    black_rating: i64,
    white_rating: i64,
    is_black_provisional: bool,
    is_white_provisional: bool,
}

/// All the rated games, or those added since a [`games_version`], in the order in which they ended.
pub async fn games(tx: &mut Tx, community: CommunityId, kind: GameKind, since: Option<i64>) -> Result<Vec<RatedGame>> {
    // Two queries, because each needs a different index.
    let all = query_as! {
        RatedGameRow,
        "SELECT game_id, black, white, winner, ended_at, black_rating, white_rating, is_black_provisional,
             is_white_provisional FROM rated_games
         WHERE community_id = ? AND kind = ? ORDER BY ended_at, id",
        community, kind.name()
    };
    let latest = query_as! {
        RatedGameRow,
        "SELECT game_id, black, white, winner, ended_at, black_rating, white_rating, is_black_provisional,
             is_white_provisional FROM rated_games
         WHERE +community_id = ? AND kind = ? AND id > ? ORDER BY ended_at, id",
        community, kind.name(), since
    };
    let rows = if since.is_none() { all.fetch_all(tx.conn()).await? } else { latest.fetch_all(tx.conn()).await? };
    let game = |row: RatedGameRow| RatedGame {
        id: row.game_id,
        players: [row.black, row.white],
        winner: row.winner.as_deref().and_then(Side::from_name),
        ended_at: row.ended_at,
        ratings_after: [
            ShownRating { value: row.black_rating, is_provisional: row.is_black_provisional },
            ShownRating { value: row.white_rating, is_provisional: row.is_white_provisional },
        ],
    };
    Ok(rows.into_iter().map(game).collect())
}

/// A player's rating before and after each of their latest `most` rated games, oldest first.
pub async fn history(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    player: PlayerId,
    most: u32,
) -> Result<Vec<i64>> {
    let latest = query! {
        r#"SELECT rating AS "rating!: i64" FROM (
               SELECT black_rating AS rating, ended_at, id FROM rated_games INDEXED BY rated_games_by_black
               WHERE (community_id, kind, black) = (?1, ?2, ?3)
               UNION ALL SELECT white_rating, ended_at, id FROM rated_games INDEXED BY rated_games_by_white
               WHERE (community_id, kind, white) = (?1, ?2, ?3) ORDER BY id DESC LIMIT ?4 + 1)
           ORDER BY ended_at, id"#,
        community, kind.name(), player, most
    };
    let mut history = latest.map(|row| row.rating).fetch_all(tx.conn()).await?;
    if history.len() <= most as usize {
        history.insert(0, Rating::default().value());
    }
    Ok(history)
}
