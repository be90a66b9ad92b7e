//! Nothing here knows SQL, a network or any one game. As in the crate, a module imports only from those above it.

// What every command works with.
mod claims;
mod engine_threads;
mod throttle;

mod state;

pub mod cards;

mod outbox;

mod context;

mod lookup;

pub mod secrets;

// The features.
pub mod records;

pub mod play;

pub mod coach;

mod study;

pub mod club;

mod community;

// The ways in.
mod caller;
mod numbered;

mod router;

mod requests;

mod speaker;

mod suggest;

pub use claims::Claim;
pub use requests::Reply;
pub use state::Service;
