//! Delivers the outbox: in order within a place, side by side across places, and with back-off.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::board::{self, Occasion};
use super::call::Audience;
use super::{Service, lock};
use crate::chat::{Address, Network};
use crate::clock::{HOUR, MINUTE, back_off};
use crate::metrics::METRICS;
use crate::model::{GameId, Notice, NoticeId, Phase, PlaceId, Post};
use crate::store::{self, Aftermath, StoreError, Tx};

/// How often the outbox is read with nothing to prompt it, for retries that have come due.
const POLL: Duration = Duration::from_millis(500);
/// Bounds the pictures in memory when a long outage ends.
const MOST_AT_ONCE: usize = 32;

/// How long the record of a shown reply waits for a move to share its flush to the disk.
const WAIT_FOR_COMPANY: Duration = Duration::from_millis(15);

#[derive(Debug, thiserror::Error)]
pub enum SendError {
    /// It may work later; not before the given time, if the network gave one.
    #[error("{0}")]
    Passing(String, Option<Duration>),
    #[error("the bot may not post there: {0}")]
    Forbidden(String),
    #[error("the channel is gone")]
    Gone,
    #[error("the message will never be taken: {0}")]
    Rejected(String),
}

/// What a send came to.
pub enum Sent {
    /// It is shown, under this id if the network gave one.
    Shown(Option<String>),
    /// A thread was opened for its game, and it is still to be sent there.
    ThreadOpened(Address),
}

/// A network's way of posting a message.
pub trait Transport: Send + Sync + 'static {
    const NETWORK: Network;

    fn send(&self, notice: &Notice) -> impl Future<Output = Result<Sent, SendError>> + Send;

    /// Takes the buttons off a board that a later one has replaced, if that is cheap. They refuse politely anyway.
    fn retire(&self, _place: &Address, _board: &str) -> impl Future<Output = ()> + Send {
        async {}
    }
}

/// What the service and its couriers share.
#[derive(Default)]
pub struct Dispatch {
    claimed: Mutex<HashSet<NoticeId>>,
    wake: watch::Sender<()>,
}

impl Dispatch {
    pub fn wake(&self) {
        self.wake.send_replace(());
    }

    pub fn claim(self: &Arc<Self>, notice: &Notice) -> Claim {
        lock(&self.claimed).insert(notice.id);
        Claim {
            dispatch: Arc::clone(self),
            notice: notice.id,
            place: notice.post.place.id,
            board_of: notice.post.board_of(),
            supersedes: notice.post.message.text.pings() || notice.post.message.replaces.is_some(),
            wakes_courier: true,
        }
    }
}

/// Keeps the courier off a notice while an adapter shows it as a direct reply.
///
/// If the claim is dropped without [`Service::confirm`], or the process dies, the courier sends the notice.
pub struct Claim {
    dispatch: Arc<Dispatch>,
    notice: NoticeId,
    place: PlaceId,
    board_of: Option<GameId>,
    /// Its game's earlier notices must not follow it. A board that pings nobody, as from `/board`, does not stand
    /// in for one that would. But one that is changed in place does, or the earlier board would overwrite it.
    supersedes: bool,
    wakes_courier: bool,
}

impl Claim {
    pub fn is_board(&self) -> bool {
        self.board_of.is_some()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.dispatch.claimed).remove(&self.notice);
        if self.wakes_courier {
            self.dispatch.wake();
        }
    }
}

impl Service {
    /// Records that a reply has been shown, and under what id. Returns the id of a board that is now out of date.
    pub async fn confirm(&self, mut claim: Claim, shown_as: Option<String>) -> Option<String> {
        let confirmed = async {
            let mut tx = self.store.write_patiently().await?;
            let Aftermath { is_blocked, has_more, outdated } =
                tx.record_shown(claim.notice, claim.place, claim.board_of, shown_as.as_deref()).await?;
            // Somebody is there, so whatever kept the bot from posting may have been mended.
            if is_blocked {
                tx.unblock(claim.place, self.now()).await?;
            }
            if has_more {
                if let Some(game) = claim.board_of.filter(|_| claim.supersedes) {
                    tx.remove_notices_before(claim.notice, claim.place, game).await?;
                }
                tx.hasten(claim.place).await?;
            }
            tx.commit_within(if has_more { Duration::ZERO } else { WAIT_FOR_COMPANY }).await?;
            // What is queued from now on wakes the courier itself, and is committed after this.
            claim.wakes_courier = has_more;
            store::Result::Ok(outdated)
        };
        confirmed
            .await
            .inspect_err(|error| tracing::warn!(%error, "cannot record a reply as shown, so it will be shown again"))
            .ok()?
    }

    /// The first notice of each place, if it is due and no adapter is showing it.
    async fn due_notices(&self, network: Network) -> store::Result<Vec<(NoticeId, PlaceId)>> {
        let heads = self.store.read().await?.outbox_heads(network).await?;
        let (now, claimed) = (self.now(), lock(&self.dispatch.claimed));
        Ok(heads
            .into_iter()
            .filter(|(id, _, due)| *due <= now && !claimed.contains(id))
            .map(|(id, place, _)| (id, place))
            .collect())
    }

    /// While a board was on its way to be changed in place, a direct reply may have put a later one there.
    /// Which arrived last cannot be known, so the game as it now stands is written there once more.
    async fn mend_overwritten(&self, tx: &mut Tx, sent: &Notice) -> store::Result<Option<Post>> {
        let (Some(game), Some(target), place) = (sent.post.board_of(), &sent.post.message.replaces, &sent.post.place)
        else {
            return Ok(None);
        };
        let (is_outdated, waiting) = tx.boards_after(sent.id, game, place.id, target).await?;
        let is_being_shown = waiting.iter().any(|later| lock(&self.dispatch.claimed).contains(later));
        if !is_outdated && !is_being_shown {
            return Ok(None);
        }
        // A finished game's last board is a new message, and an old board does no harm beside it.
        let Some(contest) = tx.contest(game).await?.filter(|contest| contest.phase == Phase::Running) else {
            return Ok(None);
        };
        let mut post = Audience::new(&contest, place).post(|audience| board::message(audience, Occasion::Moved));
        post.message.replaces_latest = true;
        Ok(Some(post))
    }

    async fn deliver(&self, transport: &impl Transport, id: NoticeId) -> store::Result<()> {
        // Read afresh: it may have been confirmed since the outbox was listed.
        let found = self.store.read().await?.notice(id).await;
        let mut notice = match found {
            Ok(Some(notice)) => notice,
            Err(error @ StoreError::Json(_)) => {
                tracing::error!(%error, "dropping a message that cannot be read");
                let mut tx = self.store.write().await?;
                tx.remove_notice(id).await?;
                return tx.commit().await;
            }
            other => return other.map(drop),
        };
        let mut reading = self.store.read().await?;
        if let Some(game) =
            notice.post.board_of().filter(|_| notice.post.message.replaces_latest && notice.attempts == 0)
        {
            notice.post.message.replaces = reading.latest_board(game, notice.post.place.id).await?;
        }
        let place = &notice.post.place;
        let was_blocked = reading.blocked_since(place.id).await?.is_some();
        drop(reading);
        let sent = transport.send(&notice).await;
        if let Err(error) = &sent {
            tracing::warn!(network = place.address.network.name(), channel = place.address.channel, %error, "cannot post");
            METRICS.count_failure(place.address.network, "send");
        }
        let mut tx = self.store.write_patiently().await?;
        let (mut posts, mut outdated) = (Vec::new(), None);
        posts.extend(self.mend_overwritten(&mut tx, &notice).await?);
        match sent {
            Ok(Sent::Shown(shown_as)) => {
                // A block that came during the send, as when the bot is kicked, is the later news.
                if was_blocked {
                    tx.unblock(place.id, self.now()).await?;
                }

                outdated = tx.record_shown(id, place.id, notice.post.board_of(), shown_as.as_deref()).await?.outdated
            }
            Ok(Sent::ThreadOpened(thread)) => {
                let thread = tx.meet_place(&thread).await?;
                match notice.post.board_of() {
                    Some(game) => tx.relocate(game, place.id, thread.id).await?,
                    None => tx.remove_notice(id).await?,
                }
            }
            Err(SendError::Rejected(_)) => tx.remove_notice(id).await?,
            Err(SendError::Passing(_, wait)) => {
                let wait = wait.unwrap_or_else(|| back_off(Duration::from_secs(1), notice.attempts, 5 * MINUTE));
                tx.postpone(place.id, self.now() + wait).await?;
            }
            Err(SendError::Forbidden(_)) => {
                tx.block(place.id, self.now()).await?;
                tx.remove_outdated_notices(place.id).await?;
                // Slowly, because Discord bans an address that collects too many refusals.
                tx.postpone(place.id, self.now() + back_off(MINUTE / 2, notice.attempts, HOUR)).await?;
            }
            Err(SendError::Gone) => posts = self.abandon(&mut tx, place).await?,
        }
        self.commit_with(tx, posts).await?;
        if let Some(board) = outdated {
            transport.retire(&place.address, &board).await;
        }
        Ok(())
    }

    /// Sends all that is due, one by one, and returns.
    pub async fn deliver_due<T: Transport>(&self, transport: &T) -> store::Result<()> {
        while let Some(&(id, _)) = self.due_notices(T::NETWORK).await?.iter().min() {
            self.deliver(transport, id).await?;
        }
        Ok(())
    }

    /// Sends notices as they come due, until told to stop.
    pub async fn run_courier<T: Transport>(self: Arc<Self>, transport: Arc<T>, stop: CancellationToken) {
        let mut woken = self.dispatch.wake.subscribe();
        let mut deliveries = JoinSet::new();
        let mut busy: HashMap<PlaceId, tokio::task::Id> = HashMap::new();
        loop {
            let due = self
                .due_notices(T::NETWORK)
                .await
                .inspect_err(|error| tracing::error!(%error, "cannot read the outbox"));
            for (id, place) in due.unwrap_or_default() {
                if busy.len() < MOST_AT_ONCE && !busy.contains_key(&place) {
                    let (service, transport) = (Arc::clone(&self), Arc::clone(&transport));
                    let delivery = deliveries.spawn(async move {
                        if let Err(error) = service.deliver(&*transport, id).await {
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
        let _ = tokio::time::timeout(Duration::from_secs(2), async { while deliveries.join_next().await.is_some() {} })
            .await;
    }
}
