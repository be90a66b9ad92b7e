#![doc = include_str!("../README.md")]
#![warn(unreachable_pub)]

mod art;
pub mod chart;
mod cubes;
mod footer;
mod graph;
mod guide;
mod locale;
mod names;
mod paper;
mod raster;
mod replay;
mod shogi;
mod words;

use std::ops::RangeInclusive;

/// The version of `image` whose buffers this crate hands out. Its file formats are features for a user to turn on.
pub use image;
use image::RgbImage;
use saisho_rules::shogi::{Origin, Square, Variant};
use saisho_rules::{Game, GameKind, Move, Side, State};

use crate::art::Figure;
use crate::cubes::Scene;
pub use crate::guide::Topic;
pub use crate::locale::Language;
pub use crate::paper::paper_cube;
use crate::raster::canvas::Canvas;
use crate::raster::scale::{self, MAX_WIDTH, MIN_WIDTH};
pub use crate::replay::{gif, gif_at_width};

/// How a game is shown.
#[non_exhaustive]
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The player whose side is at the bottom; the player to move if unset.
    pub seat: Option<Side>,
    /// How shogi pieces are drawn.
    pub pieces: PieceSet,
    /// Whether a shogi board's ranks are labelled 一 to 九 instead of a to i.
    pub japanese_ranks: bool,
    /// A shogi piece that the mover has picked up. The picture marks where it can go.
    pub selected: Option<Origin>,
    /// Of the squares that the selected piece can go to, only this one is marked.
    pub destination: Option<Square>,
    /// The language of the words.
    pub language: Language,
    /// Black's and White's names. A name that is unset, or that the fonts cannot draw, is replaced by the side's name.
    pub names: [Option<String>; 2],
    /// Whether a game of Saisho is a check race. If so, each card includes the forced moves after its own, and traps
    /// are marked.
    pub race: bool,
    /// How many of Saisho's latest moves are listed beside the net. The last one always is.
    pub recent_moves: usize,
    /// How much the cards of a cube game show. A card is the preview of one legal move. In fog, and for the player who
    /// is not to move, only drops have cards.
    pub cards: Cards,
    /// Adds a chart of the score to a finished game of Saisho.
    pub summary: Option<Summary>,
    /// Two lines of play from this position of Saisho, shown in place of its cards: the line of the move that was
    /// played, and that of the best move. In a race they list only the decisions.
    pub comparison: Option<[Vec<Move>; 2]>,
    /// Adds a strip under a running game that names the player to move. This text goes below the name, unless it is
    /// empty.
    pub prompt: Option<String>,
    /// A short name for the game, such as its number. It opens the strip, which it also adds to a finished game.
    pub title: Option<String>,
    /// Paragraphs for the strip, in place of the name of the player to move. Letters that the fonts lack are left out.
    pub caption: Option<String>,
}

/// How much the card of each legal move shows.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cards {
    /// The face that ends on top and, in Saisho, who gains what and who decides next.
    #[default]
    Full,
    /// Only the face, so as not to give a puzzle away.
    Faces,
    /// There are no cards, since no move is to be chosen.
    Hidden,
}

/// Extra facts for the last picture of a game, which cannot be worked out from its moves here.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The index, among the game's moves, of the move that decided it.
    pub turning_point: Option<usize>,
    /// How often Black's player and White's have beaten each other, this game included.
    pub wins: Option<[u32; 2]>,
}

/// A way of drawing shogi pieces.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PieceSet {
    /// Brush kanji.
    #[default]
    Kanji,
    /// Letters, and marks that show how each piece moves.
    International,
}

/// Why a game could not be drawn.
#[non_exhaustive]
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// The game has no picture of this kind, such as a paper cube for shogi.
    #[error("there is no picture for {0}")]
    UnsupportedGame(GameKind),
    /// The topic is not one of [`Topic::of`] the game.
    #[error("{0} has no diagram of {topic}", topic = .1.name())]
    UnsupportedTopic(GameKind, Topic),
    /// The picture cannot be drawn at that width.
    #[error("the width must be from {} to {} pixels, not {width}", .allowed.start(), .allowed.end())]
    Width {
        /// The width that was asked for.
        width: u32,
        /// The widths that this picture supports.
        allowed: RangeInclusive<u32>,
    },
    /// The encoder refused the picture.
    #[error("the picture could not be encoded")]
    Encode(#[source] Box<dyn std::error::Error + Send + Sync>),
}

/// Draws the game as an opaque PNG that can be read at 360 pixels wide.
pub fn png(game: &Game, view: &View) -> Result<Vec<u8>, RenderError> {
    picture(game, view)?.to_png().map_err(|error| RenderError::Encode(error.into()))
}

/// Draws the pixels of [`png()`] into a buffer, to edit or to save in another format.
pub fn rgb_image(game: &Game, view: &View) -> Result<RgbImage, RenderError> {
    picture(game, view).map(|canvas| canvas.to_rgb(canvas.area()))
}

/// [`rgb_image`], scaled in proportion to a width from 100 to 4000 pixels.
pub fn rgb_image_at_width(game: &Game, view: &View, width: u32) -> Result<RgbImage, RenderError> {
    scale::check_width(width, MIN_WIDTH..=MAX_WIDTH)?;
    Ok(scale::to_width(&rgb_image(game, view)?, width))
}

/// Draws a graph of a rating in one game: its first value, and then its value after each rated game.
pub fn rating_graph(kind: GameKind, ratings: &[i16], language: Language) -> Result<Vec<u8>, RenderError> {
    graph::ratings(kind, ratings, language).to_png().map_err(|error| RenderError::Encode(error.into()))
}

/// Draws a graph of Black's advantage in centipawns: at the start of a game, and then after each move.
///
/// `marked` holds indices into `evaluations`. Its first entry is marked 1, its second 2, and so on; one
/// that is out of range is left off.
pub fn evaluation_graph(evaluations: &[i16], marked: &[usize], language: Language) -> Result<Vec<u8>, RenderError> {
    graph::evaluations(evaluations, marked, language).to_png().map_err(|error| RenderError::Encode(error.into()))
}

/// Draws a diagram of a game's rules as a PNG. Its examples are computed with the rules crate.
///
/// Of the view, only the pieces and the language matter. Cube games are shown with the classic cube.
pub fn rules_diagram(kind: GameKind, topic: Topic, view: &View) -> Result<Vec<u8>, RenderError> {
    let pieces_guide = |variant| shogi::pieces_guide(kind, variant, topic == Topic::Promotions, view);
    let canvas = match (kind, topic) {
        (GameKind::Saisho, Topic::Moves) => cubes::moves_guide(kind, Figure::Emperor, view.language),
        (GameKind::Bushi, Topic::Moves) => cubes::moves_guide(kind, Figure::Samurai, view.language),
        (GameKind::Saisho, Topic::Checks) => cubes::saisho_checks_guide(view.language),
        (GameKind::Bushi, Topic::Checks) => cubes::bushi_checks_guide(view.language),
        (GameKind::Shogi, Topic::Pieces | Topic::Promotions) => pieces_guide(Variant::Standard),
        (GameKind::Void, Topic::Pieces | Topic::Promotions) => pieces_guide(Variant::Void),
        (GameKind::Saisho | GameKind::Bushi, Topic::Pieces | Topic::Promotions)
        | (GameKind::Shogi | GameKind::Void, Topic::Moves | Topic::Checks) => {
            return Err(RenderError::UnsupportedTopic(kind, topic));
        }
    };
    canvas.to_png().map_err(|error| RenderError::Encode(error.into()))
}

/// Draws the game as lines of monospace text, with no final line break.
pub fn diagram(game: &Game, view: &View) -> Result<String, RenderError> {
    Ok(match game.state() {
        State::Shogi(state) => shogi::diagram(game, state, view),
        State::Saisho(_) | State::Bushi(_) => cubes::diagram(&scene(game, view)?),
    })
}

/// A [`diagram`] of at most 11 lines, for a small terminal. It leaves out whose move it is, and the last move.
pub fn compact_diagram(game: &Game, view: &View) -> Result<String, RenderError> {
    Ok(match game.state() {
        State::Shogi(state) => shogi::compact_diagram(game, state, view),
        State::Saisho(_) | State::Bushi(_) => cubes::compact_diagram(&scene(game, view)?),
    })
}

/// Builds the fonts and the common tiles now, so that the first picture is as quick as the rest.
pub fn warm_up() {
    cubes::warm_up();
    shogi::warm_up();
}

fn picture(game: &Game, view: &View) -> Result<Canvas, RenderError> {
    let board = match game.state() {
        State::Shogi(state) => shogi::picture(game, state, view),
        State::Saisho(_) | State::Bushi(_) => cubes::picture(&scene(game, view)?),
    };
    Ok(footer::add(board, game, view))
}

fn scene(game: &Game, view: &View) -> Result<Scene, RenderError> {
    Scene::new(game, view).ok_or(RenderError::UnsupportedGame(game.kind()))
}
