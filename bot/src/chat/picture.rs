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
    Evaluations {
        values: Vec<i16>,
        marked: Vec<usize>,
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

fn view(seat: &str, international: bool, path: &str) -> View {
    let mut view = View::default();
    view.seat = Side::from_name(seat);
    view.pieces = if international { PieceSet::International } else { PieceSet::Kanji };
    view.selected = path.get(..2).and_then(Origin::from_name);
    view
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

    pub fn evaluations(values: Vec<i16>, marked: Vec<usize>, alt: String) -> Self {
        Self { alt, subject: Subject::Evaluations { values, marked } }
    }

    fn draw(&self) -> Result<Vec<u8>, DrawError> {
        Ok(match &self.subject {
            Subject::Board { record, seat, international, path } => {
                saisho_render::png(&record.replay()?, &view(seat, *international, path))?
            }
            Subject::Ratings { kind, history } => {
                saisho_render::rating_graph(record::read("game", kind, GameKind::from_name)?, history)?
            }
            Subject::Evaluations { values, marked } => saisho_render::evaluation_graph(values, marked)?,
        })
    }

    /// Draws it off the async threads. A failure is logged, and the message goes without its picture.
    pub async fn png(&self) -> Option<Vec<u8>> {
        let picture = self.clone();
        let drawn = tokio::task::spawn_blocking(move || picture.draw());
        let drawn = drawn.await.unwrap_or_else(|error| Err(error.into()));
        drawn.inspect_err(|error| tracing::error!(%error, "cannot draw a picture")).ok()
    }

    /// A board in text, for a terminal.
    pub fn diagram(&self) -> Option<String> {
        let Subject::Board { record, seat, international, path } = &self.subject else { return None };
        saisho_render::diagram(&record.replay().ok()?, &view(seat, *international, path)).ok()
    }
}
