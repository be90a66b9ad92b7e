//! Delivers the outbox: in order within a place, side by side across places, and with back-off.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::{SendError, Sent, Transport};
use crate::chat::{Notice, Post};
use crate::domain::{Contest, HOUR, MINUTE, Named, Network, NoticeId, PlaceId, back_off};
use crate::metrics::METRICS;
use crate::service::{Service, cards};
use crate::store::{self, StoreError, Tx};
use crate::text::Text;
use crate::view::audience::Audience;
use crate::view::board::{self, Occasion};

/// How often the outbox is read with nothing to prompt it, for retries that have come due.
const POLL: Duration = Duration::from_millis(500);
/// Bounds the pictures in memory when a long outage ends.
const MOST_AT_ONCE: usize = 32;

/// The first notice of each place, if it is due and no adapter is showing it.
async fn due_notices(service: &Service, network: Network) -> store::Result<Vec<(NoticeId, PlaceId)>> {
    let heads = service.store.read().await?.outbox_heads(network).await?;
    let now = service.now();
    Ok(heads
        .into_iter()
        .filter(|(id, _, due)| *due <= now && !service.claims.is_held(*id))
        .map(|(id, place, _)| (id, place))
        .collect())
}

/// While a board was on its way to be changed in place, a direct reply may have put a later one there.
/// Which arrived last cannot be known, so the game as it now stands is written there once more.
async fn mend_overwritten(service: &Service, tx: &mut Tx, sent: &Notice) -> store::Result<Option<Post>> {
    let (Some(game), Some(target), place) = (sent.post.board_of(), &sent.post.message.replaces, &sent.post.place)
    else {
        return Ok(None);
    };
    let (is_outdated, waiting) = tx.boards_after(sent.id, game, place.id, target).await?;
    let is_being_shown = waiting.iter().any(|later| service.claims.is_held(*later));
    if !is_outdated && !is_being_shown {
        return Ok(None);
    }
    // A finished game's last board is a new message, and an old board does no harm beside it.
    let Some(contest) = tx.contest(game).await?.filter(Contest::is_running) else {
        return Ok(None);
    };
    let mut post = Audience::new(&contest, place).post(|audience| board::message(audience, Occasion::Moved));
    post.message.replaces_latest = true;
    Ok(Some(post))
}

/// A picture that the network will never take must not cost a player the words and the buttons.
async fn send_with_or_without_picture(transport: &impl Transport, notice: &Notice) -> Result<Sent, SendError> {
    match (transport.send(notice).await, &notice.post.message.picture) {
        (Err(error @ SendError::Rejected(_)), Some(picture)) => {
            tracing::warn!(%error, "posting a message without its picture");
            let mut plain = notice.clone();
            let message = &mut plain.post.message;
            message.text = Text::lines([message.text.clone(), Text::words(picture.alt_beside_message())]);
            message.picture = None;
            transport.send(&plain).await
        }
        (sent, _) => sent,
    }
}

async fn deliver(service: &Service, transport: &impl Transport, id: NoticeId) -> store::Result<()> {
    // Read afresh: it may have been confirmed since the outbox was listed.
    let found = service.store.read().await?.notice(id).await;
    let mut notice = match found {
        Ok(Some(notice)) => notice,
        Err(error @ StoreError::Json(_)) => {
            tracing::error!(%error, "dropping a message that cannot be read");
            let mut tx = service.store.write().await?;
            tx.remove_notice(id).await?;
            return tx.commit().await;
        }
        other => return other.map(drop),
    };
    let mut reading = service.store.read().await?;
    if let Some(game) = notice.post.board_of().filter(|_| notice.post.message.replaces_latest && notice.attempts == 0) {
        notice.post.message.replaces = reading.latest_board(game, notice.post.place.id).await?;
    }
    let place = &notice.post.place;
    let was_blocked = reading.blocked_since(place.id).await?.is_some();
    drop(reading);
    let sent = send_with_or_without_picture(transport, &notice).await;
    if let Err(error) = &sent {
        tracing::warn!(network = place.address.network.name(), channel = place.address.channel, %error, "cannot post");
        METRICS.count_failure(place.address.network, "send");
    }
    let mut tx = service.store.write_however_busy().await?;
    let (mut posts, mut outdated) = (Vec::new(), None);
    posts.extend(mend_overwritten(service, &mut tx, &notice).await?);
    match sent {
        Ok(Sent::Shown(shown_as)) => {
            // Only a block from before the send is lifted. One that came during it, as from a kick, still holds.
            if was_blocked {
                tx.unblock(place.id, service.now()).await?;
            }

            outdated = tx.record_shown(id, place.id, notice.post.board_of(), shown_as.as_deref()).await?.outdated;
            if let Some((card, id)) = notice.post.card().zip(shown_as) {
                outdated = cards::record(&mut tx, &card, &id).await?.outdated;
            }
        }
        Ok(Sent::ThreadOpened(thread)) => {
            let thread = tx.find_or_add_place(&thread).await?;
            match notice.post.board_of() {
                Some(game) => tx.relocate(game, place.id, thread.id).await?,
                None => tx.remove_notice(id).await?,
            }
        }
        Err(SendError::Rejected(_)) => tx.remove_notice(id).await?,
        Err(SendError::Temporary(_, wait)) => {
            let wait = wait.unwrap_or_else(|| back_off(Duration::from_secs(1), notice.attempts, 5 * MINUTE));
            tx.postpone(place.id, service.now() + wait).await?;
        }
        Err(SendError::Forbidden(_)) => {
            tx.block(place.id, service.now()).await?;
            tx.remove_outdated_notices(place.id).await?;
            // Slowly, because Discord bans an address that collects too many refusals.
            tx.postpone(place.id, service.now() + back_off(MINUTE / 2, notice.attempts, HOUR)).await?;
        }
        Err(SendError::Gone) => posts = service.abandon(&mut tx, place).await?,
    }
    service.commit_with(tx, posts).await?;
    if let Some(board) = outdated {
        transport.retire(&place.address, &board).await;
    }
    Ok(())
}

/// Sends all that is due, one by one, and returns.
pub async fn deliver_due<T: Transport>(service: &Service, transport: &T) -> store::Result<()> {
    while let Some(&(id, _)) = due_notices(service, T::NETWORK).await?.iter().min() {
        deliver(service, transport, id).await?;
    }
    Ok(())
}

/// Sends notices as they come due, until told to stop.
pub async fn run<T: Transport>(service: Arc<Service>, transport: Arc<T>, stop: CancellationToken) {
    let mut woken = service.claims.wake_calls();
    let mut deliveries = JoinSet::new();
    let mut busy: HashMap<PlaceId, tokio::task::Id> = HashMap::new();
    loop {
        let due = due_notices(&service, T::NETWORK)
            .await
            .inspect_err(|error| tracing::error!(%error, "cannot read the outbox"));
        for (id, place) in due.unwrap_or_default() {
            if busy.len() < MOST_AT_ONCE && !busy.contains_key(&place) {
                let (service, transport) = (Arc::clone(&service), Arc::clone(&transport));
                let delivery = deliveries.spawn(async move {
                    if let Err(error) = deliver(&service, &*transport, id).await {
                        tracing::error!(%error, "cannot update the outbox");
                        // Otherwise a database that cannot be written would flood the channel with one message.
                        tokio::time::sleep(MINUTE / 2).await;
                    }
                });
                busy.insert(place, delivery.id());
            }
        }
        tokio::select! {
            () = stop.cancelled() => break,
            Some(ended) = deliveries.join_next_with_id() => {
                let task = ended.map_or_else(|error| error.id(), |(task, ())| task);
                busy.retain(|_, running| *running != task);
            }
            _ = woken.changed() => {}
            () = tokio::time::sleep(POLL) => {}
        }
    }
    // What does not finish in time stays in the outbox for the next start.
    let _ =
        tokio::time::timeout(Duration::from_secs(2), async { while deliveries.join_next().await.is_some() {} }).await;
}
