//! Localised rich text: formats the Fluent messages in `locales/`, and sanitises what users type.

mod bundles;
mod catalog;
mod folding;
pub mod names;
mod phrases;
mod rich;
#[cfg(test)]
mod tests;
mod typed;

#[cfg(test)]
pub use bundles::files;
pub(crate) use catalog::say;
pub use catalog::{Arg, Locale};
pub use folding::fold;
pub use phrases::{clock, date, duration, either, rating, season, time_left, time_limit, weekday_and_time, which_zone};
pub use rich::{Span, Text, clip};
pub use typed::{for_terminal, isolated, one_line};
