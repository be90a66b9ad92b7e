//! The types that adapters and the service exchange: requests in, messages out, and what each network supports.

mod action;
mod attachment;
mod capabilities;
mod file;
mod message;
mod picture;
mod post;
mod request;

pub use action::{Action, CardFacts, Control, Role, TextBox};
pub use attachment::Attachment;
pub use capabilities::{Capabilities, may_have_threads};
pub use file::{Document, File};
pub use message::{Anchor, Message, MessageKind, Placement, Visibility};
#[cfg(feature = "matrix")]
pub use picture::Strip;
pub use picture::{BoardStyle, CardStyle, Picture, Summary};
pub use post::{Post, QueuedPost};
pub use request::{Gesture, NamedUser, Origin, PressedMessage, Request};
