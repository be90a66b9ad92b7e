//! Decides what is news, and queues it. What a channel's readers may not see is filtered out when it is posted.

pub mod posting;
mod queue;
#[cfg(test)]
mod tests;
mod view;

use saisho_rules::Outcome;
use sqlx::query;

use self::queue::NewsItem;
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, DailyHour, HostedGame, Place};
use crate::play::Hook;
use crate::tasks;

pub use self::queue::NewsTask;

async fn channel(tx: &mut Tx, community: CommunityId) -> Result<Option<Place>> {
    match tx.community_settings(community).await?.news {
        Some(place) => tx.place(place).await,
        None => Ok(None),
    }
}

/// A result that counts goes to the news channel. Without one, any result in a public thread goes to its parent.
async fn report_result(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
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
            queue::add(tx, &destination, NewsItem::Result(hosted.id), hosted.changed_at).await?;
        }
    }
    Ok(())
}

/// Turns off the news and the daily puzzle if they were posted in a place that is gone.
async fn stop_posting_in(tx: &mut Tx, gone: &Place) -> Result<()> {
    tx.execute(query!("DELETE FROM news WHERE place_id = ?", gone.id)).await?;
    let mut settings = tx.community_settings(gone.community).await?;
    settings.news.take_if(|news| *news == gone.id);
    if tasks::find(tx, gone, &NewsTask::Puzzle).await?.is_none() {
        settings.puzzle = DailyHour(None);
    }
    tx.save_community_settings(gone.community, &settings).await
}

async fn merge(tx: &mut Tx, kept: &Place, absorbed: &Place) -> Result<()> {
    let items = query!("UPDATE news SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id);
    let leaders = query! {
        "UPDATE OR IGNORE leaders SET community_id = ? WHERE community_id = ?",
        kept.community, absorbed.community
    };
    tx.execute_all([items, leaders]).await?;
    let mut settings = tx.community_settings(kept.community).await?;
    settings.news = settings.news.map(|news| if news == absorbed.id { kept.id } else { news });
    tx.save_community_settings(kept.community, &settings).await
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> Result<()> {
    match *hook {
        Hook::GameEnded { hosted, .. } => report_result(tx, hosted).await,
        Hook::TournamentAdvanced { id, place, round, now } => {
            // The tournament's own place has had the announcement already.
            let news = channel(tx, place.community).await?.filter(|news| news.id != place.id);
            let Some(news) = news else { return Ok(()) };
            let item = round.map_or(NewsItem::TournamentWon(id), |round| NewsItem::Round(id, round));
            queue::add(tx, &news, item, now).await
        }
        Hook::PlaceLost(place) => stop_posting_in(tx, place).await,
        Hook::RoomsMerged { kept, absorbed, .. } => merge(tx, kept, absorbed).await,
        // An item holds only ids, and names are read when it is posted. A foreign key deletes a leader with the member.
        Hook::GameAnnulled(_) | Hook::GameRestored(_) | Hook::PlayerBanned { .. } | Hook::Tidying { .. } => Ok(()),
        Hook::PlayerForgotten { .. } | Hook::MemberErased { .. } | Hook::CommunityErased(_) => Ok(()),
        Hook::HelpAsked { .. } => Ok(()),
    }
}
