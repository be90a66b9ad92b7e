//! The engine's findings in words.

use crate::domain::Outlook;
use crate::text::{Locale, Text, say};

/// "mates in 3 moves", of the player who makes a move.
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
            return say!(
                locale,
                "outlook-estimate",
                standing = standing,
                pawns = format!("{:+.1}", f64::from(lead) / 100.0)
            );
        }
    };
    say!(locale, "outlook", kind = kind, count = count)
}
