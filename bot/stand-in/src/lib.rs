//! A loopback stand-in for Discord, for testing a bot from the outside.
//!
//! It serves the REST routes and the gateway that a bot built on interactions needs, keeps a model of the chat, and
//! lets a test act as the people in it. Whatever Discord would refuse gets Discord's error code and is recorded as a
//! violation, unless the test brought the failure about itself.
//!
//! ```no_run
//! use saisho_stand_in::{Channel, StandIn, User};
//!
//! # async fn example() {
//! let discord = StandIn::start().await;
//! // Start the bot here, with `discord.url()` and `discord.token()`.
//! discord.wait_until_ready().await;
//!
//! let (ann, bob) = (User::new(201, "ann"), User::new(202, "bob"));
//! let channel = Channel::in_guild(300, 400);
//! let challenge = discord.slash(&ann, &channel, "challenge", &[("opponent", (&bob).into())]).await;
//! assert_eq!(challenge.message().pinged, [bob.id]);
//! discord.press(&bob, challenge.message(), "Accept").await;
//! discord.assert_no_violations();
//! # }
//! ```

mod account;
mod actions;
mod channel;
mod command_line;
mod conditions;
mod faults;
mod gateway;
mod guild;
mod limits;
mod message;
mod mishaps;
mod rate_limits;
mod refusal;
mod rest;
mod route;
mod server;
mod stand_in;
mod user;
mod world;

pub use actions::{Answer, Interaction};
pub use channel::Channel;
pub use command_line::Argument;
pub use conditions::Conditions;
pub use faults::{Fault, Requests};
pub use gateway::Disconnect;
pub use message::{Attachment, Button, MenuOption, Message};
pub use route::Route;
pub use server::Request;
pub use stand_in::StandIn;
pub use user::User;

use serde_json::Value;

/// The id of both the bot's user and its application.
const BOT_ID: u64 = 100;
const BOT_TOKEN: &str = "MTAw.stand-in.not-a-real-token";

/// The elements of a JSON array. Anything else has none, as Discord treats null like an absent list.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON string, or nothing if the value is absent.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// An id, which may be spelt as a number or as a string.
fn id_in(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}
