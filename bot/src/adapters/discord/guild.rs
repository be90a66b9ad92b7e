//! Works out who can read a server's channels, from its roles and each channel's permission overwrites.

use std::collections::HashMap;

use serde::Deserialize;
use serenity::all::{ChannelId, GuildId, Permissions, RoleId, TargetId, UserId};

use crate::domain::{Member, Place, Readers};

/// Flags a channel that the bot may not view, and whose real overwrites Discord hides.
const OBFUSCATED: u64 = 1 << 17;

/// The id of a role or of a user. The two never collide.
type Holder = u64;

#[derive(Clone, Deserialize)]
pub struct Role {
    id: RoleId,
    permissions: Permissions,
    tags: Option<RoleTags>,
}

#[derive(Clone, Deserialize)]
struct RoleTags {
    bot_id: Option<UserId>,
}

#[derive(Clone, Deserialize)]
struct Overwrite {
    id: TargetId,
    allow: Permissions,
    deny: Permissions,
}

#[derive(Deserialize)]
pub struct Channel {
    id: ChannelId,
    permission_overwrites: Option<Vec<Overwrite>>,
    flags: Option<u64>,
}

#[derive(Clone)]
pub struct Guild {
    /// The server's id, which is also that of its @everyone role.
    id: Holder,
    pub owner: UserId,
    /// This bot, which does not count as a reader.
    bot: UserId,
    roles: HashMap<Holder, Role>,
    /// The overwrites of each known channel.
    channels: HashMap<Holder, Vec<Overwrite>>,
}

impl Guild {
    pub fn new(id: GuildId, owner: UserId, bot: UserId) -> Self {
        Self { id: id.get(), owner, bot, roles: HashMap::new(), channels: HashMap::new() }
    }

    pub fn set_role(&mut self, role: Role) {
        self.roles.insert(role.id.get(), role);
    }

    pub fn remove_role(&mut self, id: RoleId) {
        self.roles.remove(&id.get());
    }

    pub fn set_channel(&mut self, Channel { id, permission_overwrites, flags }: Channel) {
        match permission_overwrites.filter(|_| flags.unwrap_or(0) & OBFUSCATED == 0) {
            Some(overwrites) => drop(self.channels.insert(id.get(), overwrites)),
            None => self.remove_channel(id),
        }
    }

    pub fn remove_channel(&mut self, id: ChannelId) {
        self.channels.remove(&id.get());
    }

    /// A thread uses the overwrites of its parent channel.
    fn overwrites(&self, place: &Place) -> Option<&[Overwrite]> {
        Some(self.channels.get(&place.address.main_channel().parse().ok()?)?)
    }

    /// A member's permissions in a channel. `holders` is their user id and their role ids.
    fn permissions(&self, holders: &[Holder], overwrites: &[Overwrite]) -> Permissions {
        let roles = holders.iter().chain([&self.id]).filter_map(|id| self.roles.get(id));
        let granted = roles.fold(Permissions::empty(), |granted, role| granted | role.permissions);
        if granted.administrator() || holders.contains(&self.owner.get()) {
            return Permissions::all();
        }
        // Overwrites apply in this order: @everyone, all the roles together, the user.
        let is_role = |id: Holder| self.roles.contains_key(&id);
        let for_everyone = |id| id == self.id;
        let for_roles = |id| id != self.id && holders.contains(&id) && is_role(id);
        let for_user = |id| holders.contains(&id) && !is_role(id);
        let stages: [&dyn Fn(Holder) -> bool; 3] = [&for_everyone, &for_roles, &for_user];
        stages.into_iter().fold(granted, |granted, applies| {
            let applying = overwrites.iter().filter(|overwrite| applies(overwrite.id.get()));
            let without_denied = applying.clone().fold(granted, |granted, overwrite| granted - overwrite.deny);
            applying.fold(without_denied, |granted, overwrite| granted | overwrite.allow)
        })
    }

    fn is_the_bot(&self, id: Holder) -> bool {
        let bot_of_role = self.roles.get(&id).and_then(|role| role.tags.as_ref()?.bot_id);
        id == self.bot.get() || bot_of_role == Some(self.bot)
    }
}

fn denied_by(overwrites: &[Overwrite]) -> impl Iterator<Item = Holder> {
    overwrites.iter().filter(|overwrite| overwrite.deny.view_channel()).map(|overwrite| overwrite.id.get())
}

impl Readers for Guild {
    fn can_read(&self, member: &Member, place: &Place) -> bool {
        let holders: Vec<Holder> = member.roles.iter().chain([&member.user]).filter_map(|id| id.parse().ok()).collect();
        self.overwrites(place).is_some_and(|overwrites| {
            let granted = self.permissions(&holders, overwrites);
            // Discord does not tell who is in a private thread, but a moderator reads them all.
            granted.view_channel() && (!place.is_private || granted.manage_threads())
        })
    }

    fn all_can_read(&self, shown_in: &Place, place: &Place) -> bool {
        let (Some(here), Some(there), false) = (self.overwrites(shown_in), self.overwrites(place), place.is_private)
        else {
            return false;
        };
        // The bot does not know who has which roles. So it tries each role, and each user named in this channel,
        // both alone and paired with each role or user that is denied in the other channel. Pairs are enough: it takes
        // one to be let in here, and one to be shut out there.
        let candidates = self.roles.keys().copied().chain(here.iter().map(|overwrite| overwrite.id.get()));
        let denied: Vec<Holder> = denied_by(there).filter(|id| !self.is_the_bot(*id)).chain([self.id]).collect();
        let are_two_users =
            |pair: &[Holder; 2]| pair[0] != pair[1] && !pair.iter().any(|id| self.roles.contains_key(id));
        let reads = |holders: &[Holder], overwrites| self.permissions(holders, overwrites).view_channel();
        candidates
            .filter(|id| !self.is_the_bot(*id))
            .flat_map(|one| denied.iter().map(move |&other| [one, other]))
            .all(|pair| are_two_users(&pair) || !reads(&pair, here) || reads(&pair, there))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::adapters::discord::incoming;

    const EVERYONE: u64 = 1;
    const MEMBERS: u64 = 2;
    const STAFF: u64 = 3;
    const ADMINS: u64 = 4;
    const JAILED: u64 = 5;
    const OWNER: u64 = 20;
    const BOT: u64 = 21;
    const ANN: u64 = 22;

    /// Only members may view anything. Each channel comes with those whom it lets in, and those whom it shuts out.
    fn guild(channels: &[(&[u64], &[u64])]) -> Guild {
        let mut guild = Guild::new(EVERYONE.into(), OWNER.into(), BOT.into());
        let view = Permissions::VIEW_CHANNEL;
        let none = Permissions::empty();
        let roles = [
            (EVERYONE, none),
            (MEMBERS, view),
            (STAFF, Permissions::MANAGE_THREADS),
            (ADMINS, Permissions::ADMINISTRATOR),
            (JAILED, none),
        ];
        for (id, permissions) in roles {
            guild.set_role(Role { id: id.into(), permissions, tags: None });
        }
        for (id, (allowed, denied)) in (100..).zip(channels) {
            let allowed = allowed.iter().map(|id| json!({"id": id.to_string(), "allow": view, "deny": "0"}));
            let denied = denied.iter().map(|id| json!({"id": id.to_string(), "allow": "0", "deny": view}));
            let channel =
                json!({"id": format!("{id}"), "permission_overwrites": Vec::from_iter(allowed.chain(denied))});
            guild.set_channel(Channel::deserialize(channel).unwrap());
        }
        guild
    }

    fn channel(number: u64) -> Place {
        let address = incoming::address("1".into(), (100 + number).into(), None);
        Place {
            id: Default::default(),
            community: Default::default(),
            address,
            language: Default::default(),
            zone: Default::default(),
            is_private: false,
        }
    }

    #[test]
    fn a_member_reads_what_their_roles_and_the_overwrites_allow() {
        let mut guild =
            guild(&[(&[], &[JAILED]), (&[STAFF], &[EVERYONE, JAILED]), (&[STAFF], &[ANN]), (&[ANN], &[EVERYONE])]);
        guild.set_channel(Channel { id: 104.into(), permission_overwrites: Some(Vec::new()), flags: Some(OBFUSCATED) });
        let private_thread = Place { is_private: true, ..channel(0) };
        let places = [channel(0), channel(1), channel(2), channel(3), channel(4), private_thread];
        for (user, roles, expected) in [
            (30, &[][..], "------"),
            (30, &[MEMBERS], "x-x---"),
            (30, &[MEMBERS, JAILED], "--x---"),
            (30, &[STAFF, JAILED], "-xx---"),
            (ANN, &[MEMBERS, STAFF], "xx-x-x"),
            (30, &[ADMINS], "xxxx-x"),
            (OWNER, &[], "xxxx-x"),
        ] {
            let roles = roles.iter().map(u64::to_string).collect();
            let member = Member { player: Default::default(), user: user.to_string(), roles };
            let read = places.iter().map(|place| if guild.can_read(&member, place) { 'x' } else { '-' });
            assert_eq!(String::from_iter(read), expected, "{:?}", member.roles);
        }
    }

    #[test]
    fn news_may_tell_of_a_channel_only_if_all_its_readers_can_read_that() {
        let staff_only: (&[u64], &[u64]) = (&[STAFF], &[EVERYONE]);
        for (news, games, expected) in [
            ((&[][..], &[][..]), (&[][..], &[][..]), true),
            ((&[], &[JAILED]), (&[], &[JAILED]), true),
            (staff_only, staff_only, true),
            ((&[STAFF, BOT], &[EVERYONE]), staff_only, true),
            ((&[], &[]), staff_only, false),
            ((&[STAFF, ANN], &[EVERYONE]), staff_only, false),
            ((&[], &[]), (&[], &[JAILED]), false),
            ((&[], &[]), (&[], &[ANN]), false),
        ] {
            assert_eq!(guild(&[news, games]).all_can_read(&channel(0), &channel(1)), expected, "{news:?} {games:?}");
        }
        assert!(!guild(&[staff_only]).all_can_read(&channel(1), &channel(0)));
    }

    #[test]
    fn no_mix_of_roles_reads_the_news_of_a_channel_that_it_cannot_read() {
        use rand::{Rng, SeedableRng};
        let mut chance = rand::rngs::StdRng::seed_from_u64(1);
        let holders = [MEMBERS, STAFF, JAILED, ANN];
        for _ in 0..3000 {
            let mut overwrites = || {
                let picks = [EVERYONE].iter().chain(&holders).map(|&id| (id, chance.random_range(0..3)));
                let picks = Vec::from_iter(picks);
                [0, 1].map(|wanted| Vec::from_iter(picks.iter().filter(|it| it.1 == wanted).map(|it| it.0)))
            };
            let news = overwrites();
            let games = overwrites();
            let guild = guild(&[(&news[0], &news[1]), (&games[0], &games[1])]);
            let leaks = (0..1 << holders.len()).any(|mix| {
                let held = holders.iter().enumerate().filter(|(bit, _)| mix >> bit & 1 == 1);
                let roles = held.map(|(_, id)| id.to_string()).collect();
                let member = Member { player: Default::default(), user: "30".to_owned(), roles };
                guild.can_read(&member, &channel(0)) && !guild.can_read(&member, &channel(1))
            });
            assert_eq!(guild.all_can_read(&channel(0), &channel(1)), !leaks, "{news:?} {games:?}");
        }
    }
}
