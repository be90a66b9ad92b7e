//! A picture that is yet to be drawn. Like [`Message`](super::Message), it is a stored format.

use saisho_render::{PieceSet, RenderError, View};
use saisho_rules::shogi::Origin;
use saisho_rules::{Game, GameKind, Side};
use serde::{Deserialize, Serialize};

use crate::record::{self, Record, RecordError};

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
    Ratings {
        kind: String,
        history: Vec<i16>,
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

    pub fn ratings(kind: GameKind, history: &[i64], alt: String) -> Self {
        let history = history.iter().map(|&rating| rating.clamp(i16::MIN.into(), i16::MAX.into()) as i16).collect();
        Self { alt, subject: Subject::Ratings { kind: kind.name().to_owned(), history } }
    }

    /// Has a board drawn by `board`, and a graph by `graph`.
    fn draw<T>(
        &self,
        board: fn(&Game, &View) -> Result<T, RenderError>,
        graph: fn(GameKind, &[i16]) -> Result<T, RenderError>,
    ) -> Result<T, DrawError> {
        match &self.subject {
            Subject::Board { record, seat, international, path } => {
                let mut view = View::default();
                view.seat = Side::from_name(seat);
                view.pieces = if *international { PieceSet::International } else { PieceSet::Kanji };
                view.selected = path.get(..2).and_then(Origin::from_name);
                Ok(board(&record.replay()?, &view)?)
            }
            Subject::Ratings { kind, history } => Ok(graph(record::read("game", kind, GameKind::from_name)?, history)?),
        }
    }

    /// Draws it off the async threads. A failure is logged, and the message goes without its picture.
    pub async fn png(&self) -> Option<Vec<u8>> {
        let picture = self.clone();
        let drawn = tokio::task::spawn_blocking(move || picture.draw(saisho_render::png, saisho_render::rating_graph));
        let drawn = drawn.await.unwrap_or_else(|error| Err(error.into()));
        drawn.inspect_err(|error| tracing::error!(%error, "cannot draw a picture")).ok()
    }

    /// A board in text, for a terminal.
    pub fn diagram(&self) -> Option<String> {
        self.draw(saisho_render::diagram, |_, _| Ok(String::new())).ok().filter(|diagram| !diagram.is_empty())
    }
}
