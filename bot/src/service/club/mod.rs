//! Tournaments and ladders. What happens in a tournament with nobody asking is in `workers/director.rs`.

pub(super) mod create;
pub(super) mod entry;
pub(super) mod ladder;
pub mod lifecycle;
mod lookup;
pub(super) mod organise;
pub(super) mod show;
