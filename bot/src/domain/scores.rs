//! What finished games add up to, and how players are ranked by it.

use std::cmp::Reverse;
use std::ops::Range;

use saisho_rules::{GameKind, Outcome, Reason, Side};

use super::{CommunityId, GameId, HostedGame, PlayerId, Rating, Timestamp, named_enum};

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

    /// What takes this score out of a total again.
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

named_enum! {
    /// What a leaderboard ranks by.
    pub enum Ranking {
        Wins = "wins",
        CheckWins = "check-wins",
        Mates = "mates",
        Checks = "checks",
        Rating = "rating",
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

    /// The best sorts first.
    pub fn order(&self, by: Ranking) -> impl Ord + use<> {
        (Reverse(self.points(by)), self.score.games, self.player)
    }
}

/// Gives each of the rows, which are in order, its rank. Equal points share one.
pub fn rank(rows: impl Iterator<Item = Standing>, by: Ranking) -> Vec<(usize, Standing)> {
    let (mut rank, mut points) = (0, None);
    let with_rank = |(place, row): (usize, Standing)| {
        if points.replace(row.points(by)) != points {
            rank = place;
        }
        (rank, row)
    };
    (1..).zip(rows).map(with_rank).collect()
}

/// Names one leaderboard.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table {
    pub community: CommunityId,
    pub kind: GameKind,
    pub by: Ranking,
    pub days: Range<i64>,
}

named_enum! {
    /// How a game went for one player.
    pub enum GameResult {
        Won = "won",
        Lost = "lost",
        Drawn = "drawn",
    }
}

/// A game on one player's record.
pub struct PastGame {
    pub id: GameId,
    pub kind: GameKind,
    pub opponent: PlayerId,
    pub result: GameResult,
    pub ended_at: Timestamp,
}
