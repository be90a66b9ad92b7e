//! The short race against the computer that ends the race's lesson.

use rand::Rng;
use saisho_engine::{Level, choose_in_race};
use saisho_rules::{Game, Move, race};

use super::exercise::{Assignment, Exercise};
use super::presenting::after;
use super::presenting::show;
use crate::chat::Post;
use crate::domain::{Record, RecordError};
use crate::games;
use crate::play::{Context, Effort, Result};
use crate::text::Text;

pub async fn start(ctx: &mut Context<'_>, mut exercise: Exercise) -> Result<Vec<Post>> {
    exercise.advance(games::closing_race().map_err(RecordError::from)?, Assignment::Race);
    show(ctx, exercise, Text::default()).await
}

/// The game once the learner has a choice again.
fn played_on(mut game: Game, seed: u64) -> Game {
    let computer = game.turn();
    race::play_forced_moves(&mut game);
    while game.turn() == computer
        && let Some(reply) = Level::new(1).and_then(|level| choose_in_race(&game, level, seed))
    {
        game = after(&game, reply);
        race::play_forced_moves(&mut game);
    }
    game
}

/// Plays the learner's move, or with `None` the best one, and the computer's answer.
pub async fn answer(ctx: &mut Context<'_>, mut exercise: Exercise, chosen: Option<Move>) -> Result<Vec<Post>> {
    let (game, seed) = (exercise.game.clone(), ctx.service.chance().random());
    let game = ctx.engine.reply.ask((Record::of(&game), chosen), Effort::Slight, move || {
        let chosen = chosen.or_else(|| choose_in_race(&game, Level::BEST, seed));
        chosen.map_or_else(|| game.clone(), |chosen| played_on(after(&game, chosen), seed))
    })?;
    exercise.advance(game, Assignment::Race);
    show(ctx, exercise, Text::default()).await
}
