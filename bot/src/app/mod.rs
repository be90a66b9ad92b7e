//! What adapters call: the path of a request from its caller to its reply, and reports about places.

mod caller;
mod delivery;
pub mod features;
mod numbered;
mod places;
mod requests;
mod room_upgrade;
mod router;
mod secrets;
mod speaker;
mod suggest;
mod threads;

pub use self::requests::Reply;
