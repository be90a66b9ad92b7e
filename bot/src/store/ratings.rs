//! Ratings, and the rated games that they come from.

use saisho_rules::{GameKind, Side};
use skillratings::glicko2::Glicko2Rating;

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, PlayerId, RatedGame, Rating, Timestamp};

type RatingRow = (i64, f64, f64, f64, i64);
type RatedGameRow = (i64, i64, i64, Option<String>, i64, i64, i64);

fn rating_from((player, rating, deviation, volatility, played_at): RatingRow) -> (PlayerId, Rating) {
    (
        PlayerId(player),
        Rating { glicko: Glicko2Rating { rating, deviation, volatility }, played_at: Some(Timestamp(played_at)) },
    )
}

impl Tx {
    /// The rating of one player, or of everyone who has one.
    pub async fn ratings(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: Option<PlayerId>,
    ) -> Result<Vec<(PlayerId, Rating)>> {
        let rows: Vec<RatingRow> = sqlx::query_as(
            "SELECT player_id, rating, deviation, volatility, played_at FROM ratings
             WHERE community_id = ? AND kind = ? AND player_id BETWEEN ? AND ?",
        )
        .bind(community.0)
        .bind(kind.name())
        .bind(player.map_or(0, |player| player.0))
        .bind(player.map_or(i64::MAX, |player| player.0))
        .fetch_all(self.connection())
        .await?;
        Ok(rows.into_iter().map(rating_from).collect())
    }

    pub async fn ratings_of(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        players: &[PlayerId],
    ) -> Result<Vec<(PlayerId, Rating)>> {
        let rows = sqlx::query_as(
            "SELECT player_id, rating, deviation, volatility, played_at FROM ratings
            WHERE community_id = ? AND kind = ? AND player_id IN (SELECT value FROM json_each(?))",
        );
        let rows = rows.bind(community.0).bind(kind.name()).bind(serde_json::to_string(players)?);
        Ok(rows.fetch_all(self.connection()).await?.into_iter().map(rating_from).collect())
    }

    pub async fn rating(&mut self, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<Option<Rating>> {
        Ok(self.ratings(community, kind, Some(player)).await?.pop().map(|(_, rating)| rating))
    }

    /// A player who has been forgotten is no member, and gets none.
    pub async fn set_rating(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
        rating: Rating,
    ) -> Result<()> {
        sqlx::query(
            "REPLACE INTO ratings (community_id, kind, player_id, rating, deviation, volatility, played_at)
             SELECT community_id, ?, player_id, ?, ?, ?, ? FROM members WHERE community_id = ? AND player_id = ?",
        )
        .bind(kind.name())
        .bind(rating.glicko.rating)
        .bind(rating.glicko.deviation)
        .bind(rating.glicko.volatility)
        .bind(rating.played_at.map_or(0, |at| at.0))
        .bind(community.0)
        .bind(player.0)
        .execute(self.connection())
        .await?;
        self.note_standing_change(community, kind, player).await
    }

    pub async fn remove_rating(&mut self, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<()> {
        let delete = sqlx::query("DELETE FROM ratings WHERE community_id = ? AND kind = ? AND player_id = ?");
        delete.bind(community.0).bind(kind.name()).bind(player.0).execute(self.connection()).await?;
        self.note_standing_change(community, kind, player).await
    }

    pub async fn save_rated_game(&mut self, community: CommunityId, kind: GameKind, game: &RatedGame) -> Result<()> {
        sqlx::query(
            "INSERT INTO rated_games (game_id, community_id, kind, black, white, winner, ended_at, black_rating, white_rating)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(game.id.0)
        .bind(community.0)
        .bind(kind.name())
        .bind(game.players[0].0)
        .bind(game.players[1].0)
        .bind(game.winner.map(Side::name))
        .bind(game.ended_at.0)
        .bind(game.ratings_after[0])
        .bind(game.ratings_after[1])
        .execute(self.connection())
        .await?;
        Ok(())
    }

    pub async fn correct_rated_game(&mut self, id: GameId, [black, white]: [i64; 2]) -> Result<()> {
        let update = sqlx::query("UPDATE rated_games SET black_rating = ?, white_rating = ? WHERE game_id = ?");
        Ok(update.bind(black).bind(white).bind(id.0).execute(self.connection()).await.map(drop)?)
    }

    /// The ratings must then be worked out afresh.
    pub async fn remove_rated_game(&mut self, id: GameId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM rated_games WHERE game_id = ?")
            .bind(id.0)
            .execute(self.connection())
            .await
            .map(drop)?)
    }

    /// A number that rises with every game that is rated, in any community.
    pub async fn rated_games_version(&mut self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT coalesce(max(id), 0) FROM rated_games").fetch_one(self.connection()).await?)
    }

    /// All of them, or those since a version, in the order in which they ended.
    pub async fn rated_games(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        since: Option<i64>,
    ) -> Result<Vec<RatedGame>> {
        let query = sqlx::query_as(match since {
            None => {
                "SELECT game_id, black, white, winner, ended_at, black_rating, white_rating FROM rated_games
                 WHERE community_id = ?1 AND kind = ?2 ORDER BY ended_at, id"
            }
            Some(_) => {
                "SELECT game_id, black, white, winner, ended_at, black_rating, white_rating FROM rated_games
                 WHERE +community_id = ?1 AND kind = ?2 AND id > ?3 ORDER BY ended_at, id"
            }
        });
        let rows: Vec<RatedGameRow> =
            query.bind(community.0).bind(kind.name()).bind(since).fetch_all(self.connection()).await?;
        let game = |(id, black, white, winner, ended_at, black_rating, white_rating): RatedGameRow| RatedGame {
            id: GameId(id),
            players: [PlayerId(black), PlayerId(white)],
            winner: winner.as_deref().and_then(Side::from_name),
            ended_at: Timestamp(ended_at),
            ratings_after: [black_rating, white_rating],
        };
        Ok(rows.into_iter().map(game).collect())
    }

    /// A player's rating after each of their rated games, oldest first.
    pub async fn rating_history(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
    ) -> Result<Vec<i64>> {
        let history = sqlx::query_scalar(
            "SELECT black_rating, ended_at, id FROM rated_games WHERE community_id = ?1 AND kind = ?2 AND black = ?3
             UNION ALL SELECT white_rating, ended_at, id FROM rated_games WHERE community_id = ?1 AND kind = ?2 AND white = ?3
             ORDER BY ended_at, id",
        );
        Ok(history.bind(community.0).bind(kind.name()).bind(player.0).fetch_all(self.connection()).await?)
    }
}
