pub mod console;
pub mod discord;
mod logins;
#[cfg(feature = "matrix")]
pub mod matrix;
mod report;

use std::time::Duration;

use backon::ExponentialBuilder;
pub use logins::{DiscordConfig, MatrixConfig, Reactions};
use report::remedy_for_no_answer;
pub use report::{Report, counted};

/// A Discord server or a Matrix room that the bot is in.
pub struct Room {
    pub id: String,
    /// As its members have named it. It is untrusted text.
    pub name: String,
}

/// Waits that double from `first` up to `longest`, and never run out.
const fn backoff(first: Duration, longest: Duration) -> ExponentialBuilder {
    ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest).without_max_times()
}
