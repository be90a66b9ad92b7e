//! How slow and how strict the stand-in is.

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::Rng;

use crate::StandIn;

/// The network between the bot and Discord. Each delay is drawn afresh, evenly from its range.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// The round trip of any request. It takes effect half-way.
    pub request: RangeInclusive<Duration>,
    /// What a file adds before its request takes effect.
    pub upload: RangeInclusive<Duration>,
    /// 50 requests a second with the bot's token, 5 posts and 5 edits in 5 s in a channel, and 5 requests in 2 s
    /// with an interaction's token. To be told 429 is a violation.
    pub rate_limits: bool,
}

const NO_DELAY: RangeInclusive<Duration> = Duration::ZERO..=Duration::ZERO;

impl Conditions {
    /// No delay and no limit, which is how a stand-in starts.
    pub const LOOPBACK: Self = Self { request: NO_DELAY, upload: NO_DELAY, rate_limits: false };
    /// 100 to 300 ms a request, and rate limits.
    pub const DISTANT: Self =
        Self { request: Duration::from_millis(100)..=Duration::from_millis(300), upload: NO_DELAY, rate_limits: true };
    /// The same, and uploads of 1 to 4 s.
    pub const SLOW_UPLOADS: Self = Self { upload: Duration::from_secs(1)..=Duration::from_secs(4), ..Self::DISTANT };

    pub(crate) fn delays(&self, has_file: bool) -> Delays {
        let mut chance = rand::rng();
        let upload = if has_file { chance.random_range(self.upload.clone()) } else { Duration::ZERO };
        Delays { one_way: chance.random_range(self.request.clone()) / 2, upload }
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self::LOOPBACK
    }
}

/// The delays of one request.
#[derive(Clone, Copy)]
pub(crate) struct Delays {
    pub one_way: Duration,
    pub upload: Duration,
}

/// Sleeps, unless there is no delay: even a timer of no length costs a millisecond.
pub(crate) async fn pass(delay: Duration) {
    if !delay.is_zero() {
        tokio::time::sleep(delay).await;
    }
}

impl StandIn {
    /// Applies to requests from now on.
    pub fn set_conditions(&self, conditions: Conditions) {
        self.shared.change(|world| world.conditions = conditions);
    }
}
