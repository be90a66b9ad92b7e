//! Why a record cannot be opened.

use saisho_rules::record::{RecordError, RecordFault};

use super::{explain_setup, shogi_refusals};
use crate::text::{Text, Words, say};

pub fn explain_record(words: Words, error: &RecordError) -> Text {
    let cause = match &error.fault {
        RecordFault::UnknownFormat | RecordFault::NotARecord | RecordFault::Kif => {
            return say!(words, "record-unknown-format");
        }
        RecordFault::TooLarge(most) => return say!(words, "record-too-large", megabytes = *most >> 20),
        RecordFault::TooManyMoves(most) => say!(words, "record-past-limit", limit = "moves", most = *most),
        RecordFault::TooLong(most) => say!(words, "record-past-limit", limit = "line", most = *most),
        RecordFault::TooDeep(most) => say!(words, "record-past-limit", limit = "depth", most = *most),
        RecordFault::UnknownLine(text) => say!(words, "record-unknown-line", text = Text::quote(text)),
        RecordFault::UnknownHandicap(name) => say!(words, "record-unknown-handicap", name = Text::quote(name)),
        RecordFault::Diagram => say!(words, "record-diagram"),
        RecordFault::BadMove { number, text, error } => shogi_refusals::written_move(words, *number, text, error),
        RecordFault::Move(number, _) => say!(words, "record-illegal-move", number = *number),
        RecordFault::OutOfTurn(number) => say!(words, "record-out-of-turn", number = *number),
        RecordFault::MoveNumber { expected, found } => {
            say!(words, "record-move-number", expected = *expected, found = *found)
        }
        RecordFault::Variation(number) => say!(words, "record-variation", number = *number),
        RecordFault::AfterResult | RecordFault::AfterEnd => say!(words, "record-after-result"),
        RecordFault::Json(cause) => say!(words, "record-json", cause = Text::quote(cause)),
        RecordFault::Version(_) => say!(words, "record-version"),
        RecordFault::Setup(error) => explain_setup(words, error),
        // The rest are the ways in which a record from `/export` can be damaged.
        _ => say!(words, "record-damaged"),
    };
    say!(words, "record-refused", line = error.line, cause = cause)
}
