//! Standard shogi and Void Shogi (Andrew L Smith, 2022), which differ only in their promotions.

mod attacks;
#[doc(hidden)]
pub mod bitboard;
mod explain;
mod game;
mod generate;
mod handicap;
mod impasse;
mod moves;
mod notation;
mod piece;
mod position;
mod position_text;
mod sfen;
mod square;
mod threats;

pub use explain::IllegalShogiMove;
pub use game::{Played, Shogi, Visit};
pub use handicap::Handicap;
pub use impasse::Impasse;
pub use moves::{Origin, ShogiMove};
pub use notation::Notation;
pub use piece::{Piece, PieceKind, Variant};
pub use position::Position;
pub use sfen::{PositionFault, START_SFEN, SfenError};
pub use square::Square;

pub(crate) use game::Bookmark;
pub(crate) use position_text::PositionText;
