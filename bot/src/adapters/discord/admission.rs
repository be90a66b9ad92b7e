//! How much the bot takes on at once, and whose turn it is.

use std::time::Duration;

use crate::sync::{Allowance, FairQueue};

/// With the wait for the database, this leaves time to say "busy" within Discord's three seconds.
pub const WAIT_TO_BE_JUDGED: Duration = Duration::from_secs(1);

pub struct Admission {
    /// The interactions that are being answered, by server. It bounds the pictures in memory.
    pub in_hand: Allowance,
    /// The way to the database. Its own queue is first come, first served, so this one is kept short.
    pub judging: FairQueue,
    /// The animations and paper cubes that wait to be drawn, by player.
    pub slow_pictures: Allowance,
}

impl Admission {
    pub fn new() -> Self {
        Self { in_hand: Allowance::new(2000, 1000), judging: FairQueue::new(32), slow_pictures: Allowance::new(100, 2) }
    }
}
