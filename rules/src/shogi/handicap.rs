//! The usual handicaps, by name.

use super::{Position, Variant};
use crate::input::compact_lowercase;

/// Pieces that White plays without. White then moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handicap {
    /// The left lance.
    Lance,
    /// The bishop.
    Bishop,
    /// The rook.
    Rook,
    /// The rook and the left lance.
    RookLance,
    /// The rook and the bishop.
    TwoPiece,
    /// The rook, the bishop and both lances.
    FourPiece,
    /// The four-piece handicap and both knights.
    SixPiece,
    /// The six-piece handicap and both silvers.
    EightPiece,
    /// The eight-piece handicap and both golds.
    TenPiece,
}

impl Handicap {
    /// Every handicap, from the smallest.
    pub const ALL: [Self; 9] = [
        Self::Lance,
        Self::Bishop,
        Self::Rook,
        Self::RookLance,
        Self::TwoPiece,
        Self::FourPiece,
        Self::SixPiece,
        Self::EightPiece,
        Self::TenPiece,
    ];

    /// The name, the Japanese name, White's first two ranks, and other accepted names in the form that [`short_name`]
    /// returns.
    const fn facts(self) -> (&'static str, &'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Lance => ("lance", "香落ち", "lnsgkgsn1/1r5b1", &["左香", "香車", "leftlance"]),
            Self::Bishop => ("bishop", "角落ち", "lnsgkgsnl/1r7", &["角行"]),
            Self::Rook => ("rook", "飛車落ち", "lnsgkgsnl/7b1", &["飛"]),
            Self::RookLance => ("rook-lance", "飛香落ち", "lnsgkgsn1/7b1", &["飛車香", "rookandlance"]),
            Self::TwoPiece => ("2-piece", "二枚落ち", "lnsgkgsnl/9", &["two", "飛車角", "飛角"]),
            Self::FourPiece => ("4-piece", "四枚落ち", "1nsgkgsn1/9", &["four"]),
            Self::SixPiece => ("6-piece", "六枚落ち", "2sgkgs2/9", &["six"]),
            Self::EightPiece => ("8-piece", "八枚落ち", "3gkg3/9", &["eight"]),
            Self::TenPiece => ("10-piece", "十枚落ち", "4k4/9", &["ten"]),
        }
    }

    /// A stable name, such as `rook-lance` or `2-piece`.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// The name that KIF gives as 手合割, such as `香落ち`.
    pub const fn japanese_name(self) -> &'static str {
        self.facts().1
    }

    /// Reads a name in either language, as people type it: `Rook Lance`, `two pieces`, `2枚落`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = short_name(name);
        Self::ALL.into_iter().find(|handicap| {
            let (english, japanese, _, others) = handicap.facts();
            name == short_name(english) || name == short_name(japanese) || others.contains(&name.as_str())
        })
    }

    /// The start position, with White to play move 1.
    pub fn sfen(self) -> String {
        format!("{}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", self.facts().2)
    }

    /// The handicap whose start position this is, however the SFEN is written and whatever its move number.
    pub fn of_sfen(sfen: &str) -> Option<Self> {
        let sfen = Position::from_sfen(Variant::Standard, sfen).ok()?.0.to_sfen(1);
        Self::ALL.into_iter().find(|handicap| handicap.sfen() == sfen)
    }
}

/// A name in lower case, without spaces or optional suffixes such as "handicap".
fn short_name(name: &str) -> String {
    let mut name = compact_lowercase(name).replace(['+', '&'], "");
    for ending in ["handicap", "pieces", "piece", "落ち", "落", "枚"] {
        name.truncate(name.strip_suffix(ending).unwrap_or(&name).len());
    }
    name
}
