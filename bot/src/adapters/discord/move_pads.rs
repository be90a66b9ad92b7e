//! Move pads: the private messages in which players pick moves from a menu, one for each player and game.
//!
//! After a move a pad is idle, and it shows the menu again on the player's next turn. It can only be edited with an
//! interaction token, so pads are kept in memory. If one is forgotten, its button brings the menu back.

use std::sync::{Arc, Mutex};

use moka::Entry;
use moka::sync::Cache;
use serenity::http::LightMethod;
use tokio::sync::mpsc;

use super::budget::Priority;
use super::edit_order::Version;
use super::rest::Body;
use super::tokens::{LIFE, Token};
use super::{Discord, bodies};
use crate::chat::{Gesture, Message, MessageKind, Request};
use crate::command::Pick;
use crate::domain::GameId;
use crate::sync::lock;

#[derive(Clone)]
pub struct Pad {
    /// The message's id, if known.
    pub message: Option<String>,
    pub token: Token,
    /// The request that the pad last answered.
    pub request: Request,
    pub is_idle: bool,
}

type PadsOfGame = Arc<Mutex<Vec<Pad>>>;

/// A game with a new board, and whether the game is over.
pub type Change = (GameId, bool);

pub struct MovePads {
    by_game: Cache<GameId, PadsOfGame>,
    changes: mpsc::UnboundedSender<Change>,
}

impl MovePads {
    pub fn new() -> (Self, mpsc::UnboundedReceiver<Change>) {
        let (changes, changed) = mpsc::unbounded_channel();
        (Self { by_game: Cache::builder().time_to_live(LIFE).build(), changes }, changed)
    }

    pub fn has(&self, game: GameId, user: &str) -> bool {
        self.by_game.get(&game).is_some_and(|pads| lock(&pads).iter().any(|pad| pad.request.author.user.id == user))
    }

    fn take(&self, game: GameId, matches: impl Fn(&Pad) -> bool) -> Vec<Pad> {
        let pads = self.by_game.get(&game).unwrap_or_default();
        lock(&pads).extract_if(.., |pad| matches(pad)).collect()
    }

    fn add(&self, game: GameId, pad: Pad) {
        // An upsert restarts the time to live, so the entry lasts as long as its newest token.
        let entry = self.by_game.entry(game).and_upsert_with(|old| old.map(Entry::into_value).unwrap_or_default());
        lock(entry.value()).push(pad);
    }

    /// Queues an update of the game's pads.
    pub fn note_board(&self, game: GameId, board: &Message) {
        if self.by_game.contains_key(&game) {
            let _ = self.changes.send((game, board.kind == MessageKind::FinalBoard));
        }
    }
}

impl Discord {
    /// A pad is only a convenience, so a failure is just logged.
    async fn call_pad(&self, method: LightMethod, token: &Token, body: Option<Body>, priority: Priority) {
        if let Err(error) = self.rest.call(method, token.message(None), body, priority).await {
            tracing::debug!(%error, "a private menu stays as it was");
        }
    }

    async fn delete_pads(&self, pads: Vec<Pad>) {
        for pad in pads.iter().filter(|pad| pad.token.is_alive()) {
            self.call_pad(LightMethod::Delete, &pad.token, None, Priority::TIDYING).await;
        }
    }

    /// Stores a pad, and deletes any other that the player has for the game.
    pub async fn keep_pad(&self, game: GameId, pad: Pad) {
        let mut older = self.pads.take(game, |old| old.request.author.user.id == pad.request.author.user.id);
        older.retain(|old| old.message.as_ref().zip(pad.message.as_ref()).is_some_and(|(old, new)| old != new));
        let is_idle = pad.is_idle;
        self.pads.add(game, pad);
        self.delete_pads(older).await;
        if is_idle {
            // The computer may have answered already.
            self.update_pads((game, false)).await;
        }
    }

    pub async fn close_pad(&self, game: GameId, user: &str) {
        self.delete_pads(self.pads.take(game, |pad| pad.request.author.user.id == user)).await;
    }

    pub async fn update_pads(&self, (game, is_over): Change) {
        if is_over {
            return self.delete_pads(self.pads.take(game, |_| true)).await;
        }
        let pads = lock(&self.pads.by_game.get(&game).unwrap_or_default()).clone();
        for Pad { token, request, message, .. } in pads.into_iter().filter(|pad| pad.is_idle && pad.token.is_alive()) {
            let input = Ok(Pick { id: Some(game), ..Pick::default() }.into());
            let request = Request { input, gesture: Gesture::Pressed { revision: None }, ..request };
            // The request is refused while it is the other player's turn.
            let Some(reply) = self.service.handle(&request).await.filter(|reply| !reply.is_refusal) else { continue };
            // The player may have pressed the pad's button in the meantime.
            let Some(pad) = self.pads.take(game, |pad| pad.is_idle && pad.request.id == request.id).pop() else {
                continue;
            };
            self.pads.add(game, Pad { is_idle: false, ..pad });
            let body = bodies::edit(&reply.message, bodies::upload(&reply.message, &request.owner()).await);
            let mut turn = None;
            if let (Some(Ok(message)), Ok(choice)) = (message.map(|id| id.parse()), request.id.parse()) {
                turn = self.edit_order.announce(message, Version::Answer(choice)).turn().await;
                if turn.is_none() {
                    // The player has used it since.
                    continue;
                }
            }
            self.call_pad(LightMethod::Patch, &token, Some(body), Priority::AWAITED).await;
            drop(turn);
        }
    }
}
