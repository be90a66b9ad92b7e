//! `/review`. A solved game is reviewed at once, and any other as a task.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::findings::Review;
use super::view;
use crate::chat::{Message, Post};
use crate::command;
use crate::db::{self, Tx};
use crate::domain::{GameId, HostedGame, Place, record};
use crate::games::{Descriptor, Mode};
use crate::play::fair_help::expect_no_help;
use crate::play::view::audience::Audience;
use crate::play::{Context, Effort, Result, Service};
use crate::tasks::{self, Job, Lane, Task};
use crate::text::say;

/// For a whole game.
const THINKING_TIME: Duration = Duration::from_secs(10);
/// In one place, so that nobody can keep the engine to themselves.
const MOST_WAITING: i64 = 3;

#[derive(Serialize, Deserialize)]
pub struct PostReview {
    game: GameId,
}

impl Task for PostReview {
    const KIND: &str = "review";
    const LANE: Lane = Lane::Reviews;

    fn key(&self, place: &Place) -> String {
        format!("{} {}", self.game, place.id)
    }
}

/// The engine's work on a game, to be run on one of its threads.
fn reviewing(service: &Service, hosted: &HostedGame) -> impl FnOnce() -> saisho_engine::Review + use<> {
    let adviser = service.adviser.clone();
    let hosted = hosted.clone();
    move || Mode::of(&hosted).review(&adviser, &hosted.game, THINKING_TIME)
}

async fn stored(tx: &mut Tx, game: GameId) -> db::Result<Option<Review>> {
    let json = query_scalar!("SELECT review FROM reviews WHERE game_id = ?", game).fetch_optional(tx.conn()).await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
}

async fn store(tx: &mut Tx, game: GameId, review: &Review) -> db::Result<()> {
    tx.execute(query!("REPLACE INTO reviews VALUES (?, ?)", game, Json(review))).await
}

/// Adds its two lines to the turning point of Saisho that is to be shown: that of `page`, or else the last.
fn add_lines(ctx: &Context<'_>, review: &mut Review, hosted: &HostedGame, page: Option<usize>) -> Result<()> {
    let number = page.unwrap_or(usize::MAX).min(review.turning_points.len());
    if let Some(point) = review.turning_points.get_mut(number.wrapping_sub(1))
        && let Some(before) = record::revealed_after(&hosted.game, point.index)
        && let (Some(&played), Ok(better)) = (hosted.game.moves().get(point.index), before.read_move(&point.better))
    {
        let is_race = hosted.is_race();
        let find = move || [played, better].map(|first| saisho_engine::line_after(&before, first, is_race));
        let lines = ctx.engine.comparison.ask((hosted.id, point.index), Effort::Slight, find)?;
        point.lines = Some(lines.map(|line| line.iter().map(ToString::to_string).collect()));
    }
    Ok(())
}

async fn review_later(ctx: &mut Context<'_>, hosted: &HostedGame, is_for_all: bool) -> Result<Vec<Post>> {
    // It is posted for all to read, so one that not all here may see goes to the game's own place.
    let place = if is_for_all { &ctx.here } else { &hosted.seat(hosted.challenger).place };
    if tasks::count(&mut ctx.tx, Lane::Reviews, Some(place.id)).await? >= MOST_WAITING {
        return Err(say!(ctx.locale, "review-queue-full").into());
    }
    let task = PostReview { game: hosted.id };
    // Replacing it would throw away the work that is under way.
    if tasks::find(&mut ctx.tx, place, &task).await?.is_none() {
        tasks::add(&mut ctx.tx, place, &task).await?;
    }
    Ok(ctx.answer(Message::private(say!(ctx.locale, "review-started", id = hosted.id, here = is_for_all))))
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Review) -> Result<Vec<Post>> {
    let hosted = ctx.finished_game(options.id).await?;
    let start = record::revealed_after(&hosted.game, 0).ok_or_else(|| say!(ctx.locale, "apology"))?;
    expect_no_help(ctx, &start, 0, Some(&hosted)).await?;
    let is_for_all = ctx.may_tell_all_of(&hosted) && (ctx.is_at_hand(&hosted) || !ctx.was_pressed());
    let mut review = match stored(&mut ctx.tx, hosted.id).await? {
        Some(review) => review,
        None if Descriptor::of(hosted.game.kind()).is_solved => {
            let review = ctx.engine.review.ask(hosted.id, Effort::Search, reviewing(ctx.service, &hosted))?.into();
            store(&mut ctx.tx, hosted.id, &review).await?;
            review
        }
        None => return review_later(ctx, &hosted, is_for_all).await,
    };
    if hosted.game.kind().counts_checks() {
        add_lines(ctx, &mut review, &hosted, options.page)?;
    }
    let everyone = Audience::new(&hosted, &ctx.here);
    let page =
        |number| view::review::page(&Audience { locale: ctx.locale, ..everyone }, &review, number, Some(&ctx.me));
    let summary = || view::review::summary(&everyone, &review).private_if(!is_for_all);
    Ok(ctx.answer(options.page.and_then(page).unwrap_or_else(summary)))
}

pub async fn post(service: &Service, job: &Job) -> db::Result<()> {
    let PostReview { game } = job.task()?;
    let mut reading = service.store.read().await?;
    let hosted = reading.hosted_game(game).await?;
    let mut review = stored(&mut reading, game).await?;
    drop(reading);
    if let (Some(hosted), None) = (hosted, &review) {
        let made = service.engine.reviews.run(&job.place.owner(), Duration::MAX, reviewing(service, &hosted)).await;
        review = made.ok().map(Review::from);
    }
    let mut tx = service.store.write().await?;
    // Read afresh: a player may have been forgotten meanwhile.
    let (true, Some(hosted)) = (job.finish(&mut tx).await?, tx.hosted_game(game).await?) else {
        return tx.commit().await;
    };
    let audience = Audience::new(&hosted, &job.place);
    let message = match review {
        Some(review) => {
            store(&mut tx, game, &review).await?;
            view::review::summary(&audience, &review)
        }
        None => Message::public(say!(audience.locale, "apology")),
    };
    service.commit_with(tx, vec![Post::new(job.place.clone(), message)]).await
}
