//! What the courier needs of a network.

use std::time::Duration;

use crate::chat::QueuedPost;
use crate::domain::{Address, Network, PostId};

#[derive(Debug, thiserror::Error)]
pub enum SendError {
    /// It may work later; not before the given time, if the network gave one.
    #[error("{0}")]
    Temporary(String, Option<Duration>),
    #[error("the bot may not post there: {0}")]
    Forbidden(String),
    #[error("the channel is gone")]
    Gone,
    #[error("the message will never be taken: {0}")]
    Rejected(String),
}

/// The result of a successful send.
pub enum Sent {
    /// It is shown, under this id if the network gave one.
    Shown(Option<String>),
    /// A thread was opened for its game, and it is still to be sent there.
    ThreadOpened(Address),
    /// The same where a thread is no place: the game's posts are to go under the message with this id.
    ThreadStarted(String),
}

/// A network's way of posting a message.
pub trait Transport: Send + Sync + 'static {
    const NETWORK: Network;
    /// Whether only each game's messages must keep their order, and not all those of a place.
    const SENDS_GAMES_SIDE_BY_SIDE: bool = false;

    fn send(&self, queued: &QueuedPost) -> impl Future<Output = Result<Sent, SendError>> + Send;

    /// False if the bot is known to be barred from a place, even though a message may have got there another way.
    fn may_post(&self, _place: &Address) -> bool {
        true
    }

    /// Takes the buttons off a board that a later one has replaced, if that is cheap. If they stay, a press is refused.
    fn retire(&self, _place: &Address, _board: &str, _outdated_by: PostId) -> impl Future<Output = ()> + Send {
        async {}
    }
}
