//! The real binary: on its command line, in its console, and against a stand-in for Discord.

mod command_line;
mod console;
mod discord_games;
mod discord_pitfalls;
mod discord_running;
mod other_games;
mod support;
