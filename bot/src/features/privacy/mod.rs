//! Erasing: a player who asks to be forgotten, and whatever has been kept long enough.
//!
//! This erases what all features share. Each feature erases its own rows when it gets the hook.

pub mod direct_chats;
pub mod forget;
pub mod retention;
#[cfg(test)]
mod tests;
