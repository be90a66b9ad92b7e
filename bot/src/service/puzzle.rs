//! `/puzzle`.

use rand::prelude::*;
use saisho_engine::{Grade, Judgement};
use saisho_rules::{Game, GameKind, Move};

use super::call::{Call, Result};
use super::{board, practice};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::exercise::{Attempt, Exercise, Puzzle, Task};
use crate::model::Post;
use crate::text::{Text, games, say};

const GRADES: [(&str, Grade); 3] = [("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard)];
/// Each weekday's place in [`GRADES`], from Thursday, which day 0 was. The weekend is the hardest.
const WEEK: [usize; 7] = [1, 1, 2, 2, 0, 0, 1];

fn generate(call: &mut Call<'_>, kind: GameKind, grade: Grade, day: Option<i64>) -> Result<Puzzle> {
    let seed = day.map_or_else(|| call.chance().random(), i64::cast_unsigned);
    let made = call.think(format!("puzzle {kind} {day:?}"), move || saisho_engine::puzzle(kind, grade, seed))?;
    Ok(made.ok_or_else(|| say!(call.words, "puzzle-none"))?.into())
}

pub async fn start(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let kind = call.game_kind(command);
    let asked = GRADES.into_iter().find(|(name, _)| command.get("grade") == Some(name));
    let day = asked.is_none().then_some(call.now.day());
    let (grade_name, grade) = asked.unwrap_or(GRADES[WEEK[call.now.day().rem_euclid(7) as usize]]);
    let puzzle = match day {
        None => generate(call, kind, grade, None)?,
        Some(today) => match call.tx.daily_puzzle(today, kind).await? {
            Some(puzzle) => puzzle,
            None => {
                let puzzle = generate(call, kind, grade, day)?;
                call.tx.save_daily_puzzle(today, kind, &puzzle).await?;
                puzzle
            }
        },
    };
    let attempt = Attempt { moves_left: puzzle.moves_to_mate, puzzle, grade: grade_name.to_owned(), day };
    let exercise = practice::open(call, Task::Puzzle(attempt.clone()), attempt.puzzle.start.clone()).await?;
    let is_overheard = day.is_some() && !call.here.address.network.has_private_replies();
    let warning = if is_overheard { say!(call.words, "puzzle-in-public") } else { Text::default() };
    present(call, exercise, &attempt, warning).await
}

fn heading(call: &Call<'_>, attempt: &Attempt, kind: GameKind) -> Text {
    let grade = GRADES.into_iter().map(|(name, _)| name).find(|name| *name == attempt.grade).unwrap_or_default();
    say!(
        call.words,
        "puzzle-heading",
        daily = attempt.day == Some(call.now.day()),
        game = games::name(call.words, kind),
        grade = grade
    )
}

/// Shows the position, with `news` of the last answer.
pub async fn present(call: &mut Call<'_>, exercise: Exercise, attempt: &Attempt, news: Text) -> Result<Vec<Post>> {
    let (words, game) = (call.words, practice::replay(&exercise.state.position)?);
    let task = say!(words, "puzzle-task", side = games::side_name(words, game.turn()), count = attempt.moves_left);
    let prompt = games::narrator(words, &game).prompt();
    let task = if prompt == news { task } else { Text::sentences([task, prompt]) };
    let text = Text::lines([heading(call, attempt, game.kind()), news, task]);
    let buttons = vec![exercise.button(say!(words, "button-solution"), "solution")];
    practice::present(call, exercise, text, buttons).await
}

/// Records how a daily puzzle went. False if it is none, or this was not the first try.
async fn record(call: &mut Call<'_>, attempt: &Attempt, kind: GameKind, solved: bool) -> Result<bool> {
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
    game: &Game,
    chosen: Move,
) -> Result<Vec<Post>> {
    let (words, kind, position, moves_left) = (call.words, game.kind(), game.clone(), attempt.moves_left);
    let key = format!("judge {} {} {chosen}", exercise.id, exercise.state.revision);
    let judgement = call.think(key, move || saisho_engine::judge(&position, chosen, moves_left))?;
    let played = practice::after(game, chosen);
    let (next, news) = match judgement {
        Judgement::Solved => {
            let is_first_try = record(call, &attempt, kind, true).await?;
            let days = streak(&call.tx.days_solved(call.me.id).await?, call.now.day());
            let streak = attempt.day.map(|_| say!(words, "puzzle-streak", days = days, counted = is_first_try));
            let text = Text::sentences([say!(words, "puzzle-solved"), streak.unwrap_or_default()]);
            return close(call, &exercise, &attempt, &played, text).await;
        }
        Judgement::Right { reply } => {
            attempt.moves_left = moves_left.saturating_sub(1);
            let next = practice::after(&played, reply);
            let news = Text::sentences([say!(words, "puzzle-right"), practice::tell_last_move(call, &next)]);
            (next, news)
        }
        Judgement::Wrong { escape } => {
            record(call, &attempt, kind, false).await?;
            let tried = games::narrator(words, game).choice(chosen).label;
            let news = match escape {
                Some(escape) => {
                    let (side, reply) =
                        (games::side_name(words, played.turn()), games::narrator(words, &played).choice(escape).label);
                    say!(words, "puzzle-refuted", tried = tried, side = side, reply = reply)
                }
                None => say!(words, "puzzle-wrong", tried = tried),
            };
            (game.clone(), news)
        }
    };
    exercise.move_on_to(&next);
    exercise.state.task = Task::Puzzle(attempt.clone());
    present(call, exercise, &attempt, news).await
}

pub async fn reveal(call: &mut Call<'_>, exercise: &Exercise, attempt: &Attempt) -> Result<Vec<Post>> {
    let (words, mut game) = (call.words, practice::replay(&attempt.puzzle.start)?);
    record(call, attempt, game.kind(), false).await?;
    let mut lines = vec![say!(words, "puzzle-solution")];
    for written in &attempt.puzzle.solution {
        let Ok(chosen) = game.read_move(written) else { break };
        let label = games::narrator(words, &game).choice(chosen).label;
        lines.push(say!(words, "puzzle-solution-move", side = games::side_name(words, game.turn()), played = label));
        game = practice::after(&game, chosen);
    }
    close(call, exercise, attempt, &game, Text::lines(lines)).await
}

async fn close(
    call: &mut Call<'_>,
    exercise: &Exercise,
    attempt: &Attempt,
    mate: &Game,
    text: Text,
) -> Result<Vec<Post>> {
    call.tx.close_exercise(exercise.id).await?;
    let (words, kind, solver) = (call.words, mate.kind(), practice::replay(&attempt.puzzle.start)?.turn());
    let another = GRADES.map(|(grade, _)| {
        let role = if grade == attempt.grade { Role::Main } else { Role::Other };
        Action::new(
            role,
            say!(words, "button-another-puzzle", grade = grade),
            format!("puzzle game:{kind} grade:{grade}"),
        )
    });
    let message = Message::private(Text::lines([heading(call, attempt, kind), text]))
        .with_picture(board::picture(words, mate, solver, Some(&call.me), ""))
        .with_buttons(another);
    Ok(call.answer(message))
}
