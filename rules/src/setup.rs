//! The settings that a game starts from.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

use crate::cube::Cube;
use crate::saisho;
use crate::shogi::{SfenError, Variant};

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum GameKind {
    /// Saisho Shogi: one square and one shared cube.
    Saisho,
    /// Bushi Shogi: two squares, and a cube for each player.
    Bushi,
    /// Void Shogi: shogi with other promotions.
    Void,
    /// Standard shogi.
    Shogi,
}

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// A stable name, such as `saisho`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The inverse of [`GameKind::name`], in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Whether the game is played with cubes.
    pub const fn has_cubes(self) -> bool {
        match self {
            Self::Saisho | Self::Bushi => true,
            Self::Void | Self::Shogi => false,
        }
    }

    /// Whether the game has a set length, after which the checks given decide it.
    pub const fn counts_checks(self) -> bool {
        match self {
            Self::Saisho => true,
            Self::Bushi | Self::Void | Self::Shogi => false,
        }
    }

    /// Which shogi variant this is, or `None` for a cube game.
    pub const fn variant(self) -> Option<Variant> {
        match self {
            Self::Saisho | Self::Bushi => None,
            Self::Void => Some(Variant::Void),
            Self::Shogi => Some(Variant::Standard),
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A game's settings. They are not validated until they are passed to [`Game::new`](crate::Game::new).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The game.
    pub kind: GameKind,
    /// The cube of a cube game; the classic one if unset.
    pub cube: Option<Cube>,
    /// The move after which Saisho's checks are counted; 100 if unset.
    pub length: Option<u16>,
    /// Whether a cube game is played from memory: until it ends, only three faces of a cube are shown.
    pub fog: bool,
    /// The position that a game of shogi starts from; the usual one if unset.
    pub sfen: Option<String>,
    /// Whether `sfen` may lack one king, as a mating problem does. Such a position is for study, and not for a fair
    /// game.
    pub problem: bool,
}

impl Setup {
    /// The default settings, which are those of the game's inventor.
    pub fn new(kind: GameKind) -> Self {
        Self { kind, cube: None, length: None, fog: false, sfen: None, problem: false }
    }

    /// The name of the first setting that is set but does not apply to this kind of game.
    pub(crate) fn inapplicable_setting(&self) -> Option<&'static str> {
        let has_cubes = self.kind.has_cubes();
        let settings = [
            ("cube", self.cube.is_some(), has_cubes),
            ("length", self.length.is_some(), self.kind.counts_checks()),
            ("fog", self.fog, has_cubes),
            ("sfen", self.sfen.is_some(), self.kind.variant().is_some()),
        ];
        settings.into_iter().find(|&(_, is_set, applies)| is_set && !applies).map(|(name, ..)| name)
    }
}

/// Why a [`Setup`] is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Every drop of this cube would be illegal.
    #[error("that cube leaves no legal drop")]
    NoLegalDrop,
    /// The length is out of range.
    #[error("the length must be from 1 to {max} moves, not {0}", max = saisho::MAX_LENGTH)]
    Length(u16),
    /// The named setting does not apply to this game.
    #[error("{0} has no `{1}` setting")]
    ForeignSetting(GameKind, &'static str),
    /// The start position is invalid.
    #[error(transparent)]
    Sfen(#[from] SfenError),
}
