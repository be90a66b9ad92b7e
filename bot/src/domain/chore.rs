//! Work on the records that is too long for one transaction. It is stored as JSON until it is done.

use serde::{Deserialize, Serialize};

use super::{CommunityId, GameId, PlayerId};

/// Each can be begun again from the start, as after a crash.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chore {
    /// Work out a game's ratings afresh.
    Rerate { community: CommunityId, kind: String },
    /// Annul a player's wins and draws, up to the latest that the admin knew of.
    Annul { community: CommunityId, player: PlayerId, up_to: GameId },
    /// Put those games back.
    Restore { community: CommunityId, player: PlayerId },
    /// Erase the results of a player who has been forgotten.
    EraseResults { player: PlayerId },
}

impl Chore {
    /// A later chore with the same subject takes its place.
    pub fn subject(&self) -> String {
        match self {
            Self::Rerate { community, kind } => format!("ratings {community} {kind}"),
            Self::Annul { community, player, .. } | Self::Restore { community, player } => {
                format!("games {community} {player}")
            }
            Self::EraseResults { player } => format!("results {player}"),
        }
    }
}
