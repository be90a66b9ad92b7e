//! Work for the engine that is stored until it is done.

use super::{GameId, JobId, Place, named_enum};

named_enum! {
    pub enum JobKind {
        ComputerMove = "move",
        Review = "review",
    }
}

pub struct Job {
    pub id: JobId,
    pub game: GameId,
    /// Where the result is to be posted.
    pub place: Place,
}
