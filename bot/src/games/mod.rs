mod bushi;
mod cubes;
mod descriptor;
mod lessons;
mod narrator;
mod saisho;
mod shogi;
mod shogi_names;
mod shogi_refusals;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "matrix")]
pub use cubes::command_of_reaction;
pub use cubes::explain_code;
pub use descriptor::{Descriptor, Options, USUAL_GAME, game_taking, narrator};
pub use lessons::LessonStep;
pub use narrator::{Choice, Narrator, Step, side_name};
pub use words::{alt_text, explain_setup, how_to_move, name, result, rules, topic_in_words};
