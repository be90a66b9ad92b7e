//! The gateway, over which Discord sends events.
//!
//! serenity's own client is not used. It ignores `resume_gateway_url`, spins on a failed resume, hides why a
//! connection was closed and drops the events that it cannot parse, and only its runner can read a `Shard`'s socket.

mod connection;
mod events;
mod guilds;
mod logins;
mod shard;
mod sharding;

use serde::Deserialize;

pub use connection::Connection;
pub use logins::LoginLimit;
pub use sharding::Sharding;

/// Discord's answer to `GET /gateway/bot`.
#[derive(Deserialize)]
pub struct Advice {
    pub url: String,
    /// How many shards it recommends.
    pub shards: u32,
    #[serde(rename = "session_start_limit")]
    pub logins: LoginLimit,
}
