//! Leaves rooms that are empty or not allowed, and the direct chats of forgotten players.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use matrix_sdk::ruma::api::client::membership::leave_room;
use matrix_sdk::ruma::{OwnedRoomId, OwnedUserId, RoomId, UserId};
use matrix_sdk::{Room, RoomMemberships, RoomState};
use tokio::sync::Notify;

use super::direct_chats::{is_direct, is_made_by_bot, is_only_for_one};
use super::{Matrix, ReadError};
use crate::domain::{MINUTE, Network};
use crate::features::inbox;
use crate::features::privacy::direct_chats::{self, Deserted};
use crate::sync::lock;

const POLL: Duration = Duration::from_secs(3);

/// The rooms whose members have changed since the bot last checked whether to stay.
#[derive(Default)]
pub struct Unchecked {
    rooms: Mutex<HashSet<OwnedRoomId>>,
    added: Notify,
}

impl Unchecked {
    pub fn add(&self, room: OwnedRoomId) {
        lock(&self.rooms).insert(room);
        self.added.notify_one();
    }
}

/// Leaves a room or declines its invitation.
///
/// The SDK's own `leave` also leaves whichever room this one names as its predecessor, and anybody can name any room.
pub async fn leave(room: &Room) -> matrix_sdk::Result<()> {
    if room.predecessor_room().is_none() {
        return room.leave().await;
    }
    room.client().send(leave_room::v3::Request::new(room.room_id().to_owned())).await?;
    Ok(())
}

/// The members other than the bot. In a chat that the bot has opened, invited users count too.
async fn others_in(room: &Room) -> matrix_sdk::Result<Vec<OwnedUserId>> {
    let mut users = if is_made_by_bot(room) {
        room.members(RoomMemberships::ACTIVE).await?.iter().map(|member| member.user_id().to_owned()).collect()
    } else {
        room.sync_members().await?;
        room.joined_user_ids().await?
    };
    users.retain(|user| user != room.own_user_id());
    Ok(users)
}

impl Matrix {
    async fn has_allowed_member(&self, room: &Room) -> matrix_sdk::Result<bool> {
        // After an upgrade, people take a while to move.
        let old = self.replaced_by(room).filter(|old| old.state() == RoomState::Joined);
        for room in [room].into_iter().chain(&old) {
            if others_in(room).await?.iter().any(|user| self.allowed.allows(user)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the bot is meant to serve everyone in a room, and is not there only as one person's direct chat.
    async fn serves(&self, room: &Room) -> matrix_sdk::Result<bool> {
        Ok(!self.allowed.is_explicit() && !is_only_for_one(room).await? || self.has_allowed_member(room).await?)
    }

    /// Whether the user is in a room that the bot serves, and so may have a direct chat with it.
    pub(super) async fn shares_room_with(&self, user: &UserId) -> matrix_sdk::Result<bool> {
        for room in self.client.joined_rooms() {
            if others_in(&room).await?.iter().any(|other| other == user) && self.serves(&room).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn belongs_in(&self, room: &Room) -> matrix_sdk::Result<bool> {
        // Check the count first, which avoids fetching the members of nearly every room.
        if room.joined_members_count() > 2 && self.serves(room).await? {
            return Ok(true);
        }
        Ok(match &others_in(room).await?[..] {
            [] => false,
            _ if self.serves(room).await? => true,
            [only] if is_direct(room).await? => !self.allowed.is_explicit() || self.shares_room_with(only).await?,
            _ => false,
        })
    }

    /// Leaves a room that is empty, or that `MATRIX_ALLOW` does not cover. True if it left.
    pub(super) async fn leave_if_unwanted(&self, room: &Room) -> Result<bool, ReadError> {
        if room.state() != RoomState::Joined || self.belongs_in(room).await? {
            return Ok(false);
        }
        // A chat that is being opened has no other member yet, so wait for any such chat and fetch the members again.
        drop(self.opening_chats.write().await);
        room.mark_members_missing();
        if self.belongs_in(room).await? {
            return Ok(false);
        }
        if is_made_by_bot(room) {
            // Whoever has declined or left must not be invited again for every notice.
            for member in room.members(RoomMemberships::LEAVE).await? {
                if self.direct_chat_with(member.user_id()).await?.is_none() {
                    inbox::chat_declined(&self.service, Network::Matrix, member.user_id().as_str()).await?;
                }
            }
        }
        tracing::info!(room = %room.room_id(), "leaving a room that is empty, or has nobody from MATRIX_ALLOW");
        leave(room).await?;
        Ok(true)
    }

    pub(super) async fn keep_leaving_unwanted_rooms(self: Arc<Self>) {
        loop {
            self.unchecked.added.notified().await;
            let mut rooms = std::mem::take(&mut *lock(&self.unchecked.rooms));
            if self.allowed.is_explicit() {
                // A direct chat may be allowed only through a shared room that its user has just left.
                let small = self.client.joined_rooms().into_iter().filter(|room| room.active_members_count() <= 2);
                rooms.extend(small.map(|room| room.room_id().to_owned()));
            }
            for room in rooms.iter().filter_map(|id| self.client.get_room(id)) {
                if let Err(error) = self.leave_if_unwanted(&room).await {
                    tracing::warn!(room = %room.room_id(), %error, "cannot tell yet whether to stay in a room");
                    let matrix = Arc::clone(&self);
                    self.spawn(async move {
                        tokio::time::sleep(MINUTE).await;
                        matrix.unchecked.add(room.room_id().to_owned());
                    });
                }
            }
        }
    }

    /// A direct chat's id would lead back to a player who has been forgotten, so the bot leaves it and erases the id.
    async fn leave_chats_of_forgotten_players(&self) -> Result<(), ReadError> {
        let deserted = direct_chats::deserted(&mut self.service.store.read().await?, Network::Matrix).await?;
        for Deserted { id: community, external_id: id, has_member_again } in deserted {
            let room = RoomId::parse(&id).ok().and_then(|id| self.client.get_room(&id));
            let should_erase = match &room {
                _ if has_member_again => false,
                Some(room) if room.state() == RoomState::Joined => is_direct(room).await?,
                _ => true,
            };
            if let Some(room) = room.filter(|_| should_erase) {
                if room.state() == RoomState::Joined {
                    leave(&room).await?;
                }
                // It can be forgotten only once a sync has confirmed that the bot has left.
                if room.state() == RoomState::Joined {
                    continue;
                }
                room.forget().await?;
            }
            let mut tx = self.service.store.write().await?;
            match should_erase {
                true => direct_chats::erase(&mut tx, Network::Matrix, &id).await?,
                false => direct_chats::keep(&mut tx, community).await?,
            }
            tx.commit().await?;
        }
        Ok(())
    }

    pub(super) async fn keep_leaving_chats_of_forgotten_players(self: Arc<Self>) {
        loop {
            tokio::time::sleep(POLL).await;
            if let Err(error) = self.leave_chats_of_forgotten_players().await {
                tracing::warn!(%error, "cannot leave the direct chat of a player who has been forgotten");
                tokio::time::sleep(100 * POLL).await;
            }
        }
    }
}
