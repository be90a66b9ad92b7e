//! Users and players.

use super::{PlayerId, PlayerSettings};

/// A user of a chat network. The id identifies them; the name is only for display.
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

/// A user who is stored in the database, with their name in one community.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub user: User,
    pub settings: PlayerSettings,
}

impl Player {
    /// True after `/forget-me`, which erases everything but their seats in other players' games.
    pub fn is_forgotten(&self) -> bool {
        self.user.id.is_empty()
    }
}
