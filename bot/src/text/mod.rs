//! The words themselves are in `locales/`. This module picks and fills them.

mod bundles;
mod catalog;
mod folding;
mod phrases;
mod rich;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use bundles::files;
pub(crate) use catalog::say;
pub use catalog::{Arg, Words};
pub use folding::fold;
pub use phrases::{clock, duration, either, rating, season, time_limit};
pub use rich::{Span, Text, clip};
