//! Keeps a jump of the host's clock from costing anybody a game.
//!
//! The bot uses a monotonic clock. When the host's clock jumps, the bot's is moved to match, and every running turn is
//! moved with it in the same transaction.

use std::time::Duration;

use super::Service;
use crate::db::{self, LAST_REACHABLE};
use crate::domain::{Network, SteadyClock, Timestamp, millis};

/// A smaller difference is left alone.
const SMALLEST_JUMP: Duration = Duration::from_secs(2);

/// Moves what is timed on these networks by `jump` milliseconds, and the service's clock by `move_clock`.
pub async fn follow_jump(
    service: &Service,
    networks: &[Network],
    jump: i64,
    move_clock: impl Fn(i64),
) -> db::Result<()> {
    let mut tx = service.store.write_with_long_wait().await?;
    for &network in networks {
        tx.shift_times(network, jump).await?;
        if let Some(Timestamp(at)) = tx.bookmark(network, LAST_REACHABLE).await? {
            tx.set_bookmark(network, LAST_REACHABLE, &Timestamp(at + jump)).await?;
        }
    }
    move_clock(jump);
    tx.commit().await.inspect_err(|_| move_clock(-jump))
}

pub async fn run(service: &Service, networks: &[Network], clock: &SteadyClock) {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let jump = Timestamp::now().0 - clock.now().0;
        if jump.abs() > millis(SMALLEST_JUMP) {
            match follow_jump(service, networks, jump, |by| clock.move_by(by)).await {
                Ok(()) => tracing::warn!(
                    seconds = jump / 1000,
                    "the host's clock jumped; running turns keep the time they had"
                ),
                Err(error) => tracing::error!(%error, "cannot follow a jump of the host's clock"),
            }
        }
    }
}
