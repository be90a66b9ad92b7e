//! Decides what is news, and where. What its readers may not see is left out as it is posted.

use std::time::Duration;

use saisho_rules::Outcome;

use crate::chat::Capabilities;
use crate::domain::{CommunityId, Duty, HostedGame, NewsItem, Place, Timestamp, Tournament};
use crate::store::{Result, Tx};

/// How long news waits for more, to share one message.
pub const GATHERING: Duration = Duration::from_secs(5);

async fn channel(tx: &mut Tx, community: CommunityId) -> Result<Option<Place>> {
    match tx.community_settings(community).await?.news {
        Some(place) => tx.place(place).await,
        None => Ok(None),
    }
}

/// Has whatever waits for a place posted soon.
pub async fn post_soon(tx: &mut Tx, place: &Place, now: Timestamp) -> Result<()> {
    if tx.scheduled_in(place, Duty::PostNews).await?.is_none() {
        tx.schedule(place, Duty::PostNews, Capabilities::at(place).is_rate_limited.then_some(now + GATHERING)).await?;
    }
    Ok(())
}

async fn add(tx: &mut Tx, place: &Place, item: NewsItem, now: Timestamp) -> Result<()> {
    tx.add_news(place.id, item).await?;
    post_soon(tx, place, now).await
}

/// A result that counts goes to the news channel. Without one, any result in a public thread goes to its parent.
pub async fn of_result(tx: &mut Tx, hosted: &HostedGame, now: Timestamp) -> Result<()> {
    if hosted.game.outcome() == Some(Outcome::Aborted) {
        return Ok(());
    }
    for place in hosted.places() {
        let destination = match (channel(tx, place.community).await?, place.address.of_parent()) {
            (Some(news), _) => hosted.counts().then_some(news),
            (None, Some(parent)) => Some(tx.find_or_add_place(&parent).await?),
            (None, None) => None,
        };
        if let Some(destination) = destination {
            add(tx, &destination, NewsItem::Result(hosted.id), now).await?;
        }
    }
    Ok(())
}

/// The tournament's own place has heard of it already.
pub async fn of_tournament(tx: &mut Tx, tournament: &Tournament, item: NewsItem, now: Timestamp) -> Result<()> {
    match channel(tx, tournament.place.community).await? {
        Some(news) if news.id != tournament.place.id => add(tx, &news, item, now).await,
        _ => Ok(()),
    }
}
