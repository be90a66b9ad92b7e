//! Rooms that the bot shares with one person.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::ruma::RoomId;
use matrix_sdk::{Room, RoomMemberships, RoomState};

use super::{Matrix, ReadError};
use crate::domain::Network;

const BETWEEN_LOOKS: Duration = Duration::from_secs(3);

/// Whether the bot has the room to itself with one person, who did not make it for others to join.
pub async fn is_direct(room: &Room) -> matrix_sdk::Result<bool> {
    if room.active_members_count() > 2 {
        return Ok(false);
    }
    let is_for_others = room.name().is_some() || room.canonical_alias().is_some() || room.is_public() == Some(true);
    let is_meant_so = !is_for_others || room.is_direct().await?;
    Ok(is_meant_so && room.members(RoomMemberships::ACTIVE).await?.len() <= 2)
}

impl Matrix {
    /// One that the user has opened and is still in. The bot opens none, since an invitation is no notice.
    pub(super) async fn direct_chat_with(&self, user: &str) -> matrix_sdk::Result<Option<Room>> {
        for room in
            self.client.joined_rooms().into_iter().filter(|room| room.active_members_count() <= 2).collect::<Vec<_>>()
        {
            if room.members(RoomMemberships::JOIN).await?.iter().any(|member| member.user_id() == user)
                && is_direct(&room).await?
            {
                return Ok(Some(room));
            }
        }
        Ok(None)
    }

    /// A direct chat's id would lead back to a player who has been forgotten, so the bot leaves it and erases the id.
    async fn leave_forsaken_chats(&self) -> Result<(), ReadError> {
        let forsaken = self.service.store.read().await?.forsaken(Network::Matrix).await?;
        for (community, id, has_member_again) in forsaken {
            let room = RoomId::parse(&id).ok().and_then(|id| self.client.get_room(&id));
            let goes = match &room {
                _ if has_member_again => false,
                Some(room) if room.state() == RoomState::Joined => is_direct(room).await?,
                _ => true,
            };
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
