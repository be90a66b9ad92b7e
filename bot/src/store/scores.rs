//! The running totals behind leaderboards.

use std::ops::Range;

use saisho_rules::GameKind;
use sqlx::Row;

use super::people::player_from;
use super::{Result, Tx};
use crate::domain::{ALL_DAYS, CommunityId, GameId, GameResult, PastGame, Player, PlayerId, Score, Timestamp};

type PastGameRow = (i64, String, i64, String, String, i64);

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
        self.note_standing_change(community, kind, player).await
    }

    /// The total, over these days, of one player or of all, if they finished a game on one of them.
    pub async fn scores(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        days: &Range<i64>,
        player: Option<PlayerId>,
    ) -> Result<Vec<(PlayerId, Score)>> {
        let query = match *days == ALL_DAYS {
            true => sqlx::query(
                "SELECT player_id, games, wins, draws, mates, check_wins, checks FROM scores
                 WHERE community_id = ? AND kind = ? AND player_id BETWEEN ? AND ?",
            ),
            // The totals that the player's first day after them opened with, or else the present ones,
            // less those that their first day among them opened with.
            false => sqlx::query(
                "SELECT total.player_id, coalesce(later.games, total.games) - opening.games,
                        coalesce(later.wins, total.wins) - opening.wins, coalesce(later.draws, total.draws) - opening.draws,
                        coalesce(later.mates, total.mates) - opening.mates,
                        coalesce(later.check_wins, total.check_wins) - opening.check_wins,
                        coalesce(later.checks, total.checks) - opening.checks
                 FROM scores AS total CROSS JOIN opening_scores AS opening USING (community_id, kind, player_id)
                 LEFT JOIN opening_scores AS later ON (later.community_id, later.kind, later.player_id, later.day) =
                   (?3, ?4, total.player_id, (SELECT min(day) FROM opening_scores
                     WHERE (community_id, kind, player_id) = (?3, ?4, total.player_id) AND day >= ?2))
                 WHERE total.community_id = ?3 AND total.kind = ?4 AND total.player_id BETWEEN ?5 AND ?6
                   AND opening.day = (SELECT min(day) FROM opening_scores
                   WHERE (community_id, kind, player_id) = (?3, ?4, total.player_id) AND day >= ?1 AND day < ?2)",
            )
            .bind(days.start)
            .bind(days.end),
        };
        let (first, last) = player.map_or((0, i64::MAX), |player| (player.0, player.0));
        let rows =
            query.bind(community.0).bind(kind.name()).bind(first).bind(last).fetch_all(self.connection()).await?;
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
        let rows: Vec<PastGameRow> = sqlx::query_as(
            "SELECT games.id, kind, theirs.player_id, mine.side, outcome, changed_at FROM seats AS mine
             CROSS JOIN games ON games.id = mine.game_id
             CROSS JOIN seats AS theirs ON theirs.game_id = mine.game_id AND theirs.side <> mine.side
             WHERE mine.player_id = ? AND mine.live = 0 AND community_id = ? AND counts ORDER BY changed_at DESC, games.id DESC",
        )
        .bind(player.0)
        .bind(community.0)
        .fetch_all(self.connection())
        .await?;
        let past = |(id, kind, opponent, side, outcome, ended_at): PastGameRow| {
            let result = match outcome.split(' ').next() {
                Some("draw") => GameResult::Drawn,
                Some(winner) if winner == side => GameResult::Won,
                _ => GameResult::Lost,
            };
            Some(PastGame {
                id: GameId(id),
                kind: GameKind::from_name(&kind)?,
                opponent: PlayerId(opponent),
                result,
                ended_at: Timestamp(ended_at),
            })
        };
        Ok(rows.into_iter().filter_map(past).collect())
    }

    /// The same as [`Tx::member`], for an id that may be anybody's or nobody's.
    pub async fn find_member(&mut self, community: CommunityId, player: PlayerId) -> Result<Option<Player>> {
        let found = sqlx::query("SELECT 1 FROM members WHERE community_id = ? AND player_id = ?");
        match found.bind(community.0).bind(player.0).fetch_optional(self.connection()).await? {
            Some(_) => self.member(community, player).await.map(Some),
            None => Ok(None),
        }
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
