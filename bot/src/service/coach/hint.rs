//! `/hint`.

use std::time::Duration;

use crate::chat::Post;
use crate::command::Command;
use crate::service::call::{Call, Result};
use crate::service::engine_threads::Effort;
use crate::service::play::fair_help::expect_no_help;
use crate::service::play::moves::game_to_move_in;
use crate::text::say;
use crate::view;
use crate::view::audience::Audience;

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let words = call.words;
    let exercise = call.tx.exercise(call.me.id, call.here.id).await?;
    if exercise.is_some_and(|exercise| exercise.was_just_used(call.now)) && command.game_id().is_none() {
        return Err(say!(words, "hint-in-exercise").into());
    }
    let contest = game_to_move_in(call, command, |_| true).await?;
    let (id, game) = (contest.id, contest.game.clone());
    if contest.event.is_some() {
        return Err(say!(words, "hint-in-event", id = id).into());
    }
    if contest.is_rated() {
        return Err(say!(words, "hint-rated", id = id).into());
    }
    if game.is_fogged() {
        return Err(say!(words, "hint-in-fog", id = id).into());
    }
    expect_no_help(call, &game, 0, Some(&contest)).await?;
    let key = format!("hint {id} {}", contest.revision);
    let adviser = call.service.adviser.clone();
    let found = call.ask_engine(key.clone(), Effort::Search, move || adviser.hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(words, "game-over", id = id))?;

    call.tx.note_hint(id, contest.game.turn()).await?;

    let must_tell = !contest.is_against_computer();
    let mut posts = call.answer(view::hint::message(words, &contest, &call.me, best, prospect.into(), must_tell));
    // Once for each position, however often the hint is read.
    if must_tell && call.tx.claim_request(call.here.address.network, &key, call.now).await? {
        let opponent = Audience::at_seat(&contest, contest.game.turn().opponent());
        // It is posted as about no game, so that no later board drops it.
        posts.push(Post::new(opponent.place.clone(), view::hint::taken(&opponent)));
    }
    Ok(posts)
}
