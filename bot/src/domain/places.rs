//! Where the bot talks: a network has communities, and a community has places.

use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{CommunityId, Language, PlaceId};
use crate::sync::Owner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, VariantNames, sqlx::Type)]
#[strum(serialize_all = "kebab-case")]
#[sqlx(rename_all = "kebab-case")]
pub enum Network {
    Discord,
    Matrix,
    Console,
}

const DIRECT_PREFIX: &str = "dm:";

/// A place, in its network's own ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub network: Network,
    pub community: String,
    pub channel: String,
    /// The channel that a thread belongs to.
    pub parent: Option<String>,
}

impl Address {
    /// The community that is one user's direct messages with the bot.
    pub fn direct_community(user: &str) -> String {
        format!("{DIRECT_PREFIX}{user}")
    }

    /// Wherever a user's direct messages arrive. The adapter finds the chat as it sends.
    pub fn of_user(network: Network, user: &str) -> Self {
        let community = Self::direct_community(user);
        Self { network, channel: community.clone(), community, parent: None }
    }

    /// A user's direct messages as a place of this community, for a game that has lost its channel.
    pub fn inbox_of(&self, user: &str) -> Self {
        Self { community: self.community.clone(), ..Self::of_user(self.network, user) }
    }

    /// The channel that holds this thread.
    pub fn of_parent(&self) -> Option<Self> {
        Some(Self { channel: self.parent.clone()?, parent: None, ..self.clone() })
    }

    /// The user, if this is the address of one and not of a chat.
    pub fn user(&self) -> Option<&str> {
        self.channel.strip_prefix(DIRECT_PREFIX)
    }

    pub fn is_direct(community: &str) -> bool {
        community.starts_with(DIRECT_PREFIX)
    }

    /// The channel whose settings apply here: a thread follows its parent.
    pub fn main_channel(&self) -> &str {
        self.parent.as_deref().unwrap_or(&self.channel)
    }

    /// Whether both name one place, even if only one knows its parent.
    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.network, &self.community, &self.channel) == (other.network, &other.community, &other.channel)
    }
}

/// A channel, a thread or a room, as the database knows it.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub community: CommunityId,
    pub address: Address,
    /// Its community's language, in which public messages are written.
    pub language: Language,
    /// It is a private thread, which only those who were added to it can read.
    pub is_private: bool,
}

impl Place {
    /// Whose turn it takes in a queue, for work that no player has asked for just now.
    pub fn owner(&self) -> Owner {
        Owner { community: self.address.community.clone(), member: self.address.channel.clone() }
    }
}
