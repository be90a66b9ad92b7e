//! A tournament's messages and pictures.

pub mod card;
pub mod entries;
pub mod export;
pub mod notices;
pub mod panel;
pub mod rounds;
pub mod standings;
pub mod words;
