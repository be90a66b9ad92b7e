//! Those who talk to the bot.

use super::{PlayerId, PlayerSettings};

/// Somebody on a network. The id is who they are; the name is only for show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub id: String,
    pub name: String,
    pub is_bot: bool,
}

impl User {
    pub fn person(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), name: name.into(), is_bot: false }
    }
}

/// A user as the database knows them, under their name in one community.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub user: User,
    pub settings: PlayerSettings,
}

impl Player {
    /// True after `/forget-me`, which leaves only their seats in other players' games.
    pub fn is_forgotten(&self) -> bool {
        self.user.id.is_empty()
    }
}
