//! The state that all commands and tasks share.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use rand::prelude::*;
use saisho_engine::race::Opening;
use saisho_rules::cube::Cube;

use super::Hook;
use super::engine::EngineThreads;
use super::hooks::Hooks;
use super::throttle::Throttle;
use crate::chat::{Post, Request};
use crate::db::{self, Store, Tx};
use crate::domain::{
    Address, Clock, CommunitySettings, HOUR, MINUTE, Member, Network, Place, PlayerId, Readers, Timestamp, Viewer,
};
use crate::games::Adviser;
use crate::outbox::Outbox;
use crate::sync::lock;
use crate::text::Locale;

/// Autocomplete fires on nearly every key press, so its limit is this many times that of commands.
const KEYS_PER_COMMAND: NonZeroU32 = NonZeroU32::new(5).unwrap();

const PINGS_AN_HOUR: NonZeroU32 = NonZeroU32::new(5).unwrap();

/// Keyed by the network's own id of each community.
type ReadersOfCommunities = HashMap<(Network, String), Arc<dyn Readers>>;

pub struct Service {
    pub store: Store,
    pub outbox: Outbox,
    pub engine: EngineThreads,
    pub adviser: Adviser,
    pub commands: Throttle,
    /// Counts the warnings to a player who sends too many commands, or the warnings would be the flood.
    pub warnings: Throttle,
    pub suggestions: Throttle,
    /// Counts the challenges and offers with which one player pings one other.
    pub pings: Throttle,
    readers: Mutex<ReadersOfCommunities>,
    hooks: Hooks,
    clock: Clock,
    rng: Mutex<StdRng>,
}

impl Service {
    pub fn new(
        store: Store,
        clock: Clock,
        rng: StdRng,
        commands_per_minute: NonZeroU32,
        adviser: Adviser,
        hooks: Hooks,
    ) -> Arc<Self> {
        Arc::new(Self {
            store,
            outbox: Outbox::default(),
            engine: EngineThreads::default(),
            adviser,
            warnings: Throttle::new(NonZeroU32::MIN, MINUTE),
            commands: Throttle::new(commands_per_minute, MINUTE),
            suggestions: Throttle::new(commands_per_minute.saturating_mul(KEYS_PER_COMMAND), MINUTE),
            pings: Throttle::new(PINGS_AN_HOUR, HOUR),

            readers: Mutex::default(),
            hooks,
            clock,
            rng: Mutex::new(rng),
        })
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    /// Lets every feature react to something, inside the transaction that causes it.
    pub async fn notify(&self, tx: &mut Tx, hook: Hook<'_>) -> db::Result<()> {
        (self.hooks)(tx, hook).await
    }

    /// Queues `posts` and commits.
    pub async fn commit_with(&self, tx: Tx, posts: Vec<Post>) -> db::Result<()> {
        self.outbox.commit_with(tx, posts, self.now()).await
    }

    /// A random number generator for one piece of work, seeded from the service's own.
    pub fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *lock(&self.rng))
    }

    /// Deals the opening of a race. It avoids these cubes and that of today's daily race, unless that leaves none.
    pub fn deal_opening(&self, avoided: &[Cube]) -> Option<Opening> {
        let all = saisho_engine::race::openings();
        let mut rng = self.rng();
        let daily = saisho_engine::race::daily::opening(self.now().day()).cube;
        let allowed =
            all.iter().filter(|opening| opening.cube != daily && !avoided.contains(&opening.cube)).choose(&mut rng);
        allowed.or_else(|| all.choose(&mut rng)).copied()
    }

    /// Notes who can read a community's channels, or with `None` that this is no longer known.
    pub fn set_readers(&self, network: Network, community: String, readers: Option<Arc<dyn Readers>>) {
        match readers {
            Some(readers) => lock(&self.readers).insert((network, community), readers),
            None => lock(&self.readers).remove(&(network, community)),
        };
    }

    /// Everybody who can read a place.
    pub fn everybody_in(&self, place: &Place) -> Viewer {
        let readers = lock(&self.readers).get(&(place.address.network, place.address.community.clone())).cloned();
        Viewer { here: place.clone(), member: None, readers }
    }

    /// Whoever reads a private answer to a request. Where nothing is private, that is everybody there.
    pub fn viewer_of(&self, request: &Request, player: PlayerId, here: &Place) -> Viewer {
        let member = Member { player, user: request.author.user.id.clone(), roles: request.author.roles.clone() };
        Viewer { member: Some(member).filter(|_| !request.is_reply_public()), ..self.everybody_in(here) }
    }

    /// The settings of the community that an address is in, or the defaults if that is unknown.
    pub async fn settings_at(&self, address: &Address) -> CommunitySettings {
        let community = async { self.store.read().await?.find_community(address).await };
        community.await.ok().flatten().map(|(known, _)| known.settings).unwrap_or_default()
    }

    pub async fn locale_at(&self, address: &Address) -> Locale {
        Locale::new(self.settings_at(address).await.language.unwrap_or_default())
    }

    /// The language of a private reply that is made outside a transaction.
    pub async fn locale_for(&self, request: &Request) -> Locale {
        match request.author.language {
            Some(locale) => Locale::new(locale),
            None => self.locale_at(&request.origin.address).await,
        }
    }
}
