//! The tokens of recent interactions. What is sent with one counts against neither the global limit nor a channel's.

use std::sync::Arc;
use std::time::Duration;

use moka::sync::Cache;
use serenity::all::{ApplicationId, ChannelId, InteractionId, MessageId};
use serenity::http::Route;
use tokio::time::Instant;

use crate::domain::{GameId, HOUR};

/// How long a token is used. Discord accepts it for 15 minutes.
pub const LIFE: Duration = Duration::from_secs(14 * 60);
const TIME_TO_WAIT: Duration = Duration::from_secs(2);

/// An interaction's token. It has no `Debug`, to keep it out of logs.
#[derive(Clone)]
pub struct Token {
    application_id: ApplicationId,
    pub interaction_id: InteractionId,
    secret: Arc<str>,
    received_at: Instant,
}

impl Token {
    pub fn new(application_id: ApplicationId, interaction_id: InteractionId, secret: &str) -> Self {
        Self { application_id, interaction_id, secret: secret.into(), received_at: Instant::now() }
    }

    pub fn is_alive(&self) -> bool {
        self.received_at.elapsed() < LIFE
    }

    /// When a command must stop waiting. The rest of Discord's three seconds is for its commit and the network.
    pub fn stop_waiting_at(&self) -> Instant {
        self.received_at + TIME_TO_WAIT
    }

    pub fn first_answer(&self) -> Route<'_> {
        Route::InteractionResponse { interaction_id: self.interaction_id, token: &self.secret }
    }

    pub fn follow_ups(&self) -> Route<'_> {
        Route::WebhookFollowupMessages { application_id: self.application_id, token: &self.secret }
    }

    /// The route of a follow-up, or with `None` of the interaction's own answer.
    pub fn message(&self, follow_up: Option<MessageId>) -> Route<'_> {
        let &Self { application_id, secret: ref token, .. } = self;
        match follow_up {
            Some(message_id) => Route::WebhookFollowupMessage { application_id, token, message_id },
            None => Route::WebhookOriginalInteractionResponse { application_id, token },
        }
    }
}

pub struct Tokens {
    /// The token that can edit a message, and the message's id if it is a follow-up.
    by_message: Cache<MessageId, (Token, Option<MessageId>)>,
    /// The token of the latest interaction about a game in a channel.
    by_game: Cache<(GameId, ChannelId), Token>,
    /// The channels where a token was refused for want of a permission.
    refused_in: Cache<ChannelId, ()>,
}

impl Tokens {
    pub fn new() -> Self {
        Self {
            by_message: Cache::builder().time_to_live(LIFE).build(),
            by_game: Cache::builder().time_to_live(LIFE).build(),
            refused_in: Cache::builder().time_to_live(HOUR).build(),
        }
    }

    pub fn keep_for_message(&self, message: &str, token: &Token, is_follow_up: bool) {
        if let Ok(id) = message.parse() {
            self.by_message.insert(id, (token.clone(), is_follow_up.then_some(id)));
        }
    }

    pub fn keep_for_game(&self, game: GameId, channel: ChannelId, token: &Token) {
        self.by_game.insert((game, channel), token.clone());
    }

    pub fn forget_game(&self, game: GameId, channel: ChannelId) {
        self.by_game.invalidate(&(game, channel));
    }

    pub fn forget_message(&self, message: MessageId) {
        self.by_message.invalidate(&message);
    }

    pub fn note_refusal(&self, channel: ChannelId) {
        self.refused_in.insert(channel, ());
    }

    pub fn forget_refusal(&self, channel: ChannelId) {
        self.refused_in.invalidate(&channel);
    }

    pub fn for_message(&self, channel: ChannelId, message: MessageId) -> Option<(Token, Option<MessageId>)> {
        self.by_message.get(&message).filter(|(token, _)| token.is_alive() && !self.refused_in.contains_key(&channel))
    }

    pub fn for_game(&self, game: GameId, channel: ChannelId) -> Option<Token> {
        self.by_game.get(&(game, channel)).filter(|token| token.is_alive() && !self.refused_in.contains_key(&channel))
    }
}
