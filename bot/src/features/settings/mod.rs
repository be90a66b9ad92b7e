//! What a player chooses in `/settings`, and a community in `/admin`.

pub mod admin;
pub mod player;
