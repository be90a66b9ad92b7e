//! One folder or file for each feature, with its model, queries, commands, messages and tasks.
//!
//! A feature imports only from those above it in this list, which `tests/layers.rs` checks.

// Scores, ratings, and `/leaderboard`.
pub mod leaderboard;

// Round robins, Swisses and knockouts.
pub mod tournament;

// A standing order of players, who challenge those above them.
pub mod ladder;

// The position that a player works on alone: a lesson, a puzzle or the daily race.
pub mod exercise;

// The daily race, with its table and its streaks.
pub mod daily;

// Lessons, puzzles, hints and reviews.
pub mod coach;

// `/analyse`: boards on which to step through a game and try moves.
pub mod study;

// Results, champions and the daily post, made where a community asks for them.
pub mod news;

// Lists of games: `/games`, `/next-game` and `/lobby`.
pub mod lobby;

// The daily digest, and direct messages that are refused.
pub mod inbox;

pub mod help;

pub mod profile;

// `/replay`, `/export` and `/cube`.
pub mod share;

pub mod vacation;

// Bans, and annulling games.
pub mod moderation;

// `/settings` and `/admin`.
pub mod settings;

// `/forget-me`, and erasing what has been kept long enough.
pub mod privacy;
