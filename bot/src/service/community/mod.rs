//! The people and places around the games: settings, privacy, and the bot's coming and going.

pub mod admin;
mod annulment;
mod bans;
mod places;
pub mod privacy;
mod room_upgrade;
pub mod settings;
