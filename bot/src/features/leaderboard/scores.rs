//! Each player's totals of wins, mates and checks: for all time, for each day, and for each season.

use saisho_rules::{GameKind, Outcome, Reason, Side};
use sqlx::query;

use crate::db::{Result, Tx};
use crate::domain::{CommunityId, HostedGame, PlayerId, Ranking, Season, Timestamp, record};
use crate::games::Descriptor;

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

/// Adds to a player's totals on `day`, which may be past: annulling a game subtracts from the day when it ended.
pub async fn add(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    player: PlayerId,
    day: i64,
    score: Score,
) -> Result<()> {
    let Score { games, wins, draws, mates, check_wins, checks } = score;
    let all_time = query! {
        "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET games = games + ?4,
             wins = wins + ?5, draws = draws + ?6, mates = mates + ?7, check_wins = check_wins + ?8, checks = checks + ?9",
        community, kind.name(), player, games, wins, draws, mates, check_wins, checks
    };
    let that_day = query! {
        "INSERT INTO day_scores VALUES (?1, ?2, ?10, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET games = games + ?4,
             wins = wins + ?5, draws = draws + ?6, mates = mates + ?7, check_wins = check_wins + ?8, checks = checks + ?9",
        community, kind.name(), player, games, wins, draws, mates, check_wins, checks, day
    };
    tx.execute_all([all_time, that_day]).await?;
    let points = if Descriptor::of(kind).main_ranking() == Ranking::CheckWins { check_wins } else { wins };
    if points == 0 {
        return Ok(());
    }
    let that_season = query! {
        "INSERT INTO season_points VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET points = points + ?5",
        community, kind.name(), player, Season::at(Timestamp::start_of(day)).to_string(), points
    };
    tx.execute(that_season).await
}

/// Adds what each player scored in one community to another, day by day, so that every period's leaderboard is right.
pub async fn merge(tx: &mut Tx, from: CommunityId, into: CommunityId) -> Result<()> {
    for row in query!("SELECT * FROM day_scores WHERE community_id = ?", from).fetch_all(tx.conn()).await? {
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
