//! Each player's totals of wins, mates and checks, and how players are ranked by them.

use std::cmp::Reverse;
use std::ops::Range;

use saisho_rules::{GameKind, Outcome, Reason, Side};
use sqlx::{query, query_as};

use crate::db::{Result, Tx};
use crate::domain::{ALL_DAYS, CommunityId, HostedGame, PlayerId, Ranking, Rating, record};

/// One player's totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub games: i64,
    pub wins: i64,
    pub draws: i64,
    pub mates: i64,
    pub check_wins: i64,
    pub checks: i64,
}

impl Score {
    /// What one finished game adds to the totals of `side`.
    pub fn of_game(hosted: &HostedGame, side: Side) -> Self {
        let game = &hosted.game;
        let won_by = |reason| game.outcome() == Some(Outcome::Win(side, reason));
        let winner = game.outcome().and_then(Outcome::winner);
        Self {
            games: 1,
            wins: (winner == Some(side)).into(),
            draws: winner.is_none().into(),
            mates: (won_by(Reason::Checkmate) || won_by(Reason::NoMove)).into(),
            check_wins: (hosted.check_winner() == Some(side)).into(),
            checks: game.checks().map_or(0, |checks| checks[side.index()].into()),
        }
    }

    /// Adding this to a total undoes adding `self`.
    pub fn negated(self) -> Self {
        Self {
            games: -self.games,
            wins: -self.wins,
            draws: -self.draws,
            mates: -self.mates,
            check_wins: -self.check_wins,
            checks: -self.checks,
        }
    }
}

/// One player's row on a leaderboard.
#[derive(Clone, Copy)]
pub struct Standing {
    pub player: PlayerId,
    pub score: Score,
    pub rating: Rating,
}

impl Standing {
    pub fn points(&self, by: Ranking) -> i64 {
        match by {
            Ranking::Rating => self.rating.value(),
            Ranking::Wins => self.score.wins,
            Ranking::CheckWins => self.score.check_wins,
            Ranking::Mates => self.score.mates,
            Ranking::Checks => self.score.checks,
        }
    }

    /// A sort key that puts the best player first.
    pub fn order(&self, by: Ranking) -> impl Ord + use<> {
        (Reverse(self.points(by)), self.score.games, self.player)
    }
}

/// Pairs each of the sorted `rows` with its rank. Rows with equal points share a rank.
pub fn rank(rows: impl Iterator<Item = Standing>, by: Ranking) -> Vec<(usize, Standing)> {
    let mut rank = 0;
    let mut points = None;
    let with_rank = |(place, row): (usize, Standing)| {
        if points.replace(row.points(by)) != points {
            rank = place;
        }
        (rank, row)
    };
    (1..).zip(rows).map(with_rank).collect()
}

/// Identifies one leaderboard.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table {
    pub community: CommunityId,
    pub kind: GameKind,
    pub by: Ranking,
    pub days: Range<i64>,
}

/// Notes that a player's scores or rating have changed, so that a cached leaderboard can be updated.
pub async fn note_change(tx: &mut Tx, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<()> {
    let replace = query! {
        "REPLACE INTO standing_changes (community_id, kind, player_id) VALUES (?, ?, ?)",
        community, kind.name(), player
    };
    tx.execute(replace).await
}

/// Adds to a player's totals on `day`, which may be past: annulling a game subtracts from the day when it ended.
///
/// `scores` has the totals for all time, and `opening_scores` what they were at the start of each day with a game.
pub async fn add(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    player: PlayerId,
    day: i64,
    score: Score,
) -> Result<()> {
    let Score { games, wins, draws, mates, check_wins, checks } = score;
    let name = kind.name();
    let first_game = query!("INSERT OR IGNORE INTO scores VALUES (?, ?, ?, 0, 0, 0, 0, 0, 0)", community, name, player);
    // A new day opens with the totals that the next one opened with, or else with the present ones.
    let open_day = query! {
        "INSERT OR IGNORE INTO opening_scores
         SELECT ?1, ?2, ?3, ?4, games, wins, draws, mates, check_wins, checks FROM (
             SELECT * FROM opening_scores WHERE (community_id, kind, player_id) = (?1, ?2, ?3) AND day > ?4
             UNION ALL SELECT ?1, ?2, ?3, NULL, games, wins, draws, mates, check_wins, checks
             FROM scores WHERE (community_id, kind, player_id) = (?1, ?2, ?3) ORDER BY day NULLS LAST LIMIT 1)",
        community, name, player, day
    };
    let later_days = query! {
        "UPDATE opening_scores SET games = games + ?, wins = wins + ?, draws = draws + ?, mates = mates + ?,
             check_wins = check_wins + ?, checks = checks + ?
         WHERE (community_id, kind, player_id) = (?, ?, ?) AND day > ?",
        games, wins, draws, mates, check_wins, checks, community, name, player, day
    };
    let totals = query! {
        "UPDATE scores SET games = games + ?, wins = wins + ?, draws = draws + ?, mates = mates + ?,
             check_wins = check_wins + ?, checks = checks + ? WHERE (community_id, kind, player_id) = (?, ?, ?)",
        games, wins, draws, mates, check_wins, checks, community, name, player
    };
    tx.execute_all([first_game, open_day, later_days, totals]).await?;
    note_change(tx, community, kind, player).await
}

struct ScoreRow {
    player_id: PlayerId,
    games: i64,
    wins: i64,
    draws: i64,
    mates: i64,
    check_wins: i64,
    checks: i64,
}

/// The totals over `days` of one player, or with `None` of all. Players with no game on those days are left out.
pub async fn totals(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    days: &Range<i64>,
    player: Option<PlayerId>,
) -> Result<Vec<(PlayerId, Score)>> {
    let (first, last) = player.map_or((0, i64::MAX), |player| (player.0, player.0));
    let all_time = query_as! {
        ScoreRow,
        "SELECT player_id, games, wins, draws, mates, check_wins, checks FROM scores
         WHERE community_id = ? AND kind = ? AND player_id BETWEEN ? AND ?",
        community, kind.name(), first, last
    };
    // A period's score is the totals at its end (`later`, or else the current ones) minus those at its start.
    let period = query_as! {
        ScoreRow,
        r#"SELECT total.player_id, coalesce(later.games, total.games) - opening.games AS "games!",
               coalesce(later.wins, total.wins) - opening.wins AS "wins!",
               coalesce(later.draws, total.draws) - opening.draws AS "draws!",
               coalesce(later.mates, total.mates) - opening.mates AS "mates!",
               coalesce(later.check_wins, total.check_wins) - opening.check_wins AS "check_wins!",
               coalesce(later.checks, total.checks) - opening.checks AS "checks!"
           FROM scores AS total CROSS JOIN opening_scores AS opening USING (community_id, kind, player_id)
           LEFT JOIN opening_scores AS later ON (later.community_id, later.kind, later.player_id, later.day) =
               (?1, ?2, total.player_id, (SELECT min(day) FROM opening_scores
                   WHERE (community_id, kind, player_id) = (?1, ?2, total.player_id) AND day >= ?6))
           WHERE total.community_id = ?1 AND total.kind = ?2 AND total.player_id BETWEEN ?3 AND ?4
               AND opening.day = (SELECT min(day) FROM opening_scores
                   WHERE (community_id, kind, player_id) = (?1, ?2, total.player_id) AND day >= ?5 AND day < ?6)"#,
        community, kind.name(), first, last, days.start, days.end
    };
    let rows =
        if *days == ALL_DAYS { all_time.fetch_all(tx.conn()).await? } else { period.fetch_all(tx.conn()).await? };
    let total = |ScoreRow { player_id, games, wins, draws, mates, check_wins, checks }| {
        (player_id, Score { games, wins, draws, mates, check_wins, checks })
    };
    Ok(rows.into_iter().map(total).collect())
}

/// Adds what each player scored in one community to another, day by day, so that every period's leaderboard is right.
pub async fn merge(tx: &mut Tx, from: CommunityId, into: CommunityId) -> Result<()> {
    // A day's score is what the player's next day opened with, or else their total, less what it opened with.
    let days = query! {
        r#"SELECT kind AS "kind!", player_id AS "player_id!: PlayerId", day AS "day!",
               lead(opening.games, 1, total.games) OVER days - opening.games AS "games!: i64",
               lead(opening.wins, 1, total.wins) OVER days - opening.wins AS "wins!: i64",
               lead(opening.draws, 1, total.draws) OVER days - opening.draws AS "draws!: i64",
               lead(opening.mates, 1, total.mates) OVER days - opening.mates AS "mates!: i64",
               lead(opening.check_wins, 1, total.check_wins) OVER days - opening.check_wins AS "check_wins!: i64",
               lead(opening.checks, 1, total.checks) OVER days - opening.checks AS "checks!: i64"
           FROM opening_scores AS opening JOIN scores AS total USING (community_id, kind, player_id)
           WHERE community_id = ? WINDOW days AS (PARTITION BY kind, player_id ORDER BY day)"#,
        from
    };
    for row in days.fetch_all(tx.conn()).await? {
        let score = Score {
            games: row.games,
            wins: row.wins,
            draws: row.draws,
            mates: row.mates,
            check_wins: row.check_wins,
            checks: row.checks,
        };
        add(tx, into, record::read("game", &row.kind, GameKind::from_name)?, row.player_id, row.day, score).await?;
    }
    Ok(())
}
