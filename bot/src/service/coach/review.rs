//! `/review`.

use std::time::Duration;

use saisho_rules::Game;

use crate::chat::{Message, Post};
use crate::domain::{JobKind, Review};
use crate::games::{Adviser, Descriptor};
use crate::service::call::{Call, Result};
use crate::service::engine_threads::Effort;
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

pub(in crate::service) async fn show(call: &mut Call<'_>, options: &command::Review) -> Result<Vec<Post>> {
    let contest = call.finished_game(options.id).await?;
    let (words, id) = (call.words, contest.id);
    let review = match call.tx.review(id).await? {
        Some(review) => review,
        None if Descriptor::of(contest.game.kind()).is_solved => {
            let (adviser, game, is_race) = (call.service.adviser.clone(), contest.game.clone(), contest.is_race());
            let review =
                call.ask_engine(format!("review {id}"), Effort::Search, move || review_of(&adviser, &game, is_race))?;
            call.tx.save_review(id, &review).await?;
            review
        }
        None => {
            if call.tx.jobs_waiting_in(JobKind::Review, call.here.id).await? >= MOST_WAITING {
                return Err(say!(words, "review-queue-full").into());
            }
            call.tx.add_job(JobKind::Review, id, &call.here).await?;
            return Ok(call.answer(Message::private(say!(words, "review-started", id = id))));
        }
    };
    let everyone = Audience::new(&contest, &call.here);
    let page = |number| view::review::page(&Audience { words, ..everyone }, &review, number, Some(&call.me));
    Ok(call.answer(options.page.and_then(page).unwrap_or_else(|| view::review::summary(&everyone, &review))))
}
