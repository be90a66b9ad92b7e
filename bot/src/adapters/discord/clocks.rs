//! Runs the game clocks only while Discord is reachable, and gives players back the time lost in an outage.

use std::time::Duration;

use tokio::time::Instant;

use super::Discord;
use super::gateway::Sharding;
use crate::domain::Network;
use crate::metrics::METRICS;
use crate::play::clock_keeper::{self, TICK};

/// How often to record that Discord is reachable. After a crash, players get at most this much extra time.
const NOTE_EVERY: Duration = Duration::from_secs(10);
/// How long a dead connection can go unnoticed, until a heartbeat gets no answer.
const TWO_HEARTBEATS: Duration = Duration::from_secs(85);

/// The name under which `/healthz` reports stopped clocks.
const PART: &str = "clocks";

impl Discord {
    /// Whether the clocks may run. With `must_ask`, that needs an answer from Discord at this moment.
    async fn may_run_clocks(&self, must_ask: bool) -> bool {
        let was_stopped = METRICS.has_fault(Network::Discord, PART);
        let answered = if must_ask || was_stopped { self.rest.probe().await } else { self.rest.ensure_not_shut_out() };
        let fault =
            answered.err().map(|error| format!("clocks and reminders stand still, since GET /gateway fails: {error}"));
        match (&fault, was_stopped) {
            (Some(fault), false) => tracing::error!("{fault}"),
            (None, true) => tracing::info!("Discord answers again, and the clocks run"),
            _ => {}
        }
        let may_run = fault.is_none();
        METRICS.set_fault(Network::Discord, PART, fault);
        may_run
    }

    pub async fn keep_time(&self, shards: &Sharding) {
        let service = &self.service;
        let mut noted_at = None;
        let mut unnoticed = Duration::ZERO;
        loop {
            tokio::time::sleep(TICK).await;
            let now = service.now();
            let tick = Instant::now();
            let is_connected = shards.is_connected();
            METRICS.set_connected(Network::Discord, is_connected);
            let is_due = clock_keeper::has_due_alarms(service, Network::Discord).await.unwrap_or(true);
            // Nobody loses on time unless Discord answers at that moment.
            if !is_connected || !self.may_run_clocks(is_due).await {
                if noted_at.take().is_some() {
                    unnoticed = TWO_HEARTBEATS;
                }
                tokio::time::sleep(3 * TICK).await;
                continue;
            }
            // A long gap between iterations, as when the process is paused, counts as an outage too.
            let since_noted = noted_at.map(|then| tick - then).filter(|since| *since < 3 * NOTE_EVERY);
            if since_noted.is_none_or(|since| since >= NOTE_EVERY) {
                let after_outage = since_noted.is_none().then_some(unnoticed);
                let noted = clock_keeper::note_reachable(service, Network::Discord, after_outage).await;
                let noted = noted.inspect_err(|error| tracing::warn!(%error, "cannot keep Discord's clocks"));
                noted_at = noted.is_ok().then_some(tick);
            }
            if is_due && noted_at.is_some() {
                clock_keeper::fire_due_alarms(service, Network::Discord, |_| Some(now)).await;
            }
        }
    }
}
