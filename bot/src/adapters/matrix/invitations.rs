//! Joins rooms: on invitation, and when a room is upgraded.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use matrix_sdk::ruma::{OwnedRoomId, OwnedServerName, RoomId, UserId};
use matrix_sdk::{Room, RoomState};

use super::{Matrix, ReadError, address, outgoing};
use crate::domain::{MINUTE, back_off};
use crate::sync::lock;

/// A join just after an invitation from another server can fail for a while.
const JOIN_ATTEMPTS: u32 = 10;

/// The rooms whose invitations are being answered.
#[derive(Default)]
pub struct Joining(Mutex<HashSet<OwnedRoomId>>);

/// An empty list allows everyone.
fn is_allowed(allowed: &[String], inviter: &UserId) -> bool {
    let names = [inviter.as_str(), inviter.server_name().as_str()];
    allowed.is_empty() || allowed.iter().any(|entry| names.iter().any(|name| name.eq_ignore_ascii_case(entry)))
}

/// What is wrong with an entry that is taken for a server's name, but looks like part of a user's.
pub fn doubts_about(allowed: &[String], own_server: &str) -> impl Iterator<Item = String> {
    let is_doubtful = move |entry: &&String| !entry.contains(['.', ':']) && !entry.eq_ignore_ascii_case(own_server);
    let explain = move |entry: &String| {
        format!("“{entry}” in MATRIX_ALLOW is taken for a server's name; a user is written @{entry}:{own_server}")
    };
    allowed.iter().filter(is_doubtful).map(explain)
}

impl Matrix {
    pub(super) fn answer_invitations(self: &Arc<Self>) {
        for room in self.client.invited_rooms() {
            if lock(&self.joining.0).insert(room.room_id().to_owned()) {
                let matrix = Arc::clone(self);
                self.spawn(async move {
                    if let Err(error) = matrix.answer_invitation(&room).await {
                        tracing::warn!(room = %room.room_id(), %error, "cannot answer an invitation");
                        tokio::time::sleep(30 * MINUTE).await;
                    }
                    lock(&matrix.joining.0).remove(room.room_id());
                });
            }
        }
    }

    async fn answer_invitation(&self, room: &Room) -> matrix_sdk::Result<()> {
        let inviter = room.invite_details().await?.inviter_id;
        let is_upgrade = self.client.joined_rooms().iter().any(|old| is_upgraded_to(old, room.room_id()));
        if is_upgrade || is_allowed(&self.config.allowed, &inviter) {
            self.join(room.room_id(), &[inviter.server_name().to_owned()]).await
        } else {
            tracing::info!(%inviter, "declining an invitation from outside MATRIX_ALLOW");
            room.leave().await
        }
    }

    async fn join(&self, room: &RoomId, via: &[OwnedServerName]) -> matrix_sdk::Result<()> {
        let mut attempts = 0;
        while self.client.get_room(room).is_none_or(|room| room.state() != RoomState::Joined) {
            match self.client.join_room_by_id_or_alias(room.into(), via).await {
                Ok(_) => break,
                Err(error) if attempts + 1 == JOIN_ATTEMPTS => return Err(error),
                Err(error) => {
                    tokio::time::sleep(outgoing::retry_after(&error).unwrap_or(back_off(
                        Duration::from_millis(500),
                        attempts,
                        MINUTE,
                    )))
                    .await
                }
            }
            attempts += 1;
        }
        Ok(())
    }

    /// Joins the room that replaces this one. A private one must invite the bot first.
    pub(super) fn follow_upgrade(self: &Arc<Self>, room: &Room, upgrader: &UserId) {
        let Some(successor) = room.successor_room() else { return };
        let (matrix, via) = (Arc::clone(self), [upgrader.server_name().to_owned()]);
        self.spawn(async move {
            if let Err(error) = matrix.join(&successor.room_id, &via).await {
                tracing::warn!(room = %successor.room_id, %error, "cannot follow a room upgrade; invite the bot to the new room");
 }
 // The bot may have been there already, and have taken it for a new room.
 if let Some(new) = matrix.client.get_room(&successor.room_id).filter(|new| new.state() == RoomState::Joined) && let Err(error) = matrix.inherit(&new).await {
  tracing::warn!(room = %successor.room_id, %error, "cannot move the games of an upgraded room");
 }
        });
    }

    /// Gives a room the games and records of the one that it replaces.
    ///
    /// Each must name the other, or anyone could make a room that claims another's records.
    pub(super) async fn inherit(self: &Arc<Self>, room: &Room) -> Result<(), ReadError> {
        let old = room.predecessor_room().and_then(|old| self.client.get_room(&old.room_id));
        let Some(old) = old.filter(|old| is_upgraded_to(old, room.room_id())) else { return Ok(()) };
        if old.state() == RoomState::Joined {
            // Moves sent there before the upgrade come first. The limit is for rooms that name each other in a ring.
            let _ = tokio::time::timeout(MINUTE, self.mailbox(&old).emptied()).await;
        }
        self.service.move_community(&address(old.room_id()), &address(room.room_id())).await?;
        Ok(())
    }
}

fn is_upgraded_to(old: &Room, new: &RoomId) -> bool {
    old.successor_room().is_some_and(|successor| successor.room_id == new)
}
