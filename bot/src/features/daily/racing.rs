//! `/daily`, and the moves of its race.
//!
//! The first try is stored apart from the exercise that shows it, so that opening a lesson or a puzzle, or going to
//! another channel, cannot start it afresh.

use saisho_engine::race::daily;
use saisho_rules::{Game, Move};

use super::queries::{self, FirstTry, RaceResult};
use super::view::{self, Finish};
use crate::chat::Post;
use crate::domain::Address;
use crate::features::exercise::{self, Assignment, DailyRun, Exercise};
use crate::play::fair_help::ensure_no_help;
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// A board's revision is its number of moves, so its buttons are judged alike wherever the race was opened.
fn set_position(exercise: &mut Exercise, game: Game) {
    exercise.revision = game.moves().len() as u32;
    exercise.game = game;
}

/// Starts today's race or goes on with it. Once it is finished, starts the same race as practice.
pub async fn start(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let day = ctx.now.day();
    let opening = queries::fix_opening(&mut ctx.tx, day).await?;
    let unplayed = || FirstTry { day, game: opening.clone(), result: None, asked_in: None, shared_in: None };
    let mut first = queries::find(&mut ctx.tx, ctx.me.id, day).await?.unwrap_or_else(unplayed);
    let mut place = ctx.here.id;
    // Where a whole room reads every reply, the race goes to the player's direct chat.
    if ctx.request.is_reply_public() {
        first.asked_in = Some(ctx.here.id);
        place = ctx.tx.find_or_add_place(&Address::of_user(ctx.here.address.network, &ctx.me.user.id)).await?.id;
    }
    queries::join(&mut ctx.tx, ctx.here.community, ctx.me.id).await?;
    queries::save(&mut ctx.tx, ctx.me.id, &first).await?;

    let run = DailyRun { day, is_practice: first.result.is_some() };
    let game = if run.is_practice { opening } else { first.game };
    let open = exercise::of_caller(ctx).await?;
    let mut exercise =
        match open.filter(|open| !run.is_practice && matches!(open.task, Assignment::Daily(it) if it == run)) {
            Some(same) => same,
            None => exercise::open_in(ctx, place, Assignment::Daily(run), game.clone()).await?,
        };
    set_position(&mut exercise, game);
    let remark = first.result.map(|result| view::practice_begins(ctx.locale, &result)).unwrap_or_default();
    let board = view::board(ctx.locale, &ctx.me, &exercise, run, remark).into_secret();
    exercise::post(ctx, exercise, board).await
}

/// The caller's unfinished first try. Yesterday's may be finished after midnight, but no older one.
async fn unfinished(ctx: &mut Context<'_>, day: i64) -> Result<FirstTry> {
    let first = queries::find(&mut ctx.tx, ctx.me.id, day).await?;
    let first = first.filter(|first| first.result.is_none() && ctx.now.day() - day <= 1);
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

/// The caller's result, with what it is told beside.
pub async fn finish(ctx: &mut Context<'_>, day: i64, result: RaceResult) -> Result<Finish> {
    let best_lead = daily::best_lead(&queries::opening(&mut ctx.tx, day).await?);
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
    let result = game.outcome().map(|_| RaceResult::of(&game));
    if !run.is_practice {
        let first = FirstTry { game: game.clone(), result: result.clone(), ..unfinished(ctx, run.day).await? };
        queries::save(&mut ctx.tx, ctx.me.id, &first).await?;
    }
    set_position(&mut exercise, game);
    let Some(result) = result else {
        let board = view::board(ctx.locale, &ctx.me, &exercise, run, Text::default());
        return exercise::post(ctx, exercise, board).await;
    };
    exercise::close(&mut ctx.tx, exercise.id).await?;
    let finish = finish(ctx, run.day, result).await?;
    Ok(ctx.answer(view::last_board(ctx, &exercise, run, &finish)))
}

/// In practice, plays the best move for the player.
pub async fn play_best(ctx: &mut Context<'_>, exercise: Exercise, run: DailyRun) -> Result<Vec<Post>> {
    if !run.is_practice {
        return Err(say!(ctx.locale, "daily-no-help").into());
    }
    ensure_no_help(ctx, &exercise.game, 0, None).await?;
    let best = daily::best_move(&exercise.game).ok_or_else(|| view::over(ctx.locale))?;
    play(ctx, exercise, run, best).await
}
