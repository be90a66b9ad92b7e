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
        Ok(())
    }

    /// Adds a rated game, or corrects the ratings after one.
    pub async fn save_rated_game(&mut self, community: CommunityId, kind: GameKind, game: &RatedGame) -> Result<()> {
        sqlx::query(
            "INSERT INTO rated_games (game_id, community_id, kind, black, white, winner, ended_at, black_rating, white_rating)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (game_id) DO UPDATE SET black_rating = excluded.black_rating, white_rating = excluded.white_rating",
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

    /// Takes a game out of the ratings, with both players' ratings, which must then be worked out afresh.
    pub async fn remove_rated_game(&mut self, id: GameId) -> Result<()> {
        for statement in [
            "DELETE FROM ratings WHERE (community_id, kind, player_id) IN (SELECT community_id, kind, black FROM rated_games
               WHERE game_id = ?1 UNION SELECT community_id, kind, white FROM rated_games WHERE game_id = ?1)",
            "DELETE FROM rated_games WHERE game_id = ?1",
        ] {
            sqlx::query(statement).bind(id.0).execute(self.connection()).await?;
        }
        Ok(())
    }

    /// In the order in which they ended.
    pub async fn rated_games(&mut self, community: CommunityId, kind: GameKind) -> Result<Vec<RatedGame>> {
        let rows: Vec<RatedGameRow> = sqlx::query_as(
            "SELECT game_id, black, white, winner, ended_at, black_rating, white_rating FROM rated_games
             WHERE community_id = ? AND kind = ? ORDER BY ended_at, id",
        )
        .bind(community.0)
        .bind(kind.name())
        .fetch_all(self.connection())
        .await?;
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
