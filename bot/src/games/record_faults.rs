//! Explains why a game record cannot be opened.

use saisho_rules::record::{RecordError, RecordFault};

use super::{explain_setup, shogi_refusals};
use crate::text::{Locale, Text, say};

pub fn explain_record(locale: Locale, error: &RecordError) -> Text {
    let cause = match &error.fault {
        RecordFault::UnknownFormat | RecordFault::NotARecord | RecordFault::Kif => {
            return say!(locale, "record-unknown-format");
        }
        RecordFault::Psn => return say!(locale, "record-psn"),
        RecordFault::EndlessComment => return say!(locale, "record-endless-comment"),
        RecordFault::TooLarge(most) => return say!(locale, "record-too-large", megabytes = *most >> 20),
        RecordFault::TooManyMoves(most) => say!(locale, "record-past-limit", limit = "moves", most = *most),
        RecordFault::TooLong(most) => say!(locale, "record-past-limit", limit = "line", most = *most),
        RecordFault::TooDeep(most) => say!(locale, "record-past-limit", limit = "depth", most = *most),
        RecordFault::UnknownLine(text) => say!(locale, "record-unknown-line", text = Text::quote(text)),
        RecordFault::UnknownHandicap(name) => say!(locale, "record-unknown-handicap", name = Text::quote(name)),
        RecordFault::Diagram => say!(locale, "record-diagram"),
        RecordFault::BadMove { number, text, error } => shogi_refusals::written_move(locale, *number, text, error),
        RecordFault::Move(number, _) => say!(locale, "record-illegal-move", number = *number),
        RecordFault::OutOfTurn(number) => say!(locale, "record-out-of-turn", number = *number),
        RecordFault::MoveNumber { expected, found } => {
            say!(locale, "record-move-number", expected = *expected, found = *found)
        }
        RecordFault::Variation(number) => say!(locale, "record-variation", number = *number),
        RecordFault::AfterResult | RecordFault::AfterEnd => say!(locale, "record-after-result"),
        RecordFault::Json(cause) => say!(locale, "record-json", cause = Text::quote(cause)),
        RecordFault::Version(_) => say!(locale, "record-version"),
        RecordFault::Setup(error) => explain_setup(locale, error),
        // The rest are the ways in which a record from `/export` can be damaged.
        _ => say!(locale, "record-damaged"),
    };
    say!(locale, "record-refused", line = error.line, cause = cause)
}
