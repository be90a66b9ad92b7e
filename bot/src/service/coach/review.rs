//! `/review`.

use std::time::Duration;

use saisho_rules::Game;

use crate::chat::{Message, Post};
use crate::domain::{JobKind, Review, record};
use crate::games::{Adviser, Descriptor};
use crate::service::context::{Context, Result};
use crate::service::engine_threads::Effort;
use crate::service::play::fair_help::expect_no_help;
use crate::text::say;
use crate::view::audience::Audience;
use crate::{command, view};

/// For a whole game.
const THINKING_TIME: Duration = Duration::from_secs(10);
/// In one place, so that nobody can keep the engine to themselves.
const MOST_WAITING: u32 = 3;

/// This is the engine's work, and may take seconds.
pub fn review_of(adviser: &Adviser, game: &Game, is_race: bool) -> Review {
    if is_race { saisho_engine::review_race(game) } else { adviser.review(game, THINKING_TIME) }.into()
}

/// Adds its two lines to the turning point of Saisho that is to be shown: that of `page`, or else the last.
fn with_lines(mut review: Review, game: &Game, is_race: bool, page: Option<usize>) -> Review {
    let number = page.unwrap_or(usize::MAX).min(review.turning_points.len());
    if let Some(point) = review.turning_points.get_mut(number.wrapping_sub(1))
        && let Some(before) = record::revealed_after(game, point.index)
        && let (Some(&played), Ok(better)) = (game.moves().get(point.index), before.read_move(&point.better))
    {
        let line = |first| saisho_engine::line_after(&before, first, is_race).iter().map(ToString::to_string).collect();
        point.lines = Some([played, better].map(line));
    }
    review
}

pub(in crate::service) async fn show(ctx: &mut Context<'_>, options: &command::Review) -> Result<Vec<Post>> {
    let hosted = ctx.finished_game(options.id).await?;
    let (locale, id) = (ctx.locale, hosted.id);
    let start = record::revealed_after(&hosted.game, 0).ok_or_else(|| say!(locale, "apology"))?;
    expect_no_help(ctx, &start, 0, Some(&hosted)).await?;
    let is_for_all = ctx.may_tell_all_of(&hosted) && (ctx.is_at_hand(&hosted) || !ctx.was_pressed());
    let review = match ctx.tx.review(id).await? {
        stored if hosted.game.kind().counts_checks() => {
            let (adviser, game, is_race) = (ctx.service.adviser.clone(), hosted.game.clone(), hosted.is_race());
            let (is_new, page) = (stored.is_none(), options.page);
            let effort = if is_new { Effort::Search } else { Effort::Slight };
            let review = ctx.ask_engine(format!("review {id} {page:?}"), effort, move || {
                with_lines(stored.unwrap_or_else(|| review_of(&adviser, &game, is_race)), &game, is_race, page)
            })?;
            if is_new {
                ctx.tx.save_review(id, &review).await?;
            }
            review
        }
        Some(review) => review,
        None if Descriptor::of(hosted.game.kind()).is_solved => {
            let (adviser, game, is_race) = (ctx.service.adviser.clone(), hosted.game.clone(), hosted.is_race());
            let review =
                ctx.ask_engine(format!("review {id}"), Effort::Search, move || review_of(&adviser, &game, is_race))?;
            ctx.tx.save_review(id, &review).await?;
            review
        }
        None => {
            // It is posted for all to read, so one that not all here may see goes to the game's own place.
            let place = if is_for_all { &ctx.here } else { &hosted.seat(hosted.challenger).place };
            if ctx.tx.jobs_waiting_in(JobKind::Review, place.id).await? >= MOST_WAITING {
                return Err(say!(locale, "review-queue-full").into());
            }
            ctx.tx.add_job(JobKind::Review, id, place).await?;
            return Ok(ctx.answer(Message::private(say!(locale, "review-started", id = id, here = is_for_all))));
        }
    };
    let everyone = Audience::new(&hosted, &ctx.here);
    let page = |number| view::review::page(&Audience { locale, ..everyone }, &review, number, Some(&ctx.me));
    let summary = || Message { private: !is_for_all, ..view::review::summary(&everyone, &review) };
    Ok(ctx.answer(options.page.and_then(page).unwrap_or_else(summary)))
}
