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
    let (hosted, mut review) = (reading.hosted_game(job.game).await?, reading.review(job.game).await?);
    drop(reading);
    if let (Some(hosted), None) = (hosted, &review) {
        let adviser = service.adviser.clone();
        review = service
            .engine
            .reviews
            .run(&job.place.owner(), Duration::MAX, move || review_of(&adviser, &hosted.game, hosted.is_race()))
            .await
            .ok();
    }
    let mut tx = service.store.write().await?;
    // Read afresh: a player may have been forgotten meanwhile.
    let (true, Some(hosted)) = (tx.remove_job(job.id).await?, tx.hosted_game(job.game).await?) else {
        return tx.commit().await;
    };
    let audience = Audience::new(&hosted, &job.place);
    let message = match review {
        Some(review) => {
            tx.save_review(job.game, &review).await?;
            view::review::summary(&audience, &review)
        }
        None => Message::public(say!(audience.locale, "apology")),
    };
    service.commit_with(tx, vec![Post::new(job.place.clone(), message)]).await
}
