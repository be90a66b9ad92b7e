//! Diagrams of the rules: their topics, and the page and the words that they share.

pub mod page;
mod topic;
pub mod words;

pub use self::topic::Topic;
