//! Makes and posts the reviews that take too long for a reply.

use std::time::Duration;

use crate::chat::{Message, Post};
use crate::domain::Job;
use crate::service::Service;
use crate::service::coach::review::review_of;
use crate::text::say;
use crate::view::audience::Audience;
use crate::{store, view};

pub async fn post_review(service: &Service, job: &Job) -> store::Result<()> {
    let mut reading = service.store.read().await?;
    let (contest, mut review) = (reading.contest(job.game).await?, reading.review(job.game).await?);
    drop(reading);
    if let (Some(contest), None) = (contest, &review) {
        let adviser = service.adviser.clone();
        review = service
            .engine
            .reviews
            .run(&job.place.owner(), Duration::MAX, move || review_of(&adviser, &contest.game, contest.is_race()))
            .await
            .ok();
    }
    let mut tx = service.store.write().await?;
    // Read afresh: a player may have been forgotten meanwhile.
    let (true, Some(contest)) = (tx.remove_job(job.id).await?, tx.contest(job.game).await?) else {
        return tx.commit().await;
    };
    let audience = Audience::new(&contest, &job.place);
    let message = match review {
        Some(review) => {
            tx.save_review(job.game, &review).await?;
            view::review::summary(&audience, &review)
        }
        None => Message::public(say!(audience.words, "apology")),
    };
    service.commit_with(tx, vec![Post::new(job.place.clone(), message)]).await
}
