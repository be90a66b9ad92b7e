//! A shogi move, and its USI form.

use std::fmt;

use super::{PieceKind, Square};

/// A move. It prints in USI, extended for the void general: `7g7f`, `8h2b+`, `S*5b`, `5e5d4d`, `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum ShogiMove {
    /// A piece goes from one square to another, and captures what stands there.
    Board { from: Square, to: Square, promote: bool },
    /// A piece comes from the hand.
    Drop { kind: PieceKind, to: Square },
    /// A void general captures on the square ahead, `via`, and goes on. `to` may be `from`.
    Through { from: Square, via: Square, to: Square },
    /// A void general goes out and back with no capture.
    Pass,
}

/// Where a moving piece comes from. It prints as `7g` or `S*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Origin {
    /// The board.
    Square(Square),
    /// The mover's hand.
    Hand(PieceKind),
}

impl Origin {
    /// Reads the printed form.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.as_bytes() {
            &[letter, b'*'] => PieceKind::from_letter(letter.into()).map(Self::Hand),
            _ => Square::from_name(name).map(Self::Square),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square(square) => square.fmt(f),
            Self::Hand(kind) => write!(f, "{}*", kind.letter()),
        }
    }
}

impl ShogiMove {
    /// Where the piece comes from, or `None` for a pass.
    pub const fn origin(self) -> Option<Origin> {
        match self {
            Self::Board { from, .. } | Self::Through { from, .. } => Some(Origin::Square(from)),
            Self::Drop { kind, .. } => Some(Origin::Hand(kind)),
            Self::Pass => None,
        }
    }

    /// Where the piece ends.
    pub const fn destination(self) -> Option<Square> {
        match self {
            Self::Board { to, .. } | Self::Drop { to, .. } | Self::Through { to, .. } => Some(to),
            Self::Pass => None,
        }
    }

    /// Reads strict USI, exactly as it is printed. [`Shogi::read_move`](super::Shogi::read_move) accepts other
    /// notations.
    pub fn from_usi(text: &str) -> Option<Self> {
        if text == "pass" {
            return Some(Self::Pass);
        }
        let second = Square::from_name(text.get(2..4)?)?;
        match (Origin::from_name(text.get(..2)?)?, text.get(4..)?) {
            (Origin::Hand(kind), "") => Some(Self::Drop { kind, to: second }),
            (Origin::Hand(_), _) => None,
            (Origin::Square(from), rest @ ("" | "+")) => Some(Self::Board { from, to: second, promote: rest == "+" }),
            (Origin::Square(from), rest) => Some(Self::Through { from, via: second, to: Square::from_name(rest)? }),
        }
    }
}

impl fmt::Display for ShogiMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Board { from, to, promote } => write!(f, "{from}{to}{}", if promote { "+" } else { "" }),
            Self::Drop { kind, to } => write!(f, "{}{to}", Origin::Hand(kind)),
            Self::Through { from, via, to } => write!(f, "{from}{via}{to}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}
