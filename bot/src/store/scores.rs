//! The running totals behind leaderboards.

use saisho_rules::GameKind;
use sqlx::Row;

use super::people::player_from;
use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, GameResult, PastGame, Player, PlayerId, Score};

impl Tx {
    /// Adds to a player's totals on a day, which may be any: annulling a game takes from the day when it ended.
    pub async fn add_score(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
        day: i64,
        score: Score,
    ) -> Result<()> {
        // A new day opens with the totals that the next one opened with, or else with the present ones.
        let statements = sqlx::query(
            "INSERT OR IGNORE INTO scores VALUES (?1, ?2, ?3, 0, 0, 0, 0, 0, 0);
             INSERT OR IGNORE INTO opening_scores SELECT ?1, ?2, ?3, ?4, games, wins, draws, mates, check_wins, checks
               FROM opening_scores WHERE (community_id, kind, player_id) = (?1, ?2, ?3) AND day > ?4 ORDER BY day LIMIT 1;
             INSERT OR IGNORE INTO opening_scores SELECT ?1, ?2, ?3, ?4, games, wins, draws, mates, check_wins, checks
               FROM scores WHERE (community_id, kind, player_id) = (?1, ?2, ?3);
             UPDATE opening_scores SET games = games + ?5, wins = wins + ?6, draws = draws + ?7, mates = mates + ?8,
                 check_wins = check_wins + ?9, checks = checks + ?10
               WHERE (community_id, kind, player_id) = (?1, ?2, ?3) AND day > ?4;
             UPDATE scores SET games = games + ?5, wins = wins + ?6, draws = draws + ?7, mates = mates + ?8,
                 check_wins = check_wins + ?9, checks = checks + ?10
               WHERE (community_id, kind, player_id) = (?1, ?2, ?3)",
        );
        let statements = statements.bind(community.0).bind(kind.name()).bind(player.0).bind(day);
        let counts = [score.games, score.wins, score.draws, score.mates, score.check_wins, score.checks];
        counts
            .into_iter()
            .fold(statements, |statements, count| statements.bind(count))
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// The total of every player who has finished a game since `first_day`, or at any time.
    pub async fn scores(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        first_day: Option<i64>,
    ) -> Result<Vec<(PlayerId, Score)>> {
        let query = match first_day {
            None => sqlx::query(
                "SELECT player_id, games, wins, draws, mates, check_wins, checks FROM scores
                 WHERE community_id = ? AND kind = ?",
            ),
            Some(day) => sqlx::query(
                "SELECT player_id, total.games - opening.games, total.wins - opening.wins, total.draws - opening.draws,
                   total.mates - opening.mates, total.check_wins - opening.check_wins, total.checks - opening.checks
                 FROM scores AS total CROSS JOIN opening_scores AS opening USING (community_id, kind, player_id)
                 WHERE community_id = ?2 AND kind = ?3 AND day = (SELECT min(day) FROM opening_scores
                   WHERE (community_id, kind, player_id) = (?2, ?3, total.player_id) AND day >= ?1)",
            )
            .bind(day),
        };
        let rows = query.bind(community.0).bind(kind.name()).fetch_all(self.connection()).await?;
        let total = |row: &sqlx::sqlite::SqliteRow| {
            let score = Score {
                games: row.try_get(1)?,
                wins: row.try_get(2)?,
                draws: row.try_get(3)?,
                mates: row.try_get(4)?,
                check_wins: row.try_get(5)?,
                checks: row.try_get(6)?,
            };
            Ok((PlayerId(row.try_get(0)?), score))
        };
        rows.iter().map(total).collect()
    }

    /// The games on a player's record in a community, latest first.
    pub async fn past_games(&mut self, player: PlayerId, community: CommunityId) -> Result<Vec<PastGame>> {
        let rows: Vec<(i64, String, i64, String, String)> = sqlx::query_as(
            "SELECT games.id, kind, theirs.player_id, mine.side, outcome FROM seats AS mine
             CROSS JOIN games ON games.id = mine.game_id
             CROSS JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side <> mine.side
             WHERE mine.player_id = ? AND mine.live = 0 AND community_id = ? AND counts ORDER BY changed_at DESC, games.id DESC",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_all(self.connection())
        .await?;
        let past = |(id, kind, opponent, side, outcome): (i64, String, i64, String, String)| {
            let result = match outcome.split(' ').next() {
                Some("draw") => GameResult::Drawn,
                Some(winner) if winner == side => GameResult::Won,
                _ => GameResult::Lost,
            };
            Some(PastGame { id: GameId(id), kind: GameKind::from_name(&kind)?, opponent: PlayerId(opponent), result })
        };
        Ok(rows.into_iter().filter_map(past).collect())
    }

    /// A player, under their name in a community.
    pub async fn member(&mut self, community: CommunityId, player: PlayerId) -> Result<Player> {
        let row = sqlx::query(
            "SELECT players.id AS player_id, players.external_id AS user, players.preferences, members.name FROM players
             LEFT JOIN members ON members.player_id = players.id AND members.community_id = ? WHERE players.id = ?",
        )
        .bind(community.0)
        .bind(player.0)
        .fetch_one(self.connection())
        .await?;
        player_from(&row)
    }
}
