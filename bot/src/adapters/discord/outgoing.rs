//! Sends what waits in the outbox: with an interaction's token where there is one, and else with the bot's own.

use serde::Deserialize;
use serenity::all::{AutoArchiveDuration, ChannelId, ChannelType, CreateThread, MessageId};
use serenity::http::{LightMethod, Route};

use super::Discord;
use super::bodies::{self, LONGEST_FIELD, Upload};
use super::budget::Priority;
use super::edit_order::Version;
use super::rest::{Body, RestError, id_in};
use crate::chat::{Placement, QueuedPost, may_have_threads};
use crate::domain::{Address, Network, PostId};
use crate::outbox::{SendError, Sent, Transport};
use crate::text::clip;

const UNKNOWN_CHANNEL: u32 = 10003;
/// A forum has threads, and takes no messages of its own.
const NOT_A_TEXT_CHANNEL: u32 = 50008;

/// The id of a message or a thread, or `None` if the caller has to fall back on another way of sending.
type Attempt = Result<Option<String>, RestError>;

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        match error {
            RestError::RateLimited(wait) => Self::Temporary(error.to_string(), Some(wait)),
            _ if error.is_transient() => Self::Temporary(error.to_string(), None),
            RestError::Refused { code: UNKNOWN_CHANNEL | NOT_A_TEXT_CHANNEL, .. } => Self::Gone,
            // 50083 is an archived thread that the bot may not revive, and 160005 a locked one.
            RestError::Withheld
            | RestError::Refused { status: 401 | 403 | 404, .. }
            | RestError::Refused { code: 50083 | 160_005, .. } => Self::Forbidden(error.to_string()),
            RestError::Refused { status: 400 | 413, .. } | RestError::Unbuildable => Self::Rejected(error.to_string()),
            _ => Self::Temporary(error.to_string(), None),
        }
    }
}

/// Turns a permanent refusal into `None`.
fn unless_refused(answer: Result<Vec<u8>, RestError>) -> Attempt {
    match answer {
        Err(error) if !error.is_transient() => {
            tracing::warn!(%error, "sending a message in the plain way instead");
            Ok(None)
        }
        answer => Ok(id_in(&answer?)),
    }
}

fn priority_of(queued: &QueuedPost) -> Priority {
    if queued.is_awaited { Priority::AWAITED } else { Priority::UNPROMPTED }
}

impl Discord {
    /// Whether a request with the bot's own token is likely to be allowed in a channel.
    pub(super) fn may_post_in(&self, channel: ChannelId) -> bool {
        self.rights.may_send(channel) && !(self.rights.has_refused(channel) && self.rest.breaker.is_wary())
    }

    async fn as_bot(
        &self,
        channel: ChannelId,
        (method, route): (LightMethod, Route<'_>),
        body: Body,
        priority: Priority,
    ) -> Result<Vec<u8>, RestError> {
        if !self.may_post_in(channel) {
            return Err(RestError::Withheld);
        }
        let answer = self.rest.call(method, route, Some(body), priority).await;
        if answer.as_ref().is_err_and(RestError::is_forbidden) {
            self.rights.note_refusal(channel);
        }
        answer
    }

    /// Makes a request with an interaction's token. `None` if Discord refuses it.
    async fn with_token(
        &self,
        channel: ChannelId,
        (method, route): (LightMethod, Route<'_>),
        body: Body,
        priority: Priority,
    ) -> Attempt {
        let answer = self.rest.call(method, route, Some(body), priority).await;
        if answer.as_ref().is_err_and(RestError::is_forbidden) {
            self.tokens.note_refusal(channel);
        }
        unless_refused(answer)
    }

    async fn direct_channel(&self, user: &str, priority: Priority) -> Result<ChannelId, SendError> {
        if let Some(known) = self.direct_channels.get(user) {
            return Ok(known);
        }
        let body = Body::new(&serde_json::json!({"recipient_id": user}), None);
        let opened = self.rest.call(LightMethod::Post, Route::UserMeDmChannels, Some(body), priority).await?;
        let channel = id_in(&opened).and_then(|id| id.parse().ok()).ok_or(SendError::Gone)?;
        self.direct_channels.insert(user.to_owned(), channel);
        Ok(channel)
    }

    /// Finds a thread that an earlier attempt created, though the response was lost.
    async fn find_thread(&self, place: &Address, name: &str) -> Attempt {
        #[derive(Deserialize)]
        struct Listed {
            threads: Vec<Thread>,
        }
        #[derive(Deserialize)]
        struct Thread {
            id: String,
            name: String,
            parent_id: Option<String>,
        }
        let Ok(guild_id) = place.community.parse() else { return Ok(None) };
        let Listed { threads } = match self.rest.get(Route::GuildThreadsActive { guild_id }, Vec::new()).await {
            Err(error) if !error.is_transient() => return Ok(None),
            listed => listed?,
        };
        let is_ours = |thread: &Thread| thread.name == name && thread.parent_id.as_ref() == Some(&place.channel);
        Ok(threads.into_iter().find(is_ours).map(|thread| thread.id))
    }

    async fn open_thread(&self, queued: &QueuedPost, channel_id: ChannelId, title: &str) -> Attempt {
        let name = clip(title, LONGEST_FIELD);
        if !self.may_post_in(channel_id) {
            return Ok(None);
        } else if queued.attempts > 0
            && let Some(found) = self.find_thread(&queued.post.place.address, &name).await?
        {
            return Ok(Some(found));
        }
        let thread =
            CreateThread::new(name).kind(ChannelType::PublicThread).auto_archive_duration(AutoArchiveDuration::OneWeek);
        let route = Route::ChannelThreads { channel_id };
        unless_refused(
            self.rest.call(LightMethod::Post, route, Some(Body::new(&thread, None)), priority_of(queued)).await,
        )
    }

    /// Edits a message. `None` if it can no longer be edited.
    async fn change(&self, channel_id: ChannelId, message_id: MessageId, body: Body, priority: Priority) -> Attempt {
        if let Some((token, follow_up)) = self.tokens.for_message(channel_id, message_id) {
            let edit = (LightMethod::Patch, token.message(follow_up));
            if let Some(id) = self.with_token(channel_id, edit, body.clone(), priority).await? {
                return Ok(Some(id));
            }
        }
        let edit = (LightMethod::Patch, Route::ChannelMessage { channel_id, message_id });
        match self.as_bot(channel_id, edit, body, priority).await {
            // A new post would be refused as well.
            Err(error) if error.is_forbidden() => Err(error),
            answer => unless_refused(answer),
        }
    }

    /// Shows a post in place of a posted message. `None` if it has to be posted anew.
    async fn replace(&self, queued: &QueuedPost, channel: ChannelId, posted: MessageId, file: &Upload) -> Attempt {
        let message = &queued.post.message;
        let Some(mut turn) = self.edit_order.announce(posted, Version::Stored(queued.id)).turn().await else {
            // A newer board is there, or on its way.
            return Ok(Some(posted.to_string()));
        };
        if turn.may_be_undone() && !message.is_edit_only() {
            return Ok(None);
        }
        let changed = self.change(channel, posted, bodies::edit(message, file.clone()), priority_of(queued)).await;
        changed.inspect_err(|error| turn.note_failure(error))
    }

    /// Posts with a recent interaction's token. A follow-up has no nonce against duplicates, so retries do not use it.
    async fn follow_up(&self, queued: &QueuedPost, channel: ChannelId, file: &Upload) -> Attempt {
        let may_follow_up = queued.is_awaited && queued.attempts == 0 && !queued.post.message.is_private();
        let game = queued.post.about.filter(|_| may_follow_up);
        let Some(token) = game.and_then(|game| self.tokens.for_game(game, channel)) else { return Ok(None) };
        let body = bodies::follow_up(&queued.post.message, file.clone());
        let id = self.with_token(channel, (LightMethod::Post, token.follow_ups()), body, Priority::AWAITED).await?;
        Ok(id.inspect(|id| self.tokens.keep_for_message(id, &token, true)))
    }

    async fn deliver(&self, queued: &QueuedPost) -> Result<Sent, SendError> {
        let place = &queued.post.place.address;
        let message = &queued.post.message;
        let priority = priority_of(queued);
        let channel_id: ChannelId = match place.user() {
            Some(user) => self.direct_channel(user, priority).await?,
            None => place.channel.parse().map_err(|_| SendError::Gone)?,
        };
        if let Placement::NewThread(title) = &message.delivery.placement
            && may_have_threads(place)
            && let Some(thread) = self.open_thread(queued, channel_id, title).await?
        {
            let parent = Some(place.channel.clone());
            return Ok(Sent::ThreadOpened(Address { channel: thread, parent, ..place.clone() }));
        }
        if message.picture.is_some() && !self.rights.may_attach(channel_id) && self.rights.may_send(channel_id) {
            return Err(SendError::Rejected("the bot may not attach files there".to_owned()));
        }
        let file = bodies::upload(message, &queued.post.place.owner()).await;
        if let Some(board) = message.replaces().and_then(|board| board.parse().ok()) {
            match self.replace(queued, channel_id, board, &file).await {
                Ok(Some(board)) => return Ok(Sent::Shown(Some(board))),
                // Skip an edit that is not permitted, so that it does not hold up the boards behind it.
                Err(RestError::Withheld) if message.is_edit_only() => {}
                changed => drop(changed?),
            }
        }
        if message.is_edit_only() {
            return Ok(Sent::Shown(None));
        } else if let Some(id) = self.follow_up(queued, channel_id, &file).await? {
            return Ok(Sent::Shown(Some(id)));
        }
        let post = (LightMethod::Post, Route::ChannelMessages { channel_id });
        let posted = self.as_bot(channel_id, post, bodies::post(message, file, &queued.nonce), priority).await?;
        self.rights.note_success(channel_id);
        Ok(Sent::Shown(id_in(&posted)))
    }
}

impl Transport for Discord {
    const NETWORK: Network = Network::Discord;
    const SENDS_GAMES_SIDE_BY_SIDE: bool = true;

    async fn send(&self, queued: &QueuedPost) -> Result<Sent, SendError> {
        let sent = self.deliver(queued).await?;
        queued.post.board_of().into_iter().for_each(|game| self.pads.note_board(game, &queued.post.message));
        Ok(sent)
    }

    fn may_post(&self, place: &Address) -> bool {
        place.channel.parse().is_ok_and(|channel| self.may_post_in(channel))
    }

    async fn retire(&self, place: &Address, board: &str, outdated_by: PostId) {
        let (Ok(channel), Ok(message)) = (place.channel.parse(), board.parse()) else { return };
        let edit = self.edit_order.announce(message, Version::Stored(outdated_by));
        // A player may have pressed it meanwhile, which makes it the newest board again.
        let Some(mut turn) = edit.turn().await else { return };
        if self.rights.may_send(channel)
            && !self.rights.has_refused(channel)
            && let Err(error) = self.change(channel, message, bodies::without_controls(), Priority::TIDYING).await
        {
            turn.note_failure(&error);
            tracing::debug!(%error, "an old board keeps its buttons");
        }
        self.tokens.forget_message(message);
    }
}
