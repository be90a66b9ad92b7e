//! Diagrams of the rules: their topics, and the page and the words that they share.

pub(crate) mod page;
mod topic;
pub(crate) mod words;

pub use self::topic::Topic;
