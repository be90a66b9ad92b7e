//! What a player chooses in `/settings`, and a community in `/admin`.

pub mod admin;
mod admin_panel;
pub mod player;
