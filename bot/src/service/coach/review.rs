//! `/review`.

use std::time::Duration;

use saisho_rules::Game;

use crate::chat::{Message, Post};
use crate::domain::{JobKind, Review, record};
use crate::games::{Adviser, Descriptor};
use crate::service::call::{Call, Result};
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

pub(in crate::service) async fn show(call: &mut Call<'_>, options: &command::Review) -> Result<Vec<Post>> {
    let contest = call.finished_game(options.id).await?;
    let (words, id) = (call.words, contest.id);
    let start = record::revealed_after(&contest.game, 0).ok_or_else(|| say!(words, "apology"))?;
    expect_no_help(call, &start, 0, Some(&contest)).await?;
    let is_for_all = call.may_tell_all_of(&contest) && (call.is_at_hand(&contest) || !call.was_pressed());
    let review = match call.tx.review(id).await? {
        stored if contest.game.kind().counts_checks() => {
            let (adviser, game, is_race) = (call.service.adviser.clone(), contest.game.clone(), contest.is_race());
            let (is_new, page) = (stored.is_none(), options.page);
            let effort = if is_new { Effort::Search } else { Effort::Slight };
            let review = call.ask_engine(format!("review {id} {page:?}"), effort, move || {
                with_lines(stored.unwrap_or_else(|| review_of(&adviser, &game, is_race)), &game, is_race, page)
            })?;
            if is_new {
                call.tx.save_review(id, &review).await?;
            }
            review
        }
        Some(review) => review,
        None if Descriptor::of(contest.game.kind()).is_solved => {
            let (adviser, game, is_race) = (call.service.adviser.clone(), contest.game.clone(), contest.is_race());
            let review =
                call.ask_engine(format!("review {id}"), Effort::Search, move || review_of(&adviser, &game, is_race))?;
            call.tx.save_review(id, &review).await?;
            review
        }
        None => {
            // It is posted for all to read, so one that not all here may see goes to the game's own place.
            let place = if is_for_all { &call.here } else { &contest.seat(contest.challenger).place };
            if call.tx.jobs_waiting_in(JobKind::Review, place.id).await? >= MOST_WAITING {
                return Err(say!(words, "review-queue-full").into());
            }
            call.tx.add_job(JobKind::Review, id, place).await?;
            return Ok(call.answer(Message::private(say!(words, "review-started", id = id, here = is_for_all))));
        }
    };
    let everyone = Audience::new(&contest, &call.here);
    let page = |number| view::review::page(&Audience { words, ..everyone }, &review, number, Some(&call.me));
    let summary = || Message { private: !is_for_all, ..view::review::summary(&everyone, &review) };
    Ok(call.answer(options.page.and_then(page).unwrap_or_else(summary)))
}
