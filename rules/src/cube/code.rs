//! Reads and prints cube codes.

use std::fmt;
use std::str::FromStr;

use super::{Cube, Direction, Face, Weapon};
use crate::input::compact_lowercase;

const WEAPON_LETTERS: [(Weapon, char); 4] =
    [(Weapon::Front, 'F'), (Weapon::Left, 'L'), (Weapon::Right, 'R'), (Weapon::Three, 'T')];

/// Why a text is not a valid cube code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CubeCodeError {
    /// One face cannot be read.
    #[error("face {number} of the cube code is `{text}`; a face is F, L, R or T, then n, e, s or w")]
    Face {
        /// The face's number, from 1.
        number: usize,
        /// The text that could not be read.
        text: String,
    },
    /// The code has this many faces instead of six.
    #[error("a cube code has six faces, like Tn-Fs-Lw-Rw-Fe-Rs, but this one has {0}")]
    FaceCount(usize),
}

fn read_face(letters: &[char]) -> Option<Face> {
    let &[weapon, look] = letters else { return None };
    let (weapon, _) = WEAPON_LETTERS.into_iter().find(|(_, letter)| letter.eq_ignore_ascii_case(&weapon))?;
    Some(Face { weapon, look: Direction::from_letter(look)? })
}

impl FromStr for Cube {
    type Err = CubeCodeError;

    /// Reads a code in any letter case or width, with or without its hyphens, or `classic`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = compact_lowercase(text);
        if text == "classic" {
            return Ok(Self::CLASSIC);
        }
        let letters: Vec<char> = text.chars().collect();
        let faces = (1..)
            .zip(letters.chunks(2))
            .map(|(number, pair)| {
                read_face(pair).ok_or_else(|| CubeCodeError::Face { number, text: pair.iter().collect() })
            })
            .collect::<Result<Vec<Face>, _>>()?;
        let count = faces.len();
        faces.try_into().map(Self::new).map_err(|_| CubeCodeError::FaceCount(count))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, face) in self.faces.iter().enumerate() {
            let separator = if index == 0 { "" } else { "-" };
            let (_, weapon) = WEAPON_LETTERS[face.weapon as usize];
            write!(f, "{separator}{weapon}{}", face.look.letter())?;
        }
        Ok(())
    }
}
