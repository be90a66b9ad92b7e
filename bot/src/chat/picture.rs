//! A picture that is yet to be drawn. It is part of a message, and so a stored format.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use saisho_render::chart::Chart;
use saisho_render::{Cards, PieceSet, RenderError, Topic, View};
use saisho_rules::cube::Cube;
use saisho_rules::shogi::{Notation, Origin, Square};
use saisho_rules::{Game, GameKind, Move, Side};
use serde::{Deserialize, Serialize};

use super::File;
use crate::domain::{Language, Line, Record, RecordError, record};
use crate::sync::{FairQueue, LowPriorityThread, Owner, WorkError};
use crate::text::{Locale, Text};

/// Boards are drawn on all cores but one, which is left for the database, since every move waits for that.
static QUICK_PICTURES: LazyLock<FairQueue> =
    LazyLock::new(|| FairQueue::new(std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1)));
/// Slow pictures are drawn one at a time, in a queue of their own, and give way to boards.
static SLOW_PICTURES: LazyLock<LowPriorityThread> = LazyLock::new(LowPriorityThread::default);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Says in words what the picture shows.
    pub alt: String,
    #[serde(default)]
    repeated: usize,
    #[serde(rename = "subject")]
    content: Content,
    #[serde(default)]
    language: Language,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Board {
    record: Record,
    #[serde(skip)]
    replayed: Replayed,
    #[serde(flatten)]
    style: BoardStyle,
}

/// How a position is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardStyle {
    pub seat: String,
    pub international: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub japanese_ranks: bool,
    /// The choices made so far on the way to a move. They start with the piece to mark.
    pub path: String,
    /// Black's and White's.
    pub names: [Option<Text>; 2],
    pub is_race: bool,
    pub recent_moves: usize,
    pub cards: CardStyle,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Summary>,
    /// For a review: the line of the move that was played, and that of the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<[Line; 2]>,
    /// It is set only as the picture is sent.
    #[serde(skip)]
    pub strip: Strip,
}

/// What is written under a board, for a chat that may show the picture alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strip {
    /// Tells the game from others.
    pub title: Option<String>,
    pub words: Option<String>,
    /// What to type. With it, the strip also says whose turn it is.
    pub prompt: Option<String>,
}

/// How much the card of each legal move tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CardStyle {
    #[default]
    Full,
    Faces,
    Hidden,
}

/// What the last picture of a game of Saisho adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The index of the move that decided the game.
    pub turning_point: Option<usize>,
    /// How often Black's player and White's have beaten each other.
    pub wins: Option<[u32; 2]>,
}

impl Board {
    fn game(&self) -> Result<Arc<Game>, RecordError> {
        self.replayed.0.clone().map_or_else(|| self.record.replay().map(Arc::new), Ok)
    }
}

/// The record's game, kept to save replaying it. A picture that was read back from the outbox has none.
#[derive(Clone, Debug, Default)]
struct Replayed(Option<Arc<Game>>);

impl PartialEq for Replayed {
    /// Always equal, since the board's record is compared anyway.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Board(Board),
    Replay(Board),
    /// Only in messages that were stored before a profile became one chart.
    Ratings {
        kind: String,
        history: Vec<i16>,
    },
    Evaluations {
        values: Vec<i16>,
        marked: Vec<usize>,
    },
    Rules {
        kind: String,
        topic: String,
        international: bool,
    },
    PaperCube {
        kind: String,
        cube: String,
    },
    Chart(Chart),
}

#[derive(Debug, thiserror::Error)]
enum DrawError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Thread(#[from] tokio::task::JoinError),
    #[error(transparent)]
    LowPriorityThread(#[from] WorkError),
}

impl Picture {
    fn new(locale: Locale, content: Content, alt: Text) -> Self {
        Self { alt: alt.plain(), repeated: 0, content, language: locale.language }
    }

    pub fn board(locale: Locale, game: &Game, mut style: BoardStyle, alt: Text) -> Self {
        style.japanese_ranks = locale.notation == Notation::Japanese;
        let board = Board { record: Record::of(game), replayed: Replayed(Some(Arc::new(game.clone()))), style };
        Self::new(locale, Content::Board(board), alt)
    }

    /// Notes that the first `bytes` of its alt text repeat what its message says.
    pub fn repeating(self, bytes: usize) -> Self {
        Self { repeated: bytes, ..self }
    }

    /// Its alt text without the repeated part, for a network that prints it under the message's own words.
    pub fn alt_beside_message(&self) -> &str {
        self.alt.get(self.repeated..).unwrap_or(&self.alt).trim_start()
    }

    /// Whether it shows one position.
    pub fn is_board(&self) -> bool {
        matches!(self.content, Content::Board(_))
    }

    /// Only a board has room for a strip.
    pub fn with_strip(mut self, strip: Strip) -> Self {
        if let Content::Board(board) = &mut self.content {
            board.style.strip = strip;
        }
        self
    }

    /// A board's whole game, as an animation.
    pub fn into_replay(self, alt: Text) -> Self {
        let content = match self.content {
            Content::Board(board) => Content::Replay(board),
            other => other,
        };
        Self { alt: alt.plain(), content, ..self }
    }

    pub fn evaluations(locale: Locale, values: Vec<i16>, marked: Vec<usize>, alt: Text) -> Self {
        Self::new(locale, Content::Evaluations { values, marked }, alt)
    }

    pub fn rules(locale: Locale, kind: GameKind, topic: Topic, international: bool, alt: Text) -> Self {
        Self::new(
            locale,
            Content::Rules { kind: kind.name().to_owned(), topic: topic.name().to_owned(), international },
            alt,
        )
    }

    pub fn paper_cube(locale: Locale, kind: GameKind, cube: Cube, alt: Text) -> Self {
        Self::new(locale, Content::PaperCube { kind: kind.name().to_owned(), cube: cube.to_string() }, alt)
    }

    pub fn chart(locale: Locale, chart: Chart, alt: Text) -> Self {
        Self::new(locale, Content::Chart(chart), alt)
    }

    /// The players' names on a board.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        let board = if let Content::Board(board) | Content::Replay(board) = &self.content { Some(board) } else { None };
        board.into_iter().flat_map(|board| board.style.names.iter().flatten())
    }

    /// Whether it may take seconds to draw.
    pub fn is_slow(&self) -> bool {
        matches!(self.content, Content::Replay(_) | Content::PaperCube { .. })
    }

    fn plain_view(&self, international: bool) -> View {
        let mut view = View::default();
        view.language = self.language.in_pictures();
        view.pieces = if international { PieceSet::International } else { PieceSet::Kanji };
        view
    }

    fn view(&self, Board { style: board, .. }: &Board) -> View {
        let mut view = self.plain_view(board.international);
        view.seat = Side::from_name(&board.seat);
        view.names = board.names.each_ref().map(|name| name.as_ref().map(Text::plain));
        view.race = board.is_race;
        view.recent_moves = board.recent_moves;
        view.cards = match board.cards {
            CardStyle::Full => Cards::Full,
            CardStyle::Faces => Cards::Faces,
            CardStyle::Hidden => Cards::Hidden,
        };
        view.summary =
            board.summary.map(|Summary { turning_point, wins }| saisho_render::Summary { turning_point, wins });
        let read = |line: &Line| line.iter().map_while(|written| written.parse().ok()).map(Move::Cube).collect();
        view.comparison = board.comparison.as_ref().map(|lines| lines.each_ref().map(read));
        view.japanese_ranks = board.japanese_ranks;
        Strip { title: view.title, words: view.caption, prompt: view.prompt } = board.strip.clone();
        view.selected = board.path.get(..2).and_then(Origin::from_name);
        view.destination = board.path.get(2..4).and_then(Square::from_name);
        view
    }

    fn draw(&self) -> Result<File, DrawError> {
        let language = self.language.in_pictures();
        let game_kind = |kind| record::read("game", kind, GameKind::from_name);
        let (name, bytes) = match &self.content {
            Content::Board(board) => ("board.png", saisho_render::png(&*board.game()?, &self.view(board))?),
            Content::Replay(board) => ("replay.gif", saisho_render::gif(&*board.game()?, &self.view(board))?),
            Content::Ratings { kind, history } => {
                ("ratings.png", saisho_render::rating_graph(game_kind(kind)?, history, language)?)
            }
            Content::Evaluations { values, marked } => {
                ("review.png", saisho_render::evaluation_graph(values, marked, language)?)
            }
            Content::Rules { kind, topic, international } => {
                let topic = record::read("topic", topic, Topic::from_name)?;
                ("rules.png", saisho_render::rules_diagram(game_kind(kind)?, topic, &self.plain_view(*international))?)
            }
            Content::Chart(chart) => ("standings.png", chart.png()?),
            Content::PaperCube { kind, cube } => {
                let cube = record::read("cube", cube, |code| code.parse().ok())?;
                ("cube.png", saisho_render::paper_cube(game_kind(kind)?, &cube, language)?)
            }
        };
        Ok(File {
            name: name.to_owned(),
            media_type: if name.ends_with(".gif") { "image/gif" } else { "image/png" },
            bytes,
        })
    }

    /// Draws it off the async threads. A failure is logged, and the message goes without its picture.
    pub async fn file(&self, owner: &Owner) -> Option<File> {
        let picture = self.clone();
        let draw = move || picture.draw();
        let drawn = if self.is_slow() {
            SLOW_PICTURES.run(owner, Duration::MAX, draw).await.unwrap_or_else(|error| Err(error.into()))
        } else {
            let _turn = QUICK_PICTURES.turn(owner).await;
            tokio::task::spawn_blocking(draw).await.unwrap_or_else(|error| Err(error.into()))
        };
        drawn.inspect_err(|error| tracing::error!(%error, "cannot draw a picture")).ok()
    }

    /// A board in text, for a terminal: in full, and for a small one.
    pub fn diagrams(&self) -> Option<(String, String)> {
        let Content::Board(board) = &self.content else { return None };
        let game = board.game().ok()?;
        let view = self.view(board);
        saisho_render::diagram(&game, &view).ok().zip(saisho_render::compact_diagram(&game, &view).ok())
    }
}
