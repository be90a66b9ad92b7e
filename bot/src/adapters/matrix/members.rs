//! Looks up a room's members as [`User`]s.

use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::events::room::member::MembershipState;
use matrix_sdk::{Room, RoomMemberships};

use super::{ReadError, address};
use crate::domain::User;
use crate::features::moderation::departures::{self, Membership};
use crate::play::Service;
use crate::text::fold;

pub async fn user(room: &Room, id: &UserId) -> User {
    let member = room.get_member(id).await.ok().flatten();
    let name = member.as_ref().map_or(id.localpart(), |member| member.name());
    User { id: id.to_string(), name: name.to_owned(), is_bot: id == room.own_user_id() }
}

/// Tells the service whether a player is still in the room.
pub async fn note_change(service: &Service, room: &Room, user: &UserId) -> Result<(), ReadError> {
    let Some((place, player)) = departures::find_player(service, &address(room.room_id()), user.as_str()).await? else {
        return Ok(());
    };
    // The room's state is asked, since an encrypted message can pose as any event.
    let membership = match room.get_member(user).await?.as_ref().map(|member| member.membership()) {
        Some(MembershipState::Ban) => Membership::Banned,
        Some(MembershipState::Leave) => Membership::Left,
        Some(MembershipState::Join) => Membership::Joined,
        _ => return Ok(()),
    };
    Ok(departures::note(service, &place, player, membership).await?)
}

/// The member of the room with this user id, or the only one with this name.
pub async fn member_called(room: &Room, typed: &str) -> Result<Option<User>, ReadError> {
    if let Ok(id) = UserId::parse(typed) {
        let member = room.get_member(&id).await?;
        let is_here =
            member.is_some_and(|member| matches!(member.membership(), MembershipState::Join | MembershipState::Invite));
        return Ok(if is_here { Some(user(room, &id).await) } else { None });
    }
    let wanted = typed.trim_start_matches('@').to_lowercase();
    let mut members = room.members(RoomMemberships::ACTIVE).await?;
    members.retain(|member| {
        [member.name(), member.user_id().localpart()].iter().any(|name| fold(name).to_lowercase() == wanted)
    });
    Ok(match &members[..] {
        [only] => Some(user(room, only.user_id()).await),
        _ => None,
    })
}
