//! Decides who may see a game or a tournament. All visibility checks go through here.

use std::sync::Arc;

use super::{HostedGame, Place, PlayerId};

/// The current read permissions for one community's channels. Both methods return false if unsure.
pub trait Readers: Send + Sync {
    fn can_read(&self, member: &Member, place: &Place) -> bool;

    /// Whether everybody who can read `shown_in` can read `place` too.
    fn all_can_read(&self, shown_in: &Place, place: &Place) -> bool;
}

/// One person in a community.
#[derive(Clone)]
pub struct Member {
    pub player: PlayerId,
    /// The network's ids of the user and of their roles.
    pub user: String,
    pub roles: Vec<String>,
}

/// The audience of a reply: one member, or everybody in a place.
#[derive(Clone)]
pub struct Viewer {
    pub here: Place,
    /// `None` stands for everybody who can read `here`.
    pub member: Option<Member>,
    /// `None` if the network has not sent permissions, or if the community is a single room.
    pub readers: Option<Arc<dyn Readers>>,
}

impl Viewer {
    pub fn player(&self) -> Option<PlayerId> {
        self.member.as_ref().map(|member| member.player)
    }

    fn can_read(&self, place: &Place) -> bool {
        if place.community != self.here.community {
            return false;
        }
        // Whoever is in a channel or in one of its threads can read that channel and its public threads.
        let is_under_this_channel =
            !place.is_private && place.address.main_channel() == self.here.address.main_channel();
        place.id == self.here.id
            || is_under_this_channel
            || self.readers.as_ref().is_some_and(|readers| match &self.member {
                Some(member) => readers.can_read(member, place),
                None => readers.all_can_read(&self.here, place),
            })
    }

    /// A game or tournament is visible to its players, and to anyone who can read the place where it is played.
    pub fn may_see(&self, place: &Place, is_player: impl Fn(PlayerId) -> bool) -> bool {
        self.player().is_some_and(is_player) || self.can_read(place)
    }

    pub fn may_see_game(&self, hosted: &HostedGame) -> bool {
        let is_player = |player| hosted.side_of(player).is_some();
        // An invitation is meant for whoever is given its code, so hide it from the rest of the community.
        if hosted.code().is_some() {
            return self.player().is_some_and(is_player) || hosted.is_played_in(self.here.id);
        }
        hosted.places().any(|place| self.may_see(place, is_player))
    }
}
