//! Runs the clocks only while Discord's players can move, and gives back the time when they could not.

use std::time::Duration;

use serenity::all::{ConnectionStage, ShardManager};

use crate::chat::Network;
use crate::service::Service;

const TICK: Duration = Duration::from_secs(1);
/// After a crash, players get back at most this much more than they lost.
const NOTE_EVERY: Duration = Duration::from_secs(10);

pub async fn keep_time(service: &Service, shards: &ShardManager, shard_count: u32) {
    let mut noted_at = None;
    loop {
        let connected =
            shards.runners.lock().await.values().filter(|runner| runner.stage == ConnectionStage::Connected).count();
        let now = service.now();
        // A long silence of this loop itself, as when the machine sleeps, is downtime too.
        let since_noted = noted_at.map(|then| now.since(then)).filter(|since| *since < 3 * NOTE_EVERY);
        if connected < shard_count as usize {
            noted_at = None;
        } else if since_noted.is_none_or(|since| since >= NOTE_EVERY) {
            let noted = service.note_reachable(Network::Discord, since_noted.is_none()).await;
            noted_at =
                noted.inspect_err(|error| tracing::warn!(%error, "cannot keep Discord's clocks")).ok().map(|()| now);
        }
        if noted_at.is_some() {
            service.judge_clocks(Network::Discord, |_| Some(now)).await;
        }
        tokio::time::sleep(TICK).await;
    }
}
