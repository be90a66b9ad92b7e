//! `/daily`, and the moves of its race.
//!
//! The first try is stored apart from the exercise that shows it, so that opening a lesson or a puzzle, or going to
//! another channel, cannot start it afresh.

use std::time::Duration;

use saisho_engine::race::daily;
use saisho_rules::{Game, Move};

use super::queries::{self, FirstTry, RaceResult};
use super::view::{self, Finish};
use crate::chat::Post;
use crate::db::{self, Tx};
use crate::domain::{Address, HOUR, PlayerId, Record, Timestamp};
use crate::features::exercise::{self, Assignment, DailyRun, Exercise};
use crate::play::fair_help::ensure_no_help;
use crate::play::{Context, Effort, Result};
use crate::text::{Text, say};

/// For this long after midnight, a race that was begun the day before can still be finished.
const GRACE: Duration = HOUR;

fn is_still_open(day: i64, now: Timestamp) -> bool {
    day >= (now - GRACE).day()
}

/// A player's try of yesterday, if it is unfinished and can still be finished.
pub async fn left_over(tx: &mut Tx, player: PlayerId, now: Timestamp) -> db::Result<Option<FirstTry>> {
    let yesterdays = queries::find(tx, player, now.day() - 1).await?;
    Ok(yesterdays.filter(|first| first.result.is_none() && is_still_open(first.day, now)))
}

/// A board's revision is its number of moves, so its buttons are judged alike wherever the race was opened.
fn set_position(exercise: &mut Exercise, game: Game) {
    exercise.revision = game.moves().len() as u32;
    exercise.game = game;
}

/// Starts today's race or goes on with it. Once it is finished, starts the same race as practice.
pub async fn start(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let day = left_over(&mut ctx.tx, ctx.me.id, ctx.now).await?.map_or(ctx.now.day(), |first| first.day);
    let opening = queries::fix_opening(&mut ctx.tx, day).await?;
    let unplayed = || FirstTry { day, game: opening.clone(), result: None, asked_in: None, shared_in: Vec::new() };
    let mut first = queries::find(&mut ctx.tx, ctx.me.id, day).await?.unwrap_or_else(unplayed);
    let mut place = ctx.here.id;
    // Where a whole room reads every reply, the race goes to the player's direct chat.
    if ctx.request.is_reply_public() {
        first.asked_in = Some(ctx.here.id);
        place = ctx.tx.find_or_add_place(&Address::of_user(ctx.here.address.network, &ctx.me.user.id)).await?.id;
    }
    let was_forgotten = queries::was_forgotten(&mut ctx.tx, &ctx.me.user, day).await?;
    if !was_forgotten {
        queries::join(&mut ctx.tx, ctx.here.community, ctx.me.id).await?;
        queries::save(&mut ctx.tx, ctx.me.id, &first).await?;
    }

    let run = DailyRun { day, is_practice: first.result.is_some() || was_forgotten };
    let game = if run.is_practice { opening } else { first.game };
    let open = exercise::of_caller(ctx).await?;
    let mut exercise =
        match open.filter(|open| !run.is_practice && matches!(open.task, Assignment::Daily(it) if it == run)) {
            Some(same) => same,
            None => exercise::open_in(ctx, place, Assignment::Daily(run), game.clone()).await?,
        };
    set_position(&mut exercise, game);
    let remark = match first.result {
        Some(result) => view::practice_begins(ctx.locale, &result),
        None if was_forgotten => say!(ctx.locale, "daily-forgotten"),
        None => Text::default(),
    };
    let board = view::board(ctx.locale, &ctx.me, &exercise, run, remark).into_secret();
    exercise::post(ctx, exercise, board).await
}

/// The caller's first try, if it can still be played.
async fn unfinished(ctx: &mut Context<'_>, day: i64) -> Result<FirstTry> {
    let first = queries::find(&mut ctx.tx, ctx.me.id, day).await?;
    let first = first.filter(|first| first.result.is_none() && is_still_open(day, ctx.now));
    Ok(first.ok_or_else(|| view::over(ctx.locale))?)
}

/// Brings an exercise up to date with the first try. Returns true if the caller had not yet seen that position when
/// they sent their command, which then must not play: a first try cannot be taken back.
pub async fn catch_up(ctx: &mut Context<'_>, exercise: &mut Exercise, run: DailyRun) -> Result<bool> {
    if run.is_practice {
        return Ok(false);
    }
    let game = unfinished(ctx, run.day).await?.game;
    let was_played_elsewhere = game.moves() != exercise.game.moves();
    set_position(exercise, game);
    Ok(was_played_elsewhere || ctx.request.sent_at.is_some_and(|sent_at| sent_at < exercise.used_at))
}

/// The result of a finished race, and the best lead of its day.
fn judge(ctx: &Context<'_>, game: &Game, opening: Game) -> Result<(RaceResult, Option<i32>)> {
    let played = game.clone();
    let search = move || (daily::costs(&played), daily::best_lead(&opening));
    let (costs, best_lead) = ctx.engine.daily_result.ask(Record::of(game), Effort::Slight, search)?;
    Ok((RaceResult { lead: daily::lead(game), costs }, best_lead))
}

/// What is told of a finished race of the caller's.
pub async fn finish(ctx: &mut Context<'_>, day: i64, game: &Game) -> Result<Finish> {
    let opening = queries::opening(&mut ctx.tx, day).await?;
    let (result, best_lead) = judge(ctx, game, opening)?;
    Ok(Finish {
        day,
        result,
        best_lead,
        streak: queries::streak_of_player(&mut ctx.tx, ctx.me.id, ctx.now.day()).await?,
    })
}

/// Plays a legal move, and the computer's replies.
pub async fn play(ctx: &mut Context<'_>, mut exercise: Exercise, run: DailyRun, chosen: Move) -> Result<Vec<Post>> {
    let mut game = exercise.game.clone();
    daily::play(&mut game, chosen).map_err(|_| say!(ctx.locale, "apology"))?;
    let is_over = game.outcome().is_some();
    if !run.is_practice {
        let mut first = FirstTry { game: game.clone(), ..unfinished(ctx, run.day).await? };
        if is_over {
            first.result = Some(finish(ctx, run.day, &game).await?.result);
        }
        queries::save(&mut ctx.tx, ctx.me.id, &first).await?;
    }
    set_position(&mut exercise, game);
    if !is_over {
        let board = view::board(ctx.locale, &ctx.me, &exercise, run, Text::default());
        return exercise::post(ctx, exercise, board).await;
    }
    exercise::close(&mut ctx.tx, exercise.id).await?;
    // After the saving, so that the streak includes this race.
    let finish = finish(ctx, run.day, &exercise.game).await?;
    Ok(ctx.answer(view::last_board(ctx, &exercise, run, &finish)))
}

/// In practice, plays the best move for the player.
pub async fn play_best(ctx: &mut Context<'_>, exercise: Exercise, run: DailyRun) -> Result<Vec<Post>> {
    if !run.is_practice {
        return Err(say!(ctx.locale, "daily-no-help").into());
    }
    ensure_no_help(ctx, &exercise.game, 0, None).await?;
    let game = exercise.game.clone();
    let best = ctx.engine.daily_move.ask(Record::of(&game), Effort::Slight, move || daily::best_move(&game))?;
    let best = best.ok_or_else(|| view::over(ctx.locale))?;
    play(ctx, exercise, run, best).await
}
