//! What the engine has found, in the form in which it is stored.

use saisho_engine::shogi::Score;
use saisho_engine::{Prospect, Verdict};
use serde::{Deserialize, Serialize};

use crate::domain::Line;
use crate::text::{Locale, Text, say};

/// The expected result of a move, for the player who makes it. A mate is counted in the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlook {
    MatesIn(u16),
    MatedIn(u16),
    WinsBy(u16),
    LosesBy(u16),
    Draw,
    /// In hundredths of a pawn.
    Estimate(i32),
}

impl Outlook {
    /// The final lead in checks, unless the game ends in a mate.
    pub fn lead(self) -> Option<i64> {
        match self {
            Self::WinsBy(lead) => Some(lead.into()),
            Self::LosesBy(lead) => Some(-i64::from(lead)),
            Self::Draw => Some(0),
            Self::MatesIn(_) | Self::MatedIn(_) | Self::Estimate(_) => None,
        }
    }
}

impl From<Prospect> for Outlook {
    fn from(prospect: Prospect) -> Self {
        match prospect {
            Prospect::Exact(Verdict::WinIn(plies)) | Prospect::Estimate(Score::MateIn(plies)) => {
                Self::MatesIn(plies.div_ceil(2))
            }
            Prospect::Exact(Verdict::LossIn(plies)) | Prospect::Estimate(Score::MatedIn(plies)) => {
                Self::MatedIn(plies.div_ceil(2))
            }
            Prospect::Exact(Verdict::WinBy(lead)) => Self::WinsBy(lead),
            Prospect::Exact(Verdict::LossBy(lead)) => Self::LosesBy(lead),
            Prospect::Exact(Verdict::Draw) => Self::Draw,
            Prospect::Estimate(Score::Centipawns(lead)) => Self::Estimate(lead),
        }
    }
}

/// A mistake: a move that changed the expected result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurningPoint {
    /// The number of moves before it.
    pub index: usize,
    pub better: String,
    pub with_better: Outlook,
    pub as_played: Outlook,
    /// In Saisho: the best lines after the played move and after the better one. Computed only when shown.
    #[serde(skip)]
    pub lines: Option<[Line; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    pub turning_points: Vec<TurningPoint>,
    /// Black's advantage in each position. Empty where the review is exact.
    pub evaluations: Vec<i16>,
}

impl From<saisho_engine::Review> for Review {
    fn from(review: saisho_engine::Review) -> Self {
        let turning_points = review.mistakes.into_iter().map(|mistake| TurningPoint {
            index: mistake.index,
            better: mistake.better.to_string(),
            with_better: mistake.before.into(),
            as_played: mistake.after.into(),
            lines: None,
        });
        Self { turning_points: turning_points.collect(), evaluations: review.evaluations }
    }
}

/// An outlook in words, such as "mates in 3 moves".
pub fn describe(locale: Locale, outlook: Outlook) -> Text {
    let (kind, count) = match outlook {
        Outlook::MatesIn(moves) => ("mates", moves),
        Outlook::MatedIn(moves) => ("mated", moves),
        Outlook::WinsBy(lead) => ("wins", lead),
        Outlook::LosesBy(lead) => ("loses", lead),
        Outlook::Draw => ("draw", 0),
        Outlook::Estimate(lead) => {
            let standing = match lead {
                ..-1000 => "losing",
                -1000..-200 => "worse",
                -200..=200 => "even",
                201..=1000 => "better",
                1001.. => "winning",
            };
            let pawns = format!("{:+.1}", f64::from(lead) / 100.0);
            return say!(locale, "outlook-estimate", standing = standing, pawns = pawns);
        }
    };
    say!(locale, "outlook", kind = kind, count = count)
}
