//! Study boards: a game or a record to step through, try moves in, and play on from.

mod advice;
pub(super) mod open;
mod share;
pub(super) mod step;
