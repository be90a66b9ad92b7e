//! The games whose alarms are due, and the stopping of clocks for players who cannot move.

use std::time::Duration;

use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};

use super::{Result, Tx};
use crate::domain::{Alarms, CommunityId, GameId, Network, PlaceId, PostId, Timestamp, millis};

/// The bookmark for the last moment at which a network's players are known to have been able to move.
pub const LAST_REACHABLE: &str = "last-reachable";
/// A network that has not been reachable for this long has had an outage.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(12);

pub struct DueAlarm {
    pub game: GameId,
    pub community: CommunityId,
    /// The network's id of the place where the game waits.
    pub channel: String,
    pub at: Timestamp,
}

struct RunningClock {
    id: GameId,
    changed_at: Timestamp,
    remind_at: Option<Timestamp>,
    deadline: Option<Timestamp>,
    paused_until: Option<Timestamp>,
    blocked_since: Option<Timestamp>,
}

impl Tx {
    /// The games that wait on a network and have an alarm due, earliest first.
    pub async fn due_alarms(&mut self, network: Network, now: Timestamp) -> Result<Vec<DueAlarm>> {
        let due = query_as! {
            DueAlarm,
            r#"SELECT games.id AS "game!", places.community_id AS community, external_id AS channel, wake_at AS "at!"
               FROM games CROSS JOIN places ON places.id = clock_place
               WHERE clock_network = ? AND wake_at <= ? AND blocked_since IS NULL
                   AND NOT EXISTS (SELECT 1 FROM outbox
                       WHERE game_id = games.id AND +place_id = clock_place AND holds_clock_since IS NOT NULL)
               ORDER BY wake_at"#,
            network, now
        };
        Ok(due.fetch_all(self.conn()).await?)
    }

    /// The earliest alarm on a network that is later than `after`.
    pub async fn next_alarm(&mut self, network: Network, after: Timestamp) -> Result<Option<Timestamp>> {
        let next = query_scalar! {
            r#"SELECT wake_at AS "at!" FROM games CROSS JOIN places ON places.id = clock_place
               WHERE clock_network = ? AND wake_at > ? AND blocked_since IS NULL ORDER BY wake_at LIMIT 1"#,
            network, after
        };
        Ok(next.fetch_optional(self.conn()).await?)
    }

    /// Gives these clocks back the time from `from`, or from when their place was blocked, up to `to`.
    async fn pause_clocks(&mut self, clocks: Vec<RunningClock>, from: Timestamp, to: Timestamp) -> Result<()> {
        let pause = |RunningClock { id, changed_at, remind_at, deadline, paused_until, blocked_since }| {
            let from = blocked_since.map_or(from, |since| from.min(since)).max(changed_at);
            let alarms = Alarms { nudge: None, reminder: remind_at, deadline, paused_until }.paused(from, to);
            (id, alarms.reminder, alarms.deadline, alarms.paused_until)
        };
        let paused: Vec<_> = clocks.into_iter().map(pause).collect();
        let update = query! {
            "UPDATE games SET remind_at = value ->> 1, deadline = value ->> 2, paused_until = value ->> 3
             FROM json_each(?) WHERE games.id = value ->> 0",
            Json(paused)
        };
        self.execute(update).await
    }

    /// Since when the board of a game's present turn has waited to be sent, if that stops its clock.
    pub async fn board_waiting_since(&mut self, game: GameId, place: PlaceId) -> Result<Option<Timestamp>> {
        let since = query_scalar! {
            r#"SELECT min(holds_clock_since) AS "since?: Timestamp" FROM outbox WHERE game_id = ? AND +place_id = ?"#,
            game, place
        };
        Ok(since.fetch_one(self.conn()).await?)
    }

    /// Gives the player to move back the time for which this post, if it is their board, has waited to be sent.
    pub async fn give_back_wait_for(&mut self, post: PostId, now: Timestamp) -> Result<()> {
        let waited = query! {
            r#"SELECT games.id AS "id!", changed_at, remind_at, deadline, paused_until,
                   holds_clock_since AS "since!: Timestamp"
               FROM outbox CROSS JOIN games ON games.id = game_id AND clock_place = place_id
               WHERE outbox.id = ? AND holds_clock_since IS NOT NULL AND wake_at IS NOT NULL"#,
            post
        };
        let Some(row) = waited.fetch_optional(self.conn()).await? else { return Ok(()) };
        let clock = RunningClock {
            id: row.id,
            changed_at: row.changed_at,
            remind_at: row.remind_at,
            deadline: row.deadline,
            paused_until: row.paused_until,
            blocked_since: None,
        };
        self.pause_clocks(vec![clock], row.since, now).await
    }

    /// Gives a network's players back the time since `away_since`.
    pub async fn give_back_downtime(&mut self, network: Network, away_since: Timestamp, now: Timestamp) -> Result<()> {
        let clocks = query_as! {
            RunningClock,
            r#"SELECT games.id AS "id!", changed_at, remind_at, deadline, paused_until, blocked_since
               FROM games CROSS JOIN places ON places.id = clock_place
               WHERE wake_at IS NOT NULL AND clock_network = ?"#,
            network
        };
        let clocks = clocks.fetch_all(self.conn()).await?;
        self.pause_clocks(clocks, away_since, now).await?;
        // The host's clock may have been wrong meanwhile, which must not hasten the erasing of a community.
        self.shift_removals(network, millis(now.since(away_since))).await
    }

    async fn shift_removals(&mut self, network: Network, by: i64) -> Result<()> {
        let update = query! {
            "UPDATE communities SET removed_at = removed_at + ? WHERE network = ? AND removed_at > 0",
            by, network
        };
        self.execute(update).await
    }

    /// Moves every time on a network from which a wait is measured, `by` so many milliseconds.
    pub async fn shift_times(&mut self, network: Network, by: i64) -> Result<()> {
        let games = query! {
            "UPDATE games SET changed_at = changed_at + ?2, nudge_at = nudge_at + ?2, remind_at = remind_at + ?2,
                 deadline = deadline + ?2, paused_until = paused_until + ?2
             WHERE clock_network = ?1 AND wake_at IS NOT NULL",
            network, by
        };
        let places = query! {
            "UPDATE places SET blocked_since = blocked_since + ?2
             WHERE blocked_since IS NOT NULL AND community_id IN (SELECT id FROM communities WHERE network = ?1)",
            network, by
        };
        let boards = query! {
            "UPDATE outbox SET holds_clock_since = holds_clock_since + ?2
             WHERE game_id IN (SELECT id FROM games WHERE clock_network = ?1 AND wake_at IS NOT NULL)",
            network, by
        };
        self.execute_all([games, places, boards, query!("UPDATE outbox SET due_at = 0 WHERE due_at > 0")]).await?;
        self.shift_removals(network, by).await
    }

    /// When the bot was first refused a post in a place, if it still may not post there.
    pub async fn blocked_since(&mut self, place: PlaceId) -> Result<Option<Timestamp>> {
        let since = query_scalar!("SELECT blocked_since FROM places WHERE id = ?", place);
        Ok(since.fetch_optional(self.conn()).await?.flatten())
    }

    /// Stops the clocks of those who sit in a place.
    pub async fn block(&mut self, place: PlaceId, now: Timestamp) -> Result<()> {
        self.execute(query!("UPDATE places SET blocked_since = coalesce(blocked_since, ?) WHERE id = ?", now, place))
            .await
    }

    /// Starts those clocks again where they stopped.
    pub async fn unblock(&mut self, place: PlaceId, now: Timestamp) -> Result<()> {
        let Some(since) = self.blocked_since(place).await? else { return Ok(()) };
        let clocks = query_as! {
            RunningClock,
            r#"SELECT games.id AS "id!", changed_at, remind_at, deadline, paused_until, blocked_since
               FROM games CROSS JOIN places ON places.id = clock_place WHERE wake_at IS NOT NULL AND clock_place = ?1
                   AND games.id IN (SELECT game_id FROM seats WHERE place_id = ?1 AND live = 1)"#,
            place
        };
        let clocks = clocks.fetch_all(self.conn()).await?;
        self.pause_clocks(clocks, since, now).await?;
        self.execute(query!("UPDATE places SET blocked_since = NULL WHERE id = ?", place)).await
    }
}
