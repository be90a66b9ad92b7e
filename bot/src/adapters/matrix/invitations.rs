//! Accepts or declines invitations.

use std::sync::Arc;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use matrix_sdk::Room;
use matrix_sdk::ruma::{RoomId, ServerName};

use super::direct_chats::mark_only_for_one;
use super::leaving::leave;
use super::{Matrix, ReadError, sending};
use crate::adapters::backoff;
use crate::domain::MINUTE;
use crate::sync::lock;

/// A join just after an invitation from another server can fail for a while.
const JOIN_RETRIES: ExponentialBuilder = backoff(Duration::from_millis(500), MINUTE).with_max_times(9);

impl Matrix {
    pub(super) fn answer_invitations(self: &Arc<Self>) {
        for room in self.client.invited_rooms() {
            if lock(&self.joining).insert(room.room_id().to_owned()) {
                let matrix = Arc::clone(self);
                self.spawn(async move {
                    if let Err(error) = matrix.answer_invitation(&room).await {
                        tracing::warn!(room = %room.room_id(), %error, "cannot answer an invitation");
                        tokio::time::sleep(30 * MINUTE).await;
                    }
                    lock(&matrix.joining).remove(room.room_id());
                });
            }
        }
    }

    async fn answer_invitation(&self, room: &Room) -> Result<(), ReadError> {
        let inviter = room.invite_details().await?.inviter_id;
        let id = room.room_id();
        let via = inviter.server_name();
        if !self.allowed.allows(&inviter) {
            let is_upgraded_to_it = |old: &Room| old.successor_room().is_some_and(|new| new.room_id == id);
            if let Some(old) = self.client.joined_rooms().into_iter().find(is_upgraded_to_it) {
                return self.join_successor(old.room_id(), id, via).await;
            }
            let is_called_direct = room.is_direct().await.map_err(matrix_sdk::Error::from)?;
            if !is_called_direct || !self.shares_room_with(&inviter).await? {
                tracing::info!(%inviter, "declining an invitation from outside MATRIX_ALLOW");
                return Ok(leave(room).await?);
            }
            // Only the inviter claims that it is a direct chat. The tag makes the bot leave if others join.
            mark_only_for_one(room).await?;
        }
        self.mark_verified(id).await?;
        Ok(self.join(id, via).await?)
    }

    pub(super) async fn join(&self, room: &RoomId, via: &ServerName) -> matrix_sdk::Result<()> {
        let join = || async {
            if self.joined_room(room).is_none() {
                self.client.join_room_by_id_or_alias(room.into(), &[via.to_owned()]).await?;
            }
            Ok(())
        };
        join.retry(JOIN_RETRIES)
            .adjust(|error, wait| wait.map(|wait| sending::retry_after(error).unwrap_or(wait)))
            .await
    }
}
