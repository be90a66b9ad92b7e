//! The real binary: on its command line, in its console, and against a stand-in for Discord and a real Synapse.

#![recursion_limit = "256"]

mod command_line;
mod console;
mod discord_club;
mod discord_computer;
mod discord_correspondence;
mod discord_daily;
mod discord_edit_order;
mod discord_games;
mod discord_gateway;
mod discord_inbox;
mod discord_installs;
mod discord_learning;
mod discord_network;
mod discord_payloads;
mod discord_pitfalls;
mod discord_privacy;
mod discord_proxy;
mod discord_races;
mod discord_running;
mod discord_shards;
mod discord_study;
mod doctor;
mod faults;
#[cfg(unix)]
mod forgetting;
#[cfg(feature = "matrix")]
mod matrix;
mod names;
mod operations;
mod other_games;
#[cfg(unix)]
mod outside_engine;
mod released;
mod rooms;
mod stored_data;
mod support;
#[cfg(unix)]
mod terminal;
mod tournament;
mod upgrade;
mod upgrade_from_9;
