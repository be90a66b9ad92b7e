//! Each player's games on the record.

use std::ops::Range;

use saisho_rules::{GameKind, Outcome, Side};

use super::{Result, Tx};
use crate::domain::{CommunityId, GameId, HostedGame, Named, PlayerId, Ranking};

impl Tx {
    /// Puts a finished game among the results of the player at `side`.
    pub async fn add_result(&mut self, hosted: &HostedGame, side: Side) -> Result<()> {
        let won = hosted.game.outcome().filter(|outcome| outcome.winner() == Some(side));
        sqlx::query(
            "INSERT INTO results (player_id, community_id, kind, day, game_id, opponent_id, won_by, is_rated, won_ahead)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(hosted.player(side).map(|player| player.id.0))
        .bind(hosted.community.0)
        .bind(hosted.game.kind().name())
        .bind(hosted.changed_at.day())
        .bind(hosted.id.0)
        .bind(hosted.player(side.opponent()).map(|player| player.id.0))
        .bind(won.and_then(Outcome::reason).map(|reason| reason.name()))
        .bind(hosted.is_rated()).bind(hosted.won_ahead && won.is_some())
        .execute(self.connection())
        .await?;
        Ok(())
    }

    pub async fn remove_results(&mut self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM results WHERE game_id = ?").bind(game.0).execute(self.connection()).await?;
        Ok(())
    }

    /// How many different opponents a player's points of one kind were earned against.
    ///
    /// All who have been forgotten count as one, since they may be one person who keeps coming back.
    pub async fn opponents(
        &mut self,
        (community, kind): (CommunityId, GameKind),
        player: PlayerId,
        by: Ranking,
        days: &Range<i64>,
    ) -> Result<u32> {
        let count = sqlx::query_scalar(
            "SELECT count(DISTINCT iif(external_id IS NULL, 0, id)) FROM players WHERE id IN (
               SELECT opponent_id FROM results
               WHERE player_id = ? AND community_id = ? AND kind = ? AND day >= ? AND day < ? AND CASE ?
                 WHEN 'wins' THEN won_by IS NOT NULL
                 WHEN 'check-wins' THEN won_by = 'checks' OR won_ahead
                 WHEN 'mates' THEN won_by IN ('checkmate', 'no-move')
                 WHEN 'rating' THEN is_rated
                 ELSE 1 END)",
        );
        let count = count.bind(player.0).bind(community.0).bind(kind.name()).bind(days.start).bind(days.end);
        Ok(count.bind(by.name()).fetch_one(self.connection()).await?)
    }

    /// A player's place on the all-time leaderboard of check wins.
    pub async fn check_win_place(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
    ) -> Result<Option<u32>> {
        let place = sqlx::query_scalar(
            "SELECT (SELECT 1 + count(*) FROM scores WHERE community_id = ?1 AND kind = ?2 AND check_wins > own.check_wins
                       AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = ?1 AND bans.player_id = scores.player_id))
             FROM scores AS own WHERE (community_id, kind, player_id) = (?1, ?2, ?3) AND check_wins > 0",
        );
        Ok(place.bind(community.0).bind(kind.name()).bind(player.0).fetch_optional(self.connection()).await?)
    }

    /// How many of the games that count here `player` has won against `opponent`.
    pub async fn wins_over(
        &mut self,
        community: CommunityId,
        kind: GameKind,
        player: PlayerId,
        opponent: PlayerId,
    ) -> Result<u32> {
        let wins = sqlx::query_scalar(
            "SELECT count(*) FROM results
             WHERE (player_id, community_id, kind, opponent_id) = (?, ?, ?, ?) AND won_by IS NOT NULL",
        );
        Ok(wins
            .bind(player.0)
            .bind(community.0)
            .bind(kind.name())
            .bind(opponent.0)
            .fetch_one(self.connection())
            .await?)
    }
}
