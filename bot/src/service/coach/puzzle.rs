//! `/puzzle`.

use rand::prelude::*;
use saisho_engine::Judgement;
use saisho_rules::{Game, GameKind, Move, Side};

use super::exercise::{after, open, show};
use crate::chat::{Message, Post};
use crate::domain::{Attempt, Exercise, ExerciseId, Grade, Puzzle, Task};
use crate::service::call::{Call, Result};
use crate::service::engine_threads::Effort;
use crate::text::{Text, say};
use crate::{command, games, view};

/// A day's puzzle is seeded by its day, so every host has the same one.
fn generate(call: &mut Call<'_>, kind: GameKind, grade: Grade, day: Option<i64>) -> Result<Puzzle> {
    let seed = day.map_or_else(|| call.service.chance().random(), i64::cast_unsigned);
    let key = format!("puzzle {kind} {day:?}");
    let made = call.ask_engine(key, Effort::Search, move || saisho_engine::puzzle(kind, grade.into(), seed))?;
    Ok(made.ok_or_else(|| say!(call.words, "puzzle-none"))?.into())
}

async fn daily(call: &mut Call<'_>, kind: GameKind, today: i64) -> Result<Puzzle> {
    if let Some(puzzle) = call.tx.daily_puzzle(today, kind).await? {
        return Ok(puzzle);
    }
    let puzzle = generate(call, kind, Grade::of_day(today), Some(today))?;
    call.tx.save_daily_puzzle(today, kind, &puzzle).await?;
    Ok(puzzle)
}

/// Without a grade, it is the daily puzzle.
pub async fn start(call: &mut Call<'_>, options: &command::Puzzle) -> Result<Vec<Post>> {
    let (kind, today) = (call.game_or_usual(options.game), call.now.day());
    let (puzzle, grade, day) = match options.grade {
        Some(grade) => (generate(call, kind, grade, None)?, grade, None),
        None => (daily(call, kind, today).await?, Grade::of_day(today), Some(today)),
    };
    let game = puzzle.start.replay()?;
    let exercise =
        open(call, Task::Puzzle(Attempt { moves_left: puzzle.moves_to_mate, puzzle, grade, day }), game).await?;
    let spoils_it_for_others = day.is_some() && call.request.is_overheard();
    let warning = if spoils_it_for_others { say!(call.words, "puzzle-in-public") } else { Text::default() };
    show(call, exercise, warning).await
}

/// Records how a daily puzzle went. False if it is none, or this was not the first try.
async fn record_try(call: &mut Call<'_>, attempt: &Attempt, kind: GameKind, solved: bool) -> Result<bool> {
    // Yesterday's may be finished after midnight, but an older one cannot mend a streak.
    let Some(day) = attempt.day.filter(|day| call.now.day() - day <= 1) else { return Ok(false) };
    Ok(call.tx.record_first_try(call.me.id, day, kind, solved).await?)
}

/// The days in a row, up to today or yesterday, that are in `days`, which has the latest first.
fn streak(days: &[i64], today: i64) -> usize {
    let Some(&latest) = days.first().filter(|latest| today - **latest <= 1) else { return 0 };
    (0..).zip(days).take_while(|(back, day)| **day == latest - back).count()
}

pub async fn answer(
    call: &mut Call<'_>,
    mut exercise: Exercise,
    mut attempt: Attempt,
    chosen: Move,
) -> Result<Vec<Post>> {
    let (words, game, moves_left) = (call.words, exercise.game.clone(), attempt.moves_left);
    let (key, position) = (format!("judge {} {} {chosen}", exercise.id, exercise.revision), game.clone());
    let judgement =
        call.ask_engine(key, Effort::Search, move || saisho_engine::judge(&position, chosen, moves_left))?;
    let played = after(&game, chosen);
    let defender = || games::side_name(words, played.turn());
    let (next, news) = match judgement {
        Judgement::Solved => {
            let is_first_try = record_try(call, &attempt, game.kind(), true).await?;
            let days = streak(&call.tx.days_solved(call.me.id).await?, call.now.day());
            let streak = attempt.day.map(|_| say!(words, "puzzle-streak", days = days, counted = is_first_try));
            let text = Text::sentences([say!(words, "puzzle-solved"), streak.unwrap_or_default()]);
            let solved = close(call, exercise.id, &attempt, (&played, game.turn()), text).await?;
            return Ok(call.answer(solved));
        }
        Judgement::Right { reply } => {
            attempt.moves_left = moves_left.saturating_sub(1);
            let next = after(&played, reply);
            let news = Text::sentences([
                say!(words, "puzzle-right"),
                games::narrator(words, &next).last_move(&games::side_names(words), game.turn()),
            ]);
            (next, news)
        }
        Judgement::Wrong { escape } => {
            record_try(call, &attempt, game.kind(), false).await?;
            let tried = games::narrator(words, &game).choice(chosen).label;
            let news = match escape.map(|escape| games::narrator(words, &played).choice(escape).label) {
                Some(reply) => say!(words, "puzzle-refuted", tried = tried, side = defender(), reply = reply),
                None => say!(words, "puzzle-wrong", tried = tried),
            };
            (game, news)
        }
    };
    exercise.advance(next, Task::Puzzle(attempt));
    show(call, exercise, news).await
}

pub async fn reveal(call: &mut Call<'_>, id: ExerciseId, attempt: &Attempt) -> Result<Vec<Post>> {
    let (words, mut game) = (call.words, attempt.puzzle.start.replay()?);
    record_try(call, attempt, game.kind(), false).await?;
    let (solver, mut lines) = (game.turn(), Vec::new());
    for written in &attempt.puzzle.solution {
        let Ok(chosen) = game.read_move(written) else { break };
        let label = games::narrator(words, &game).choice(chosen).label;
        lines.push(say!(words, "puzzle-solution-move", side = games::side_name(words, game.turn()), played = label));
        game = after(&game, chosen);
    }
    let text = Text::lines([say!(words, "puzzle-solution"), Text::lines(lines)]);
    let answer = close(call, id, attempt, (&game, solver), text).await?;
    Ok(call.answer(answer.into_secret()))
}

async fn close(
    call: &mut Call<'_>,
    id: ExerciseId,
    attempt: &Attempt,
    end: (&Game, Side),
    text: Text,
) -> Result<Message> {
    call.tx.close_exercise(id).await?;
    Ok(view::exercise::puzzle_over(call.words, &call.me, attempt, end, text, call.now.day()))
}
