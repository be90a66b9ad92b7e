//! Answering by number, where there are no buttons.

use crate::chat::Action;
use crate::command::{self, Command};
use crate::domain::Timestamp;
use crate::features::coach::practice;
use crate::play::{Context, Result};
use crate::text::say;

/// The action that `choose 3` picks, from the choices last numbered in the caller's exercise or game.
pub async fn chosen_action(ctx: &mut Context<'_>, choose: &command::Choose) -> Result<Action> {
    let command = Command::from(choose.clone());
    let (choices, shown_at) = match practice::meant_by(ctx, &command).await? {
        Some(exercise) => (exercise.choices, exercise.used_at),
        None => choices_in_game(ctx, &command).await?,
    };
    // A number that was sent twice must not also answer the question that its first copy led to.
    if ctx.request.sent_at.is_some_and(|sent_at| sent_at < shown_at) {
        return Err(say!(ctx.locale, "number-too-early").into());
    }
    let chosen = choose.number.checked_sub(1).and_then(|at| choices.into_iter().nth(at));
    Ok(chosen.ok_or_else(|| say!(ctx.locale, "no-such-step"))?)
}

/// The last choices in the game that waits for the caller, and when they were made.
async fn choices_in_game(ctx: &mut Context<'_>, command: &Command) -> Result<(Vec<Action>, Timestamp)> {
    let mut prompted = Vec::new();
    for hosted in ctx.my_games_here().await? {
        let is_meant =
            hosted.is_running() && hosted.waits_for(ctx.me.id) && command.game_id().is_none_or(|id| id == hosted.id);
        if is_meant && let Some(prompt) = ctx.prompt_for(hosted.id).await? {
            prompted.push((hosted, prompt));
        }
    }
    prompted.sort_by_key(|(_, prompt)| prompt.id);
    // A number could answer either of two boards, but not if the player has just asked for a step in one game.
    if prompted.last().is_some_and(|(_, prompt)| prompt.is_step) {
        prompted.drain(..prompted.len() - 1);
    }
    let (hosted_games, mut prompts): (Vec<_>, Vec<_>) = prompted.into_iter().unzip();
    ctx.one_or_ask(command, hosted_games, say!(ctx.locale, "no-such-step"))?;
    // The player cannot be answering choices that have not been shown.
    let prompt = prompts.pop().filter(|prompt| !prompt.is_undelivered);
    Ok(prompt.map(|prompt| (prompt.choices.0, prompt.made_at)).ok_or_else(|| say!(ctx.locale, "number-too-early"))?)
}
