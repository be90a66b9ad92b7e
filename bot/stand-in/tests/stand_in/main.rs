//! The stand-in's own tests, in one binary to keep linking short.

mod chat;
mod limits;
mod raw_bot;
mod with_serenity;
