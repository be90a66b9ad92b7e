//! A picture that is yet to be drawn. Like [`Message`](super::Message), it is a stored format.

use saisho_render::{PieceSet, RenderError, View};
use saisho_rules::shogi::Origin;
use saisho_rules::{Game, Side};
use serde::{Deserialize, Serialize};

use crate::record::{Record, RecordError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Says in words what the picture shows.
    pub alt: String,
    subject: Subject,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Board {
        record: Record,
        seat: String,
        international: bool,
        /// The answers so far on the way to a move, which start with the piece to mark.
        path: String,
    },
}

#[derive(Debug, thiserror::Error)]
enum DrawError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Thread(#[from] tokio::task::JoinError),
}

impl Picture {
    pub fn board(game: &Game, seat: Side, international: bool, path: &str, alt: String) -> Self {
        Self {
            alt,
            subject: Subject::Board {
                record: Record::of(game),
                seat: seat.name().to_owned(),
                international,
                path: path.to_owned(),
            },
        }
    }

    fn scene(&self) -> Result<(Game, View), RecordError> {
        let Subject::Board { record, seat, international, path } = &self.subject;
        let mut view = View::default();
        view.seat = Side::from_name(seat);
        view.pieces = if *international { PieceSet::International } else { PieceSet::Kanji };
        view.selected = path.get(..2).and_then(Origin::from_name);
        Ok((record.replay()?, view))
    }

    /// Draws it off the async threads. A failure is logged, and the message goes without its picture.
    pub async fn png(&self) -> Option<Vec<u8>> {
        let picture = self.clone();
        let drawn = tokio::task::spawn_blocking(move || -> Result<Vec<u8>, DrawError> {
            let (game, view) = picture.scene()?;
            Ok(saisho_render::png(&game, &view)?)
        });
        let drawn = drawn.await.unwrap_or_else(|error| Err(error.into()));
        drawn.inspect_err(|error| tracing::error!(%error, "cannot draw a picture")).ok()
    }

    /// The same in text, for a terminal.
    pub fn diagram(&self) -> Option<String> {
        let (game, view) = self.scene().ok()?;
        saisho_render::diagram(&game, &view).ok()
    }
}
