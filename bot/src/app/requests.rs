//! The path of a request: a connection, the command, the commit and the reply.

use std::time::Duration;

use sqlx::query;
use tokio::time::Instant;

use super::caller::{is_expected, look_up_caller, record_caller};
use super::{router, secrets};
use crate::chat::{Message, MessageKind, Post, Request};
use crate::command::Command;
use crate::db::{self, StoreError, Tx};
use crate::domain::{DAY, MINUTE};
use crate::metrics::METRICS;
use crate::outbox::{self, Claim};
use crate::play::view::notices;
use crate::play::{Context, EngineMemos, EngineQuestion, Failure, Service};
use crate::sync::WorkError;
use crate::text::{Locale, Text, say};

/// A command asks the engine at most two questions. Another try allows for a game that moved on meanwhile.
const MOST_TRIES: usize = 4;
/// How often a place where the bot is only a guest is told so.
const BETWEEN_GUEST_NOTICES: Duration = DAY.saturating_mul(30);

/// How long a quick command waits for the engine before it is told "busy".
const WAIT_FOR_ENGINE: Duration = Duration::from_millis(1500);

/// The answer to a request, for the adapter to show where the request was made.
pub struct Reply {
    pub message: Message,
    /// Set if the message also waits in the outbox, to be sent from there unless the adapter confirms it.
    pub claim: Option<Claim>,
    /// The command was not carried out, and the message says why.
    pub is_refusal: bool,
}

impl Reply {
    fn refusal(request: &Request, text: Text) -> Self {
        Self { message: Message::private(text).answering(request.anchor.clone()), claim: None, is_refusal: true }
    }
}

/// A command that has run.
struct Answered {
    /// Its changes, not yet committed. `None` if it only read.
    tx: Option<Tx>,
    posts: Vec<Post>,
    is_refusal: bool,
}

/// How one try at a command ended.
enum Tried {
    Ignored,
    NeedsEngine(EngineQuestion),
    Answered(Answered),
}

fn word_of(request: &Request) -> &'static str {
    request.input.as_ref().map_or("unreadable", |command| command.spec().word)
}

/// The key under which a request is rate-limited. Each place's backlog is read by itself, so each has its own count.
fn throttled_as(request: &Request) -> String {
    match request.sent_at {
        Some(_) => format!("{} {}", request.author.user.id, request.origin.address.channel),
        None => request.author.user.id.clone(),
    }
}

/// Shortens a wait so that it ends by the deadline, if there is one.
fn within(deadline: Option<Instant>, wait: Duration) -> Duration {
    deadline.map_or(wait, |deadline| wait.min(deadline.saturating_duration_since(Instant::now())))
}

/// Whether to say now that the bot is only a guest here. If so, this also records that it was said.
async fn is_guest_notice_due(ctx: &mut Context<'_>) -> db::Result<bool> {
    let note = query! {
        "UPDATE places SET guest_notice_at = ? WHERE id = ? AND coalesce(guest_notice_at, 0) < ?",
        ctx.now, ctx.here.id, ctx.now - BETWEEN_GUEST_NOTICES
    };
    ctx.tx.changes_any(note).await
}

impl Service {
    /// Acts on a request and returns the answer. `None` if it has been acted on before, or is not for the bot.
    pub async fn handle(&self, request: &Request) -> Option<Reply> {
        self.handle_by(request, None).await
    }

    /// Like [`Self::handle`], but answers "busy" if it is still waiting for the database or the engine at `deadline`.
    pub async fn handle_by(&self, request: &Request, deadline: Option<Instant>) -> Option<Reply> {
        let _timer = METRICS.time_command(request.network(), word_of(request));
        if let Some(refusal) = self.throttle(request).await {
            return Some(refusal);
        }
        // Boxed, since this future has room for any command, and every caller's would grow by as much.
        let error = match Box::pin(self.reply_to(request, deadline)).await {
            Ok(reply) => {
                return reply
                    .inspect(|reply| tracing::debug!(command = word_of(request), reply.is_refusal, "answered"));
            }
            Err(error) => error,
        };
        tracing::error!(%error, "a command failed in the database");
        let (cause, key) = match error {
            StoreError::Busy => ("busy", "busy"),
            StoreError::Full => ("database", "disk-full"),
            _ => ("database", "apology"),
        };
        METRICS.count_failure(request.network(), cause);
        Some(Reply::refusal(request, say!(self.locale_for(request).await, key)))
    }

    async fn reply_to(&self, request: &Request, deadline: Option<Instant>) -> db::Result<Option<Reply>> {
        let Some(Answered { tx, mut posts, is_refusal }) = self.answer(request, deadline).await? else {
            return Ok(None);
        };
        let own = posts.iter().position(|post| post.place.address.is_same_place(&request.origin.address));
        let own = own.map(|at| posts.remove(at));
        let mut claim = None;
        if let Some(mut tx) = tx {
            // The public news of a change must outlive a crash, so it is stored even though the adapter shows it.
            if let Some(public) = own.as_ref().filter(|post| !post.message.is_private()) {
                claim = Some(self.outbox.claims.take(self.outbox.queue(&mut tx, public.clone(), self.now()).await?));
            }
            self.commit_with(tx, posts).await?;
        }
        Ok(own.map(|post| Reply { message: post.message, claim, is_refusal }))
    }

    /// Acts on a request and queues its answer, for a network that replays its backlog. On `Err`, try it again.
    pub async fn handle_through_outbox(&self, request: &Request) -> db::Result<()> {
        let address = &request.origin.address;
        let _timer = METRICS.time_command(request.network(), word_of(request));
        // A request that is read again must not count against its sender again.
        if self.store.read().await?.has_request(address.network, &request.id).await? {
            return Ok(());
        }
        if let Some(refusal) = self.throttle(request).await {
            if self.warnings.admit(address.network, &request.author.user.id, self.now()).is_ok() {
                return self.post_once(&request.id, address, refusal.message).await;
            }
            // Recorded all the same, so that it is not played if it is read again after a crash.
            let mut tx = self.store.write().await?;
            tx.claim_request(address.network, &request.id, self.now()).await?;
            return tx.commit().await;
        }
        let queued = match self.queue_answer(request).await {
            // Trying again would not help, and would hold up the rest of the room for ever.
            Err(error) if error.is_permanent() => {
                tracing::error!(%error, "a command failed in the database");
                let apology = Reply::refusal(request, say!(self.locale_for(request).await, "apology"));
                self.post_once(&request.id, address, apology.message).await
            }
            queued => queued,
        };
        // It will be tried again, for as long as the disk is full, and must count only once.
        queued.inspect_err(|_| self.commands.give_back(address.network, &throttled_as(request)))
    }

    async fn queue_answer(&self, request: &Request) -> db::Result<()> {
        let Some(Answered { tx, mut posts, .. }) = self.answer(request, None).await? else { return Ok(()) };
        let mut tx = match tx {
            Some(tx) => tx,
            // The command only read, but its answer has to be queued, and only once.
            None => {
                let mut tx = self.store.write().await?;
                if !tx.claim_request(request.network(), &request.id, self.now()).await? {
                    return Ok(());
                }
                let here = tx.find_or_add_place(&request.origin.address).await?;
                posts.iter_mut().for_each(|post| post.place = here.clone());
                tx
            }
        };
        // Somebody is there, so whatever kept the bot from posting may have been mended.
        if let Some(here) = tx.find_place(&request.origin.address).await?
            && tx.blocked_since(here.id).await?.is_some()
        {
            outbox::make_due(&mut tx, here.id).await?;
        }
        self.commit_with(tx, posts).await
    }

    /// Queues a message in answer to a request, if a game or an exercise there waits for its user.
    pub async fn tell_if_expected(&self, request: &Request, text: Text) -> db::Result<()> {
        if !is_expected(&mut self.store.read().await?, request, self.now()).await? {
            return Ok(());
        }
        self.post_once(&request.id, &request.origin.address, Reply::refusal(request, text).message).await
    }

    /// The refusal for a user who is sending too many commands.
    async fn throttle(&self, request: &Request) -> Option<Reply> {
        let who = throttled_as(request);
        let now = self.now();
        let wait = self.commands.admit_as_of(request.network(), &who, request.sent_at.unwrap_or(now), now).err()?;
        Some(Reply::refusal(request, say!(self.locale_for(request).await, "too-fast", seconds = wait.as_secs() + 1)))
    }

    /// Runs the command, and runs it again after each question that it has for the engine. `None` if it is ignored.
    async fn answer(&self, request: &Request, deadline: Option<Instant>) -> db::Result<Option<Answered>> {
        // The answer to a slow command has been deferred, so it need not come within three seconds.
        let wait = if request.input.as_ref().is_ok_and(Command::is_slow) { 10 * MINUTE } else { WAIT_FOR_ENGINE };
        let memos = EngineMemos::default();
        let mut engine_has_failed = false;
        for _ in 0..MOST_TRIES {
            match self.try_command(request, deadline, &memos, engine_has_failed).await? {
                Tried::Ignored => return Ok(None),
                Tried::Answered(answered) => return Ok(Some(answered)),
                Tried::NeedsEngine(question) => {
                    match self.engine.answer(question, &request.owner(), within(deadline, wait)).await {
                        Ok(()) => {}
                        Err(WorkError::Failed) => engine_has_failed = true,
                        Err(WorkError::Busy) => break,
                    }
                }
            }
        }
        Err(StoreError::Busy)
    }

    async fn try_command(
        &self,
        request: &Request,
        deadline: Option<Instant>,
        engine: &EngineMemos,
        engine_has_failed: bool,
    ) -> db::Result<Tried> {
        let writes =
            request.only_if_expected || request.input.as_ref().is_ok_and(|command| !router::only_reads(command));
        let wait = within(deadline, db::WAIT_FOR_CONNECTION);
        let mut tx = if writes { self.store.write_within(wait).await? } else { self.store.read_within(wait).await? };
        let now = self.now();
        if writes && !tx.claim_request(request.network(), &request.id, now).await? {
            return Ok(Tried::Ignored);
        }
        if request.only_if_expected && !is_expected(&mut tx, request, now).await? {
            // Recorded all the same: read again after a crash, it might by then be the user's turn.
            return tx.commit().await.map(|()| Tried::Ignored);
        }
        let (me, here, community) =
            if writes { record_caller(&mut tx, request, now).await? } else { look_up_caller(&mut tx, request).await? };
        let locale = Locale::new(request.author.language.unwrap_or(here.language)).for_player(Some(&me));
        let mut ctx = Context {
            tx,
            now,
            locale,
            me,
            here,
            community,
            gesture: request.gesture,
            anchor: request.anchor.clone(),
            request,
            service: self,
            engine,
        };

        // A refusal undoes the command, but not the record of its request.
        ctx.tx.savepoint().await?;
        let outcome = match router::run(&mut ctx).await {
            Ok(posts) => Ok(posts),
            Err(Failure::Refused(message)) => Err(*message),
            Err(Failure::NeedsEngine(_)) if engine_has_failed => Err(Message::private(say!(locale, "apology"))),
            Err(Failure::NeedsEngine(question)) => return Ok(Tried::NeedsEngine(question)),
            Err(Failure::Store(error)) => return Err(error),
        };
        let is_refusal = outcome.is_err();
        if is_refusal {
            ctx.tx.roll_back_to_savepoint().await?;
        }
        let mut posts = outcome.unwrap_or_else(|refusal| ctx.answer(refusal));
        if let Some(first) =
            posts.first_mut().filter(|post| request.origin.is_guest && writes && !post.message.is_private())
            && is_guest_notice_due(&mut ctx).await?
        {
            let notice = notices::guest(ctx.public_locale(), "guest-notice", &request.origin);
            first.message.text = Text::lines([std::mem::take(&mut first.message.text), notice]);
        }
        secrets::send_directly(&mut ctx, &mut posts).await?;
        // Limit a card's pings: it can be withdrawn and posted again without end, and its reader never agreed to them.
        for card in posts.iter_mut().filter(|post| matches!(post.message.kind, MessageKind::Question(_))) {
            let pair = |user: &str| format!("{} {user}", request.author.user.id);
            card.message.text.keep_pings(|user| self.pings.admit(request.network(), &pair(user), now).is_ok());
        }
        for post in
            posts.iter_mut().filter(|post| post.place.id == ctx.here.id && post.message.delivery.anchor.is_none())
        {
            post.message.delivery.anchor.clone_from(&ctx.anchor);
        }
        Ok(Tried::Answered(Answered { tx: writes.then_some(ctx.tx), posts, is_refusal }))
    }
}
