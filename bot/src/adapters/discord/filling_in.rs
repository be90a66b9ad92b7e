//! Edits the full reply into a deferred or partial first answer, with retries.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use serenity::http::LightMethod;

use super::Discord;
use super::bodies::{self, Upload};
use super::budget::Priority;
use super::edit_order::{Edit, Version};
use super::rest::{RestError, id_in};
use super::tokens::Token;
use crate::chat::Message;

/// The pause after each of the four attempts at an edit. After the last, the courier takes over.
const PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(250)).with_max_times(4);

/// A reply that Discord accepted, or that a newer one has superseded, with its message id if known.
pub struct Shown(pub Option<String>);

impl Discord {
    /// Edits the full message into the first answer. If Discord refuses the picture, its description is sent instead.
    ///
    /// `edit` is `None` if the first answer was a new message, whose controls nobody can use before this edit.
    pub async fn fill_in(
        &self,
        token: &Token,
        (message, file): (&Message, Upload),
        version: Version,
        mut edit: Option<Edit>,
    ) -> Option<Shown> {
        let mut body = bodies::edit(message, file);
        let mut in_words = message.in_words();
        // An attempt that failed, but may have taken effect.
        let mut last_failure = None;
        for pause in PAUSES.build() {
            if let (None, Some(failure)) = (&edit, &last_failure) {
                match self.find_answer(token, version, failure).await {
                    Ok(found) => edit = Some(found),
                    Err(error) if error.is_transient() => {
                        tokio::time::sleep(pause).await;
                        continue;
                    }
                    Err(_) => return None,
                }
            }
            let mut turn = None;
            if let Some(edit) = &edit {
                match edit.turn().await {
                    None => return Some(Shown(Some(edit.message.to_string()))),
                    // The courier posts it as a new message instead.
                    Some(turn) if turn.may_be_undone() && matches!(version, Version::Stored(_)) => return None,
                    granted => turn = granted,
                }
            }
            let sent = self.rest.call(LightMethod::Patch, token.message(None), Some(body.clone()), Priority::AWAITED);
            let error = match sent.await {
                Ok(answer) => return Some(Shown(id_in(&answer))),
                Err(error) => error,
            };
            tracing::warn!(%error, "cannot fill in an answer");
            if let Some(mut turn) = turn {
                turn.note_failure(&error);
            }
            match error {
                _ if error.is_transient() => {
                    last_failure = Some(error);
                    tokio::time::sleep(pause).await;
                }
                RestError::Refused { status: 400 | 403 | 413, .. } => body = bodies::edit(&in_words.take()?, None),
                _ => return None,
            }
        }
        None
    }

    /// Looks up the answer's message id, so that retries are ordered with other edits. The edit that ended in
    /// `failure` may have taken effect, and a player may have moved on it since.
    async fn find_answer(&self, token: &Token, version: Version, failure: &RestError) -> Result<Edit, RestError> {
        let answer = self.rest.call(LightMethod::Get, token.message(None), None, Priority::AWAITED).await?;
        let message = id_in(&answer).and_then(|id| id.parse().ok()).ok_or(RestError::Unreadable)?;
        let edit = self.edit_order.announce(message, version);
        if let Some(mut turn) = edit.turn().await {
            turn.note_failure(failure);
        }
        Ok(edit)
    }
}
