//! Everything that is specific to one game: its options, modes, lesson, and descriptions in words.

mod adviser;
mod cards;
mod cube_narrator;
mod cubes;
mod descriptor;
mod lessons;
mod mode;
mod narrator;
pub mod race;
mod record_faults;
mod shogi;
mod shogi_names;
mod shogi_refusals;
#[cfg(test)]
mod tests;
mod words;

pub use adviser::{Adviser, Forecast, is_same_position};
pub use cards::Preview;
#[cfg(feature = "matrix")]
pub use cards::marked_command;
#[cfg(feature = "matrix")]
pub use cubes::command_of_reaction;
pub use cubes::explain_code;
#[cfg(feature = "matrix")]
pub use descriptor::reads_as_move;
pub use descriptor::{DEFAULT_GAME, Descriptor, Options, RACED_GAME, game_taking, narrator, previewing_narrator};
pub use lessons::{Lesson, LessonStep, closing_race};
pub use mode::Mode;
pub use narrator::{Choice, Narrator, Step, side_name, side_names};
pub use record_faults::explain_record;
pub use shogi_names::{handicap_name, with_squares_renamed};
pub use words::{explain_setup, how_to_move, moves_before_start, name, result, rules, summary, topic_in_words};
