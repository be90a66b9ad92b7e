//! Follows a room to the one that replaces it.
//!
//! Each of the two must name the other. Otherwise a tombstone could send the bot into any public room, and anyone
//! could make a room that claims another's records.

use std::sync::Arc;

use matrix_sdk::ruma::api::client::state::get_state_event_for_key;
use matrix_sdk::ruma::events::StateEventType;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, ServerName, UserId};
use matrix_sdk::{Room, RoomMemberships, RoomState};
use serde_json::Value;

use super::direct_chats::{is_only_for_one, mark_only_for_one};
use super::leaving::leave;
use super::{Matrix, ReadError, address};
use crate::domain::{MINUTE, Network};

/// The key of the bookmark that marks a room as joined through a tombstone and not yet verified.
fn unverified_key(new: &RoomId) -> String {
    format!("follows {new}")
}

impl Matrix {
    /// The room that this one replaces, if each names the other.
    pub(super) fn replaced_by(&self, new: &Room) -> Option<Room> {
        let old = self.client.get_room(&new.predecessor_room()?.room_id)?;
        (old.successor_room()?.room_id == new.room_id() && old.room_id() != new.room_id()).then_some(old)
    }

    /// Whether `new` is known, before joining it, not to replace `old`. Most rooms show nothing until joined.
    async fn is_known_not_to_replace(&self, new: &RoomId, old: &RoomId) -> bool {
        let request =
            get_state_event_for_key::v3::Request::new(new.to_owned(), StateEventType::RoomCreate, String::new());
        let Ok(answer) = self.client.send(request).await else { return false };
        serde_json::from_str::<Value>(answer.event_or_content.get())
            .is_ok_and(|creation| creation["predecessor"]["room_id"] != old.as_str())
    }

    /// Joins the room that a tombstone names. Its reader verifies the upgrade before it handles any event.
    pub(super) async fn join_successor(&self, old: &RoomId, new: &RoomId, via: &ServerName) -> Result<(), ReadError> {
        self.service.store.set_bookmark(Network::Matrix, &unverified_key(new), &old).await?;
        Ok(self.join(new, via).await?)
    }

    /// Leaves a room that the bot has joined only for a tombstone, if it does not name that tombstone's room.
    /// True if it has left.
    pub(super) async fn leave_if_false_successor(&self, room: &Room) -> Result<bool, ReadError> {
        let key = unverified_key(room.room_id());
        if self.service.store.bookmark::<OwnedRoomId>(Network::Matrix, &key).await?.is_none() {
            return Ok(false);
        }
        let Some(old) = self.replaced_by(room) else {
            tracing::info!(room = %room.room_id(), "leaving a room that does not replace the one whose tombstone names it");
            leave(room).await?;
            return Ok(true);
        };
        if is_only_for_one(&old).await? {
            mark_only_for_one(room).await?;
        }
        self.mark_verified(room.room_id()).await.map(|()| false)
    }

    /// Removes the mark of an unverified upgrade, so that the bot stays in the room.
    pub(super) async fn mark_verified(&self, room: &RoomId) -> Result<(), ReadError> {
        Ok(self.service.store.remove_bookmark(Network::Matrix, &unverified_key(room)).await?)
    }

    async fn follow(self: &Arc<Self>, old: &RoomId, new: &RoomId, via: &ServerName) -> Result<(), ReadError> {
        if self.joined_room(new).is_none() {
            if self.is_known_not_to_replace(new, old).await {
                tracing::info!(room = %new, "not following a tombstone to a room that does not replace its own");
                return Ok(());
            }
            self.join_successor(old, new, via).await?;
        }
        // The bot may have joined earlier, and treated it as an unrelated room.
        match self.client.get_room(new) {
            Some(new) => self.inherit(&new).await,
            None => Ok(()),
        }
    }

    /// Joins the room that replaces this one. A private one must invite the bot first.
    pub(super) fn follow_upgrade(self: &Arc<Self>, room: &Room, upgrader: &UserId) {
        let Some(successor) = room.successor_room() else { return };
        let matrix = Arc::clone(self);
        let old = room.room_id().to_owned();
        let via = upgrader.server_name().to_owned();
        self.spawn(async move {
            if let Err(error) = matrix.follow(&old, &successor.room_id, &via).await {
                tracing::warn!(room = %successor.room_id, %error, "cannot follow a room upgrade; invite the bot to the new room");
            }
        });
    }

    /// Gives a room the games and records of the one that it replaces.
    pub(super) async fn inherit(self: &Arc<Self>, room: &Room) -> Result<(), ReadError> {
        let Some(old) = self.replaced_by(room) else { return Ok(()) };
        let mut members = room.members(RoomMemberships::empty()).await?;
        if old.state() == RoomState::Joined {
            // Handle the old room's moves first. The timeout is for rooms that name each other in a cycle.
            let _ = tokio::time::timeout(MINUTE, self.mailbox(&old).emptied()).await;
        }
        members.extend(old.members_no_sync(RoomMemberships::empty()).await?);
        let members = Vec::from_iter(members.iter().map(|member| member.user_id().to_string()));
        self.service.move_community(&address(old.room_id()), &address(room.room_id()), &members).await?;
        Ok(())
    }
}
