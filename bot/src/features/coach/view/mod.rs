//! The coach's messages.

pub mod exercise;
pub mod hint;
pub mod lesson;
pub mod review;
