//! A tournament's messages and pictures.

pub mod card;
pub mod export;
pub mod rounds;
pub mod standings;
pub mod words;
