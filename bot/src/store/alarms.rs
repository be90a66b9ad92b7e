//! The games whose alarms are due, and the stopping of clocks for players who cannot move.

use std::time::Duration;

use super::{Result, Tx};
use crate::domain::{Alarms, CommunityId, GameId, Named, Network, PlaceId, Timestamp, millis};

/// The bookmark for the last moment at which a network's players are known to have been able to move.
pub const LAST_REACHABLE: &str = "last-reachable";
/// If that is longer ago, there has been an outage.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(12);

/// A game's id, when its turn began, its reminder, its deadline, the end of its pause, and since when its place is blocked.
type ClockRow = (i64, i64, Option<i64>, Option<i64>, Option<i64>, Option<i64>);

macro_rules! clocks_where {
    ($condition:literal) => {
        concat!(
            "SELECT games.id, changed_at, remind_at, deadline, paused_until, blocked_since
             FROM games CROSS JOIN places ON places.id = clock_place WHERE wake_at IS NOT NULL AND ",
            $condition
        )
    };
}

pub struct DueAlarm {
    pub game: GameId,
    pub community: CommunityId,
    /// The network's id of the place where the game waits.
    pub channel: String,
    pub at: Timestamp,
}

impl Tx {
    /// The games that wait on a network and have an alarm due, earliest first.
    pub async fn due_alarms(&mut self, network: Network, now: Timestamp) -> Result<Vec<DueAlarm>> {
        let due: Vec<(i64, i64, String, i64)> = sqlx::query_as(
            "SELECT games.id, places.community_id, places.external_id, wake_at FROM games CROSS JOIN places ON places.id = clock_place
             WHERE clock_network = ? AND wake_at <= ? AND blocked_since IS NULL ORDER BY wake_at",
        )
        .bind(network.name())
        .bind(now.0)
        .fetch_all(self.connection())
        .await?;
        Ok(due
            .into_iter()
            .map(|(game, community, channel, at)| DueAlarm {
                game: GameId(game),
                community: CommunityId(community),
                channel,
                at: Timestamp(at),
            })
            .collect())
    }

    /// The earliest alarm on a network that is later than `after`.
    pub async fn next_alarm(&mut self, network: Network, after: Timestamp) -> Result<Option<Timestamp>> {
        let next = sqlx::query_scalar(
            "SELECT wake_at FROM games CROSS JOIN places ON places.id = clock_place
            WHERE clock_network = ? AND wake_at > ? AND blocked_since IS NULL ORDER BY wake_at LIMIT 1",
        );
        Ok(next.bind(network.name()).bind(after.0).fetch_optional(self.connection()).await?.map(Timestamp))
    }

    /// Gives these clocks back the time from `from`, or from when their place was blocked, up to `to`.
    async fn pause_clocks(&mut self, clocks: Vec<ClockRow>, from: Timestamp, to: Timestamp) -> Result<()> {
        let pause = |(id, turn_began, reminder, deadline, paused_until, blocked_since): ClockRow| {
            let [reminder, deadline, paused_until] = [reminder, deadline, paused_until].map(|at| at.map(Timestamp));
            let from = blocked_since.map_or(from, |since| from.min(Timestamp(since))).max(Timestamp(turn_began));
            let alarms = Alarms { nudge: None, reminder, deadline, paused_until }.paused(from, to);
            (id, alarms.reminder, alarms.deadline, alarms.paused_until)
        };
        let paused: Vec<_> = clocks.into_iter().map(pause).collect();
        let update = sqlx::query(
            "UPDATE games SET remind_at = value ->> 1, deadline = value ->> 2, paused_until = value ->> 3
             FROM json_each(?) WHERE games.id = value ->> 0",
        );
        Ok(update.bind(serde_json::to_string(&paused)?).execute(self.connection()).await.map(drop)?)
    }

    /// Gives a network's players back the time since `away_since`.
    pub async fn give_back_downtime(&mut self, network: Network, away_since: Timestamp, now: Timestamp) -> Result<()> {
        let clocks = sqlx::query_as(clocks_where!("clock_network = ?")).bind(network.name());
        let clocks = clocks.fetch_all(self.connection()).await?;
        self.pause_clocks(clocks, away_since, now).await?;
        // The host's clock may have been wrong meanwhile, which must not hasten the erasing of a community.
        let update =
            sqlx::query("UPDATE communities SET removed_at = removed_at + ? WHERE network = ? AND removed_at > 0");
        update.bind(millis(now.since(away_since))).bind(network.name()).execute(self.connection()).await?;
        Ok(())
    }

    /// Moves every time on a network from which a wait is measured.
    pub async fn shift_times(&mut self, network: Network, milliseconds: i64) -> Result<()> {
        let statements = sqlx::query(
            "UPDATE games SET changed_at = changed_at + ?2, nudge_at = nudge_at + ?2, remind_at = remind_at + ?2, deadline = deadline + ?2,
                              paused_until = paused_until + ?2
             WHERE clock_network = ?1 AND wake_at IS NOT NULL;
             UPDATE communities SET removed_at = removed_at + ?2 WHERE network = ?1 AND removed_at > 0;
             UPDATE places SET blocked_since = blocked_since + ?2
               WHERE blocked_since IS NOT NULL AND community_id IN (SELECT id FROM communities WHERE network = ?1);
             UPDATE outbox SET due_at = 0 WHERE due_at > 0");
        Ok(statements.bind(network.name()).bind(milliseconds).execute(self.connection()).await.map(drop)?)
    }

    /// Since when the bot may not post in a place.
    pub async fn blocked_since(&mut self, place: PlaceId) -> Result<Option<Timestamp>> {
        let since: Option<Option<i64>> = sqlx::query_scalar("SELECT blocked_since FROM places WHERE id = ?")
            .bind(place.0)
            .fetch_optional(self.connection())
            .await?;
        Ok(since.flatten().map(Timestamp))
    }

    /// Stops the clocks of those who sit in a place.
    pub async fn block(&mut self, place: PlaceId, now: Timestamp) -> Result<()> {
        sqlx::query("UPDATE places SET blocked_since = coalesce(blocked_since, ?) WHERE id = ?")
            .bind(now.0)
            .bind(place.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Starts them again where they stopped.
    pub async fn unblock(&mut self, place: PlaceId, now: Timestamp) -> Result<()> {
        if let Some(since) = self.blocked_since(place).await? {
            let clocks = sqlx::query_as(clocks_where!(
                "games.id IN (SELECT game_id FROM seats WHERE place_id = ?1 AND live = 1) AND clock_place = ?1"
            ));
            let clocks = clocks.bind(place.0).fetch_all(self.connection()).await?;
            self.pause_clocks(clocks, since, now).await?;
            sqlx::query("UPDATE places SET blocked_since = NULL WHERE id = ?")
                .bind(place.0)
                .execute(self.connection())
                .await?;
        }
        Ok(())
    }
}
