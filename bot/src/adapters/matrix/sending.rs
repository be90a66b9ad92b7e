//! Sends single events, and tells the budget and the host how the homeserver took them.

use std::time::Duration;

use matrix_sdk::Room;
use matrix_sdk::ruma::api::error::{ErrorKind, RetryAfter};
use matrix_sdk::ruma::{OwnedTransactionId, UserId};
use serde_json::{Value, json};

use super::Matrix;
use super::budget::Priority;
use crate::adapters::Reactions;
use crate::db::RATE_LIMITED_AT;
use crate::domain::{HOUR, Network};
use crate::outbox::SendError;

/// The key of the bookmark that keeps what is known of the rate limit.
pub const LIMIT: &str = "rate-limit";
/// For a refusal that names no wait.
const USUAL_WAIT: Duration = Duration::from_secs(5);

pub fn status(error: &matrix_sdk::Error) -> Option<u16> {
    error.as_client_api_error().map(|error| error.status_code.as_u16())
}

/// How long a rate limit asks the bot to wait.
pub fn retry_after(error: &matrix_sdk::Error) -> Option<Duration> {
    let Some(ErrorKind::LimitExceeded(limit)) = error.client_api_error_kind() else { return None };
    wait_for(limit.retry_after?)
}

pub fn wait_for(asked: RetryAfter) -> Option<Duration> {
    let wait = match asked {
        RetryAfter::Delay(wait) => wait,
        RetryAfter::DateTime(until) => until.duration_since(std::time::SystemTime::now()).ok()?,
    };
    Some(wait.clamp(Duration::from_millis(100), HOUR))
}

impl From<matrix_sdk::Error> for SendError {
    fn from(error: matrix_sdk::Error) -> Self {
        match status(&error) {
            Some(403) => Self::Forbidden(error.to_string()),
            Some(400 | 413) => Self::Rejected(error.to_string()),
            _ => Self::Temporary(error.to_string(), retry_after(&error)),
        }
    }
}

/// Tells a host how to lift the rate limit of the bot's account.
pub fn how_to_lift(homeserver: &str, user: &UserId) -> String {
    let homeserver = homeserver.trim_end_matches('/');
    let user = user.as_str().replace('/', "%2F");
    format!(
        "On Synapse, an admin lifts it with: curl -X POST -H 'Authorization: Bearer ADMIN_TOKEN' -d '{{}}' \
         '{homeserver}/_synapse/admin/v1/users/{user}/override_ratelimit'"
    )
}

impl Matrix {
    /// Stores what the budget knows of the limit, for the next start and for `doctor`.
    async fn save_limit(&self, is_limited: bool) {
        let save = async {
            let mut tx = self.service.store.write().await?;
            tx.set_bookmark(Network::Matrix, LIMIT, &self.budget.limit()).await?;
            match is_limited {
                true => tx.set_bookmark(Network::Matrix, RATE_LIMITED_AT, &self.service.now()).await?,
                false => tx.remove_bookmark(Network::Matrix, RATE_LIMITED_AT).await?,
            }
            tx.commit().await
        };
        if let Err(error) = save.await {
            tracing::warn!(%error, "cannot note the homeserver's rate limit");
        }
    }

    /// The same transaction id gives the same event, so a send that is repeated after a crash shows once.
    async fn send_once(
        &self,
        room: &Room,
        kind: &str,
        content: Value,
        transaction: &str,
    ) -> matrix_sdk::Result<String> {
        let transaction = OwnedTransactionId::from(transaction);
        let sent = room.send_raw(kind, content).with_transaction_id(&transaction).await;
        match &sent {
            Ok(_) if self.budget.note_success() => self.save_limit(false).await,
            Err(error) if status(error) == Some(429) => {
                if self.budget.note_refusal(retry_after(error).unwrap_or(USUAL_WAIT)) {
                    let remedy = how_to_lift(self.client.homeserver().as_str(), room.own_user_id());
                    tracing::warn!("the homeserver limits how fast the bot may send, so boards wait. {remedy}");
                }
                self.save_limit(true).await;
            }
            _ => {}
        }
        Ok(sent?.response.event_id.to_string())
    }

    /// Sends a message for which the budget has given a permit, and returns its id.
    pub(super) async fn send_message(
        &self,
        room: &Room,
        mut content: Value,
        transaction: &str,
    ) -> Result<String, SendError> {
        let mut sent = self.send_once(room, "m.room.message", content.clone(), transaction).await;
        let is_bad_relation = sent.as_ref().is_err_and(|error| status(error) == Some(400));
        if is_bad_relation && content.as_object_mut().and_then(|fields| fields.remove("m.relates_to")).is_some() {
            // Retry without the relation. Its thread may be in the old room of an upgrade.
            sent = self.send_once(room, "m.room.message", content, transaction).await;
        }
        Ok(sent?)
    }

    /// Puts reactions under one of the bot's messages, in order. Clients show them as buttons.
    pub(super) async fn add_reactions(&self, room: &Room, event: &str, keys: &[String], nonce: &str) {
        let is_forced = self.config.reactions == Reactions::On;
        if self.config.reactions == Reactions::Off || !is_forced && !self.budget.admit_reactions(keys.len() as u32) {
            return;
        }
        for (number, key) in keys.iter().enumerate() {
            if is_forced {
                self.budget.admit(Priority::Unprompted).await;
            }
            let content = json!({"m.relates_to": {"rel_type": "m.annotation", "event_id": event, "key": key}});
            if let Err(error) = self.send_once(room, "m.reaction", content, &format!("{nonce}-{number}")).await {
                return tracing::debug!(%error, "a message goes without its reactions");
            }
        }
    }
}
