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

pub use sharding::Sharding;
