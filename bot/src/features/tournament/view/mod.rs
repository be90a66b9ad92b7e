//! A tournament's messages and pictures.

mod bracket;
pub mod card;
mod crosstable;
pub mod export;
pub mod list;
pub mod rounds;
pub mod standings;
pub mod words;
