//! Rooms that the bot shares with one person.

use std::time::Duration;

use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::api::client::room::create_room::v3::{Request as CreateRoom, RoomPreset};
use matrix_sdk::ruma::events::InitialStateEvent;
use matrix_sdk::ruma::events::room::encryption::RoomEncryptionEventContent;
use matrix_sdk::ruma::events::room::history_visibility::HistoryVisibility;
use matrix_sdk::ruma::events::tag::{TagInfo, TagName};
use matrix_sdk::ruma::room::JoinRule;
use matrix_sdk::{Room, RoomMemberships};

use super::Matrix;
use crate::domain::MINUTE;

/// The room tag that marks a room which the bot joined only as somebody's direct chat.
const ONLY_FOR_ONE: &str = "u.saisho.direct-chat";

/// Whether the bot opened this direct chat. A room made by hand with the bot's account has a name.
pub fn is_made_by_bot(room: &Room) -> bool {
    let creator = room.creators().unwrap_or_default().into_iter().next();
    creator.is_some_and(|creator| creator == room.own_user_id()) && !looks_like_group(room)
}

fn looks_like_group(room: &Room) -> bool {
    room.name().is_some() || room.canonical_alias().is_some() || room.is_public() == Some(true)
}

pub async fn mark_only_for_one(room: &Room) -> matrix_sdk::Result<()> {
    room.set_tag(TagName::from(ONLY_FOR_ONE), TagInfo::new()).await.map(drop)
}

/// Whether the bot came here for a direct chat, and not because somebody in `MATRIX_ALLOW` invited it.
pub async fn is_only_for_one(room: &Room) -> matrix_sdk::Result<bool> {
    Ok(is_made_by_bot(room) || room.tags().await?.is_some_and(|tags| tags.contains_key(&TagName::from(ONLY_FOR_ONE))))
}

/// Whether nobody can come in or read along without being invited.
fn is_closed(room: &Room) -> bool {
    matches!(room.join_rule(), Some(JoinRule::Invite))
        && room.history_visibility_or_default() != HistoryVisibility::WorldReadable
}

/// Whether the bot is alone with one person, in a room that is not meant for others to join.
pub async fn is_direct(room: &Room) -> matrix_sdk::Result<bool> {
    if room.active_members_count() > 2 {
        return Ok(false);
    }
    let looks_direct = !looks_like_group(room) || room.is_direct().await?;
    Ok(looks_direct && room.members(RoomMemberships::ACTIVE).await?.len() <= 2)
}

impl Matrix {
    /// Finds an invite-only direct chat that the user has joined, or else one that the bot has invited them to.
    pub(super) async fn direct_chat_with(&self, user: &UserId) -> matrix_sdk::Result<Option<Room>> {
        let mut rooms = self.client.joined_rooms();
        rooms.retain(|room| room.active_members_count() <= 2 && is_closed(room) && !room.is_tombstoned());
        let mut invited_to = None;
        for room in rooms {
            let Some(member) = room.get_member(user).await? else { continue };
            if RoomMemberships::JOIN.matches(member.membership()) && is_direct(&room).await? {
                return Ok(Some(room));
            }
            if RoomMemberships::INVITE.matches(member.membership()) && is_made_by_bot(&room) {
                invited_to = Some(room);
            }
        }
        Ok(invited_to)
    }

    /// Whether the user is in an encrypted room with the bot, which shows that their client can read one.
    async fn uses_encryption(&self, user: &UserId) -> matrix_sdk::Result<bool> {
        for room in self.client.joined_rooms() {
            if room.encryption_state().is_encrypted()
                && room.get_member(user).await?.is_some_and(|member| RoomMemberships::JOIN.matches(member.membership()))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes a direct chat and invites the user, who can read what is sent there once they accept.
    pub(super) async fn open_direct_chat(&self, user: &UserId) -> matrix_sdk::Result<Room> {
        let mut request = CreateRoom::new();
        request.invite = vec![user.to_owned()];
        request.is_direct = true;
        request.preset = Some(RoomPreset::PrivateChat);
        if self.uses_encryption(user).await? {
            let encryption = RoomEncryptionEventContent::with_recommended_defaults();
            request.initial_state.push(InitialStateEvent::with_empty_state_key(encryption).to_raw_any());
        }
        let opening = self.opening_chats.read().await;
        let room = self.client.create_room(request).await?;
        drop(opening);
        // Wait for a sync to bring the invitation, which is the room's last state event. Until then the room may not
        // look encrypted, and the next message would open another chat.
        let is_found = async {
            while !matches!(room.get_member_no_sync(user).await, Ok(Some(_))) {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::time::timeout(MINUTE, is_found).await.map_err(|_| matrix_sdk::Error::InsufficientData)?;
        Ok(room)
    }
}
