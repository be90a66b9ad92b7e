//! Answering by number, where there are no buttons.

use super::call::{Call, Result};
use super::coach::practice;
use crate::chat::Action;
use crate::command::{self, Command};
use crate::domain::Timestamp;
use crate::text::say;

/// The action that `choose 3` picks, from the choices last numbered in the caller's exercise or game.
pub async fn chosen_action(call: &mut Call<'_>, choose: &command::Choose) -> Result<Action> {
    let command = Command::from(choose.clone());
    let (choices, shown_at) = match practice::meant_by(call, &command).await? {
        Some(exercise) => (call.tx.exercise_choices(exercise.id).await?, exercise.used_at),
        None => choices_in_game(call, &command).await?,
    };
    // A number that was sent twice must not also answer the question that its first copy led to.
    if call.request.sent_at.is_some_and(|sent_at| sent_at < shown_at) {
        return Err(say!(call.words, "number-too-early").into());
    }
    let chosen = choose.number.checked_sub(1).and_then(|at| choices.into_iter().nth(at));
    Ok(chosen.ok_or_else(|| say!(call.words, "no-such-step"))?)
}

/// The last choices in the game that waits for the caller, and when they were made.
async fn choices_in_game(call: &mut Call<'_>, command: &Command) -> Result<(Vec<Action>, Timestamp)> {
    let mut prompted = Vec::new();
    for contest in call.my_contests_here().await? {
        let is_meant = contest.is_running()
            && contest.waits_for(call.me.id)
            && command.game_id().is_none_or(|id| id == contest.id);
        if is_meant && let Some(prompt) = call.prompt_for(contest.id).await? {
            prompted.push((contest, prompt));
        }
    }
    prompted.sort_by_key(|(_, prompt)| prompt.order);
    // Of two boards either may be meant, but a step that was just asked for leaves no doubt.
    if prompted.last().is_some_and(|(_, prompt)| prompt.is_step) {
        prompted.drain(..prompted.len() - 1);
    }
    let (contests, mut prompts): (Vec<_>, Vec<_>) = prompted.into_iter().unzip();
    call.the_only(command, contests, say!(call.words, "no-such-step"))?;
    // The player cannot be answering choices that have not been shown.
    let prompt = prompts.pop().filter(|prompt| !prompt.is_undelivered);
    Ok(prompt.map(|prompt| (prompt.choices, prompt.made_at)).ok_or_else(|| say!(call.words, "number-too-early"))?)
}
