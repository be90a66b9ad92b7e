//! Delivers the outbox: in order within a place or a game, side by side across them, and with back-off.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder as _, ExponentialBuilder};
use tokio::task::{JoinError, JoinSet};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Head, Outbox, SendError, Sent, Transport, queries};
use crate::chat::{Capabilities, Placement, Post, QueuedPost};
use crate::db::{self, Store, StoreError, Tx};
use crate::domain::{HOUR, MINUTE, Named, Place, PostId, Timestamp};
use crate::metrics::METRICS;
use crate::sync::round_robin_by;

/// How often the outbox is checked for retries that have come due.
const POLL: Duration = Duration::from_millis(500);
const QUICK_READ: Duration = Duration::from_millis(5);

const RETRIES: ExponentialBuilder = ExponentialBuilder::new().with_max_delay(Duration::from_mins(5));
/// These are slow, because Discord bans an address that collects too many refusals.
const RETRIES_WHEN_FORBIDDEN: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_secs(30)).with_max_delay(HOUR);

/// What the courier needs from the rest of the bot, which decides what a delivery or its failure means for games.
pub trait Sender: Send + Sync + 'static {
    fn store(&self) -> &Store;
    fn outbox(&self) -> &Outbox;
    fn now(&self) -> Timestamp;

    /// A post has been shown under the id `shown_as`. Returns an earlier card that it has made needless.
    fn on_shown(
        &self,
        tx: &mut Tx,
        post: &Post,
        shown_as: &str,
    ) -> impl Future<Output = db::Result<Option<String>>> + Send;

    /// A place takes no posts, for this reason. Returns what is to be posted elsewhere.
    fn on_unreachable(
        &self,
        tx: &mut Tx,
        place: &Place,
        why: Unreachable,
    ) -> impl Future<Output = db::Result<Vec<Post>>> + Send;
}

pub enum Unreachable {
    /// It is a user's direct messages, which refuse the bot.
    ClosedInbox,
    Forbidden,
    Gone,
}

/// The wait after a send that has already failed so many times before.
fn retry_delay(retries: ExponentialBuilder, failures: u32) -> Duration {
    // Both series have reached their longest wait by the tenth.
    retries.without_max_times().build().nth(failures.min(10) as usize).unwrap_or(HOUR)
}

/// The posts that may be sent now, in the order in which their turns come.
async fn due_posts<T: Transport>(service: &impl Sender) -> db::Result<Vec<Head>> {
    let mut heads =
        queries::heads(&mut service.store().read().await?, T::NETWORK, T::SENDS_GAMES_SIDE_BY_SIDE, service.now())
            .await?;
    heads.retain(|head| !service.outbox().claims.is_held(head.id));
    Ok(round_robin_by(round_robin_by(heads, |head| head.place), |head| head.community))
}

/// Whether a post may be sent now, beside those in flight. The limits bound the pictures in memory. Reminders have
/// limits of their own, so that a flood of them holds up no answer.
fn has_room<'a>(under_way: impl Iterator<Item = &'a Head>, head: &Head) -> bool {
    let (mut in_all, mut in_place) = if head.is_awaited { (256, 16) } else { (64, 1) };
    for other in under_way {
        if (other.place, other.game) == (head.place, head.game) {
            return false;
        } else if other.is_awaited == head.is_awaited {
            in_all -= 1;
            in_place -= i32::from(other.place == head.place);
        }
    }
    in_all > 0 && in_place > 0
}

/// If the network rejects a message with a picture, this tries again with the picture described in words.
async fn send_with_or_without_picture(transport: &impl Transport, queued: &QueuedPost) -> Result<Sent, SendError> {
    let sent = transport.send(queued).await;
    if let Err(error @ SendError::Rejected(_)) = &sent
        && let Some(message) = queued.post.message.in_words()
    {
        tracing::warn!(%error, "posting a message without its picture");
        return transport.send(&QueuedPost { post: Post { message, ..queued.post.clone() }, ..queued.clone() }).await;
    }
    sent
}

/// Whether a later board of the same game is waiting, on a network where messages are too scarce to send both.
async fn is_overtaken(tx: &mut Tx, queued: &QueuedPost) -> db::Result<bool> {
    let post = &queued.post;
    let Some(game) = post.board_of().filter(|_| Capabilities::at(&post.place).prefers_few_messages) else {
        return Ok(false);
    };
    // The game's first board opens its thread.
    if matches!(post.message.delivery.placement, Placement::NewThread(_)) && queued.thread.is_none() {
        return Ok(false);
    }
    for later in queries::boards_after(tx, queued.id, game, post.place.id).await? {
        // A board from `/board` pings nobody, so it cannot replace one that does.
        let later = queries::find(tx, later).await.ok().flatten();
        if later.is_some_and(|later| !later.post.message.is_requested || !post.message.text.pings()) {
            return Ok(true);
        }
    }
    Ok(false)
}

async fn discard(service: &impl Sender, id: PostId) -> db::Result<()> {
    let mut tx = service.store().write().await?;
    tx.give_back_wait_for(id, service.now()).await?;
    queries::remove(&mut tx, id).await?;
    tx.commit().await
}

/// A post that is still worth sending.
struct Ready {
    queued: QueuedPost,
    was_blocked: bool,
}

/// Reads a post afresh, since it may have been confirmed or overtaken after the outbox was listed.
async fn prepare(service: &impl Sender, id: PostId) -> db::Result<Option<Ready>> {
    let mut reading = service.store().read().await?;
    let mut queued = match queries::find(&mut reading, id).await {
        Ok(Some(queued)) => queued,
        Err(error @ StoreError::Damaged(_)) => {
            tracing::error!(%error, "dropping a message that cannot be read");
            drop(reading);
            return discard(service, id).await.map(|()| None);
        }
        other => return other.map(|_| None),
    };
    let replaces_latest = queued.post.message.delivery.placement == Placement::ReplaceLatestBoard;
    if let Some(game) = queued.post.board_of().filter(|_| replaces_latest && queued.attempts == 0)
        && let Some(latest) = queries::latest_board(&mut reading, game, queued.post.place.id).await?
    {
        queued.post.message.delivery.placement = Placement::Replace(latest);
    }
    if queries::would_replace_later_board(&mut reading, &queued).await? || is_overtaken(&mut reading, &queued).await? {
        drop(reading);
        return discard(service, id).await.map(|()| None);
    }
    let was_blocked = reading.blocked_since(queued.post.place.id).await?.is_some();
    Ok(Some(Ready { queued, was_blocked }))
}

async fn deliver(service: &impl Sender, transport: &impl Transport, ready: Ready) -> db::Result<()> {
    let Ready { queued, was_blocked } = ready;
    let id = queued.id;
    let place = &queued.post.place;
    // A post from before a restart is known only by its row, which is about to be deleted.
    service.outbox().note_on_its_way(&queued.post);
    let sent = send_with_or_without_picture(transport, &queued).await;
    if let Err(error) = &sent {
        tracing::warn!(network = place.address.network.name(), channel = place.address.channel, %error, "cannot post");
        METRICS.count_failure(place.address.network, "send");
    }
    let mut tx = service.store().write_with_long_wait().await?;
    let mut posts = Vec::new();
    let mut outdated = None;
    match sent {
        Ok(Sent::Shown(shown_as)) => {
            // Only a block from before the send is lifted. One that came during it, as from a kick, still holds.
            if was_blocked && transport.may_post(&place.address) {
                tx.unblock(place.id, service.now()).await?;
            }
            tx.give_back_wait_for(id, service.now()).await?;
            outdated = queries::record_shown(&mut tx, id, &queued.post, shown_as.as_deref()).await?.outdated;
            if let Some(shown_as) = shown_as {
                outdated = outdated.or(service.on_shown(&mut tx, &queued.post, &shown_as).await?);
            }
        }
        Ok(Sent::ThreadOpened(thread)) => {
            let thread = tx.find_or_add_place(&thread).await?;
            match queued.post.board_of() {
                Some(game) => queries::move_to_thread(&mut tx, game, place.id, thread.id).await?,
                None => queries::remove(&mut tx, id).await?,
            }
        }
        Ok(Sent::ThreadStarted(root)) => match queued.post.board_of() {
            Some(game) => queries::set_thread(&mut tx, game, place.id, &root).await?,
            None => queries::remove(&mut tx, id).await?,
        },
        Err(SendError::Rejected(_) | SendError::Forbidden(_) | SendError::Gone) if place.address.user().is_some() => {
            posts = service.on_unreachable(&mut tx, place, Unreachable::ClosedInbox).await?;
        }
        Err(SendError::Rejected(_)) => queries::remove(&mut tx, id).await?,
        Err(SendError::Temporary(_, wait)) => {
            let wait = wait.unwrap_or_else(|| retry_delay(RETRIES, queued.attempts));
            queries::postpone(&mut tx, id, service.now() + wait).await?;
        }
        Err(SendError::Forbidden(_)) => {
            posts = service.on_unreachable(&mut tx, place, Unreachable::Forbidden).await?;
            queries::remove_outdated(&mut tx, place.id).await?;
            let wait = retry_delay(RETRIES_WHEN_FORBIDDEN, queued.attempts);
            queries::postpone_all(&mut tx, place.id, service.now() + wait).await?;
        }
        Err(SendError::Gone) => posts = service.on_unreachable(&mut tx, place, Unreachable::Gone).await?,
    }
    service.outbox().commit_with(tx, posts, service.now()).await?;
    if let Some(board) = outdated {
        transport.retire(&place.address, &board, id).await;
    }
    Ok(())
}

/// Sends all that is due, one by one, and returns.
pub async fn deliver_due<T: Transport>(service: &impl Sender, transport: &T) -> db::Result<()> {
    while let Some(id) = due_posts::<T>(service).await?.iter().map(|head| head.id).min() {
        if let Some(ready) = prepare(service, id).await? {
            deliver(service, transport, ready).await?;
        }
    }
    Ok(())
}

/// Sends one post. A database that is too busy before the send is no failure: the post only stays due.
pub(crate) async fn attempt(service: &impl Sender, transport: &impl Transport, id: PostId) -> db::Result<()> {
    match prepare(service, id).await {
        Ok(Some(ready)) => deliver(service, transport, ready).await,
        Ok(None) => Ok(()),
        Err(error @ StoreError::Busy) => {
            tracing::warn!(%error, "a message waits for its next try");
            Ok(())
        }
        Err(error) => Err(error),
    }
}

/// Sends posts as they come due, until told to stop.
pub async fn run<T: Transport>(service: Arc<impl Sender>, transport: Arc<T>, stop: CancellationToken) {
    let mut woken = service.outbox().claims.subscribe();
    let mut deliveries = JoinSet::new();
    let mut under_way: HashMap<tokio::task::Id, Head> = HashMap::new();
    loop {
        let began = Instant::now();
        let due =
            due_posts::<T>(&*service).await.inspect_err(|error| tracing::error!(%error, "cannot read the outbox"));
        for head in due.unwrap_or_default() {
            if has_room(under_way.values(), &head) {
                let id = head.id;
                let service = Arc::clone(&service);
                let transport = Arc::clone(&transport);
                let delivery = deliveries.spawn(async move {
                    if let Err(error) = attempt(&*service, &*transport, id).await {
                        tracing::error!(%error, "cannot update the outbox");
                        // Otherwise a database that cannot be written would flood the channel with one message.
                        tokio::time::sleep(MINUTE / 2).await;
                    }
                });
                under_way.insert(delivery.id(), head);
            }
        }
        // A long outbox is slow to read, and every delivery that ends would have it read again.
        if began.elapsed() > QUICK_READ {
            tokio::time::sleep((4 * began.elapsed()).min(POLL / 2)).await;
        }
        let task_of =
            |ended: Result<(tokio::task::Id, ()), JoinError>| ended.map_or_else(|error| error.id(), |(task, ())| task);
        tokio::select! {
            () = stop.cancelled() => break,
            Some(ended) = deliveries.join_next_with_id() => drop(under_way.remove(&task_of(ended))),
            _ = woken.changed() => {}
            () = tokio::time::sleep(POLL) => {}
        }
        while let Some(ended) = deliveries.try_join_next_with_id() {
            under_way.remove(&task_of(ended));
        }
    }
    // What does not finish in time stays in the outbox for the next start.
    let _ =
        tokio::time::timeout(Duration::from_secs(2), async { while deliveries.join_next().await.is_some() {} }).await;
}
