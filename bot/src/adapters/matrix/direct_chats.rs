//! Rooms that the bot shares with one person.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::ruma::RoomId;
use matrix_sdk::{Room, RoomState};

use super::{Matrix, ReadError};
use crate::domain::Network;

const BETWEEN_LOOKS: Duration = Duration::from_secs(3);

/// Whether nobody is there or invited but the bot and at most one person.
pub fn is_direct(room: &Room) -> bool {
    room.active_members_count() <= 2
}

impl Matrix {
    /// A direct chat's id would lead back to a player who has been forgotten, so the bot leaves it and erases the id.
    async fn leave_forsaken_chats(&self) -> Result<(), ReadError> {
        let forsaken = self.service.store.read().await?.forsaken(Network::Matrix).await?;
        for (community, id, has_member_again) in forsaken {
            let room = RoomId::parse(&id).ok().and_then(|id| self.client.get_room(&id));
            let goes = !has_member_again && room.as_ref().is_none_or(is_direct);
            if let Some(room) = room.filter(|_| goes) {
                if room.state() == RoomState::Joined {
                    room.leave().await?;
                }
                room.forget().await?;
            }
            let mut tx = self.service.store.write().await?;
            match goes {
                true => tx.forget_direct_chat(Network::Matrix, &id).await?,
                false => tx.unmark_forsaken(community).await?,
            }
            tx.commit().await?;
        }
        Ok(())
    }

    pub(super) async fn keep_leaving_forsaken_chats(self: Arc<Self>) {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            if let Err(error) = self.leave_forsaken_chats().await {
                tracing::warn!(%error, "cannot leave the direct chat of a player who has been forgotten");
                tokio::time::sleep(100 * BETWEEN_LOOKS).await;
            }
        }
    }
}
