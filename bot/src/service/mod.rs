//! What each command does. Nothing here knows a network, SQL or any one game.

mod board;
mod call;
mod challenge;
mod courier;
mod finish;
mod help;
mod leaderboard;
mod listing;
mod lookup;
mod play;
mod settings;
mod suggest;
#[cfg(test)]
mod tests;
mod throttle;
mod upkeep;

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::prelude::*;

use call::{Call, Failure};
pub use courier::{Claim, SendError, Transport};
use throttle::Throttle;

use crate::chat::{Message, Request};
use crate::clock::{Clock, Timestamp};
use crate::command::Name;
use crate::model::{Notice, Post};
use crate::store::{self, Store, StoreError, Tx};
use crate::text::{Words, commands, say};

pub struct Service {
    store: Store,
    clock: Clock,
    chance: Mutex<StdRng>,
    commands: Throttle,
    suggestions: Throttle,
    dispatch: Arc<courier::Dispatch>,
}

/// The answer to a request, for the adapter to show where the request was made.
pub struct Reply {
    pub message: Message,
    /// Set if the message also waits in the outbox, to be sent from there unless the adapter confirms it.
    pub claim: Option<Claim>,
}

/// A poisoned lock here guards plain data that is whole after every step.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Service {
    pub fn new(store: Store, clock: Clock, chance: StdRng, commands_per_minute: NonZeroU32) -> Arc<Self> {
        // Autocomplete fires on nearly every key press.
        const KEYS_PER_COMMAND: NonZeroU32 = NonZeroU32::new(5).unwrap();
        Arc::new(Self {
            store,
            clock,
            chance: Mutex::new(chance),
            commands: Throttle::new(commands_per_minute),
            suggestions: Throttle::new(commands_per_minute.saturating_mul(KEYS_PER_COMMAND)),
            dispatch: Arc::default(),
        })
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Acts on a request, in one transaction. `None` if it has been acted on before.
    pub async fn handle(&self, request: &Request) -> Option<Reply> {
        let words = Words::english();
        let unstored = |text| Some(Reply { message: Message::private(text), claim: None });
        if let Err(wait) = self.commands.admit(request.address.network, &request.user.id, self.now()) {
            return unstored(say!(words, "too-fast", seconds = wait.as_secs() + 1));
        }
        self.transact(request, words).await.unwrap_or_else(|error| {
            tracing::error!(%error, "a command failed in the database");
            unstored(if matches!(error, StoreError::Busy) { say!(words, "busy") } else { say!(words, "apology") })
        })
    }

    async fn transact(&self, request: &Request, words: Words) -> store::Result<Option<Reply>> {
        let mut tx = self.store.write().await?;
        let now = self.now();
        if !tx.claim_request(request.address.network, &request.id, now).await? {
            return Ok(None);
        }
        let here = tx.meet_place(&request.address).await?;
        let me = tx.meet_player(&here, &request.user).await?;
        tx.mark().await?;

        let mut call = Call { tx, now, words: words.for_player(Some(&me)), me, here, request, service: self };
        let mut posts = match perform(&mut call).await {
            Ok(posts) => posts,
            Err(Failure::Refused(message)) => {
                call.tx.undo_to_mark().await?;
                call.answer(*message)
            }
            Err(Failure::Store(error)) => return Err(error),
        };

        let Call { mut tx, here, .. } = call;
        let reply = match posts.iter().position(|post| post.place.id == here.id).map(|at| posts.remove(at)) {
            Some(post) if post.message.private => Some(Reply { message: post.message, claim: None }),
            Some(post) => {
                let message = post.message.clone();
                let notice = self.queue(&mut tx, post).await?;
                Some(Reply { message, claim: Some(self.dispatch.claim(&notice)) })
            }
            None => None,
        };
        self.commit_with(tx, posts).await?;
        Ok(reply)
    }

    async fn queue(&self, tx: &mut Tx, post: Post) -> store::Result<Notice> {
        // Not from `chance`: a fixed seed must not make two runs' messages look like one.
        tx.queue(post, format!("{:016x}", rand::random::<u64>())).await
    }

    /// Queues `posts`, commits, and sets the couriers going.
    async fn commit_with(&self, mut tx: Tx, posts: Vec<Post>) -> store::Result<()> {
        let any = !posts.is_empty();
        for post in posts {
            self.queue(&mut tx, post).await?;
        }
        tx.commit().await?;
        if any {
            self.dispatch.wake();
        }
        Ok(())
    }
}

/// The first post for the caller's own place is the reply.
async fn perform(call: &mut Call<'_>) -> call::Result<Vec<Post>> {
    let request = call.request;
    let command = request.input.as_ref().map_err(|error| commands::explain(call.words, error))?;
    match command.spec.name {
        Name::Challenge => challenge::issue(call, command).await,
        Name::Accept => challenge::accept(call, command).await,
        Name::Decline => challenge::decline(call, command).await,
        Name::Drop | Name::Roll | Name::Rotate | Name::Move | Name::Declare => play::make_move(call, command).await,
        Name::Pick => play::pick(call, command).await,
        Name::View => play::my_view(call, command).await,
        Name::Settings => settings::change(call, command).await,
        Name::Board => play::show_board(call, command).await,
        Name::Resign => finish::resign(call, command).await,
        Name::Games => listing::my_games(call, command).await,
        Name::Leaderboard => leaderboard::show(call, command).await,
        Name::Help => Ok(help::help(call, command)),
        Name::Rules => Ok(help::rules(call, command)),
    }
}
