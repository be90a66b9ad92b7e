//! The running totals behind leaderboards.

use std::ops::RangeInclusive;

use saisho_rules::GameKind;
use sqlx::Row;

use super::people::player_from;
use super::{Result, Tx};
use crate::model::{CommunityId, GameId, PastGame, Player, PlayerId, Score, Verdict};

/// The `day` of the row that holds a player's total for all time.
const ALL_TIME: i64 = 0;

impl Tx {
    pub async fn add_score(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
        day: i64,
        score: Score,
    ) -> Result<()> {
        for day in [ALL_TIME, day] {
            sqlx::query(
                "INSERT INTO scores (community_id, kind, day, player_id, games, wins, draws, mates, check_wins, checks)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins,
                   draws = draws + excluded.draws, mates = mates + excluded.mates,
                   check_wins = check_wins + excluded.check_wins, checks = checks + excluded.checks",
            )
            .bind(community.0)
            .bind(kind.name())
            .bind(day)
            .bind(player.0)
            .bind(score.games)
            .bind(score.wins)
            .bind(score.draws)
            .bind(score.mates)
            .bind(score.check_wins)
            .bind(score.checks)
            .execute(self.connection())
            .await?;
        }
        Ok(())
    }

    /// Every player's total over `days`, or over all time.
    pub async fn scores(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        days: Option<RangeInclusive<i64>>,
    ) -> Result<Vec<(PlayerId, Score)>> {
        let days = days.unwrap_or(ALL_TIME..=ALL_TIME);
        let rows = sqlx::query(
            "SELECT player_id, sum(games), sum(wins), sum(draws), sum(mates), sum(check_wins), sum(checks) FROM scores
             WHERE community_id = ? AND kind = ? AND day BETWEEN ? AND ? GROUP BY player_id",
        )
        .bind(community.0)
        .bind(kind.name())
        .bind(days.start())
        .bind(days.end())
        .fetch_all(self.connection())
        .await?;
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
            let verdict = match outcome.split(' ').next() {
                Some("draw") => Verdict::Drawn,
                Some(winner) if winner == side => Verdict::Won,
                _ => Verdict::Lost,
            };
            Some(PastGame { id: GameId(id), kind: GameKind::from_name(&kind)?, opponent: PlayerId(opponent), verdict })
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
