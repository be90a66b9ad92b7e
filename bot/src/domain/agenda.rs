//! What the bot is to do in a place with nobody asking. These types are stored as JSON.

use serde::{Deserialize, Serialize};

use super::{DutyId, GameId, Place, PlayerId, TournamentId};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    /// Start a tournament, or call it off if it lacks players or a set time.
    StartTournament(TournamentId),
    /// Do whatever a tournament needs next: forfeits, games, a round or its podium.
    DirectTournament(TournamentId),
    RewriteCard(TournamentId),
    PostNews,
    PostPuzzle,
    PostChampions,
    /// Its place is the address of that player.
    SendDigest(PlayerId),
}

impl Duty {
    /// A later duty with the same subject takes its place.
    pub fn subject(self, place: &Place) -> String {
        match self {
            Self::StartTournament(id) => format!("start {id}"),
            Self::DirectTournament(id) => format!("direct {id}"),
            Self::RewriteCard(id) => format!("card {id}"),
            Self::SendDigest(player) => format!("digest {player}"),
            Self::PostNews => format!("news {}", place.id),
            Self::PostPuzzle => format!("puzzle {}", place.community),
            Self::PostChampions => format!("champions {}", place.community),
        }
    }
}

/// A duty whose time has come.
pub struct DueDuty {
    pub id: DutyId,
    pub place: Place,
    pub duty: Duty,
}

/// Something for the news. It is put into words only as it is posted, so it holds no name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NewsItem {
    Result(GameId),
    Round(TournamentId, u32),
    TournamentWon(TournamentId),
}
