//! Where the bot talks: a network has communities, and a community has places.

use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::{CommunityId, Language, PlaceId, Zone};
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

/// A place, identified by its network's own ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub network: Network,
    pub community: String,
    pub channel: String,
    /// The channel that a thread belongs to.
    pub parent: Option<String>,
}

impl Address {
    /// The community id that stands for a user's direct messages with the bot.
    pub fn direct_community(user: &str) -> String {
        format!("{DIRECT_PREFIX}{user}")
    }

    /// The address of a user's direct messages. The adapter looks up the actual chat when it sends.
    pub fn of_user(network: Network, user: &str) -> Self {
        let community = Self::direct_community(user);
        Self { network, channel: community.clone(), community, parent: None }
    }

    /// A user's direct messages, treated as a place in this community. Used when a game's channel is gone.
    pub fn inbox_of(&self, user: &str) -> Self {
        Self { community: self.community.clone(), ..Self::of_user(self.network, user) }
    }

    /// The address of this thread's parent channel.
    pub fn of_parent(&self) -> Option<Self> {
        Some(Self { channel: self.parent.clone()?, parent: None, ..self.clone() })
    }

    /// The user's id, if this address was made by [`Self::of_user`] or [`Self::inbox_of`].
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

    /// Whether both addresses are the same place, ignoring `parent`, which one of them may not know.
    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.network, &self.community, &self.channel) == (other.network, &other.community, &other.channel)
    }
}

/// A channel, thread or room that is stored in the database.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub community: CommunityId,
    pub address: Address,
    /// The community's language, in which public messages are written.
    pub language: Language,
    /// The community's time zone.
    pub zone: Zone,
    /// Whether this is a private thread, which only its members can read.
    pub is_private: bool,
}

impl Place {
    /// The key in fair queues for background work in this place, which no player has asked for.
    pub fn owner(&self) -> Owner {
        Owner { community: self.address.community.clone(), member: self.address.channel.clone() }
    }
}
