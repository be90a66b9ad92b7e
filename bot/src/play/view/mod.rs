//! Turns a game into messages: its board, its cards and its buttons. There is no I/O here.

pub mod audience;
pub mod board;
pub mod buttons;
pub mod cards;
pub mod clocks;
pub mod controls;
mod ending;
pub mod links;
pub mod notices;
pub mod options;
pub mod page;
pub mod panel;
pub mod picture;
pub mod plans;
pub mod questions;
