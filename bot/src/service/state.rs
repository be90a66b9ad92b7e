//! What all commands and workers share.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use rand::prelude::*;
use saisho_engine::race::Opening;
use saisho_rules::cube::Cube;
use tokio::sync::watch;

use super::claims::Claims;
use super::engine_threads::EngineThreads;
use super::throttle::Throttle;
use crate::chat::Request;
use crate::domain::{
    Address, Clock, GameId, HOUR, MINUTE, Member, Network, Place, PlayerId, Readers, Standing, Table, Timestamp, Viewer,
};
use crate::games::Adviser;
use crate::store::Store;
use crate::sync::{Recent, lock};
use crate::text::Locale;

/// Autocomplete fires on nearly every key press, so it may do so this many times for each command allowed.
const KEYS_PER_COMMAND: NonZeroU32 = NonZeroU32::new(5).unwrap();

const PINGS_AN_HOUR: NonZeroU32 = NonZeroU32::new(5).unwrap();

/// By the network's own id of each community.
type ReadersOfCommunities = HashMap<(Network, String), Arc<dyn Readers>>;

pub struct Service {
    pub store: Store,
    pub claims: Arc<Claims>,
    pub engine: EngineThreads,
    pub adviser: Adviser,
    pub job_added: watch::Sender<()>,
    pub(super) commands: Throttle,
    pub(super) suggestions: Throttle,
    /// Counts the challenges and offers with which one player pings one other.
    pub(super) pings: Throttle,
    /// The long leaderboards that have been asked for, each with the version of the standings that it has reached.
    pub(super) standings: Recent<Table, (i64, Arc<Vec<Standing>>)>,
    readers: Mutex<ReadersOfCommunities>,
    /// Where moves are typed: when each revision of a game was first shown, or `None` while its board is on its way.
    pub(super) boards_shown: Recent<(GameId, u32), Option<Timestamp>>,
    clock: Clock,
    chance: Mutex<StdRng>,
}

impl Service {
    pub fn new(
        store: Store,
        clock: Clock,
        chance: StdRng,
        commands_per_minute: NonZeroU32,
        adviser: Adviser,
    ) -> Arc<Self> {
        Arc::new(Self {
            store,
            claims: Arc::default(),
            engine: EngineThreads::default(),
            adviser,
            job_added: watch::Sender::default(),
            commands: Throttle::new(commands_per_minute, MINUTE),
            suggestions: Throttle::new(commands_per_minute.saturating_mul(KEYS_PER_COMMAND), MINUTE),
            pings: Throttle::new(PINGS_AN_HOUR, HOUR),
            standings: Recent::new(HOUR),
            readers: Mutex::default(),
            boards_shown: Recent::new(HOUR),
            clock,
            chance: Mutex::new(chance),
        })
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    /// A source of chance for one piece of work, seeded from the service's own.
    pub fn chance(&self) -> StdRng {
        StdRng::from_rng(&mut *lock(&self.chance))
    }

    /// The opening of a race, on none of the cubes that are to be avoided, unless that leaves none.
    pub fn deal_opening(&self, avoided: &[Cube]) -> Option<Opening> {
        let (all, mut chance) = (saisho_engine::race::openings(), self.chance());
        let allowed = all.iter().filter(|opening| !avoided.contains(&opening.cube)).choose(&mut chance);
        allowed.or_else(|| all.choose(&mut chance)).copied()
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
        let member = Member { player, user: request.user.id.clone(), roles: request.roles.clone() };
        Viewer { member: Some(member).filter(|_| !request.is_overheard()), ..self.everybody_in(here) }
    }

    /// The words of the community that an address is in. English if that cannot be told.
    pub async fn locale_at(&self, address: &Address) -> Locale {
        let community = async { self.store.read().await?.find_community(address).await };
        Locale::new(community.await.ok().flatten().and_then(|(_, settings)| settings.language).unwrap_or_default())
    }

    /// The words of a private reply that is made outside a transaction.
    pub async fn locale_for(&self, request: &Request) -> Locale {
        match request.locale {
            Some(locale) => Locale::new(locale),
            None => self.locale_at(&request.address).await,
        }
    }
}
