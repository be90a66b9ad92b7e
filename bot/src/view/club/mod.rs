//! Tournaments, ladders and the news.

mod bracket;
pub mod card;
mod crosstable;
pub mod export;
pub mod ladder;
pub mod list;
pub mod news;
pub mod rounds;
pub mod standings;
mod words;

pub use words::medal;
