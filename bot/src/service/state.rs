//! What all commands and workers share.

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
use crate::domain::{Address, Clock, HOUR, MINUTE, Standing, Table, Timestamp};
use crate::games::Adviser;
use crate::store::Store;
use crate::sync::{Recent, lock};
use crate::text::Words;

/// Autocomplete fires on nearly every key press, so it may do so this many times for each command allowed.
const KEYS_PER_COMMAND: NonZeroU32 = NonZeroU32::new(5).unwrap();

const PINGS_AN_HOUR: NonZeroU32 = NonZeroU32::new(5).unwrap();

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

    /// The opening of a race, on none of the cubes that are to be avoided.
    pub fn deal_opening(&self, avoided: &[Cube]) -> Option<Opening> {
        let allowed = saisho_engine::race::openings().iter().filter(|opening| !avoided.contains(&opening.cube));
        allowed.choose(&mut self.chance()).copied()
    }

    /// The words of the community that an address is in. English if that cannot be told.
    pub async fn words_at(&self, address: &Address) -> Words {
        let community = async { self.store.read().await?.find_community(address).await };
        Words::new(community.await.ok().flatten().and_then(|(_, settings)| settings.language).unwrap_or_default())
    }

    /// The words of a private reply that is made outside a transaction.
    pub async fn words_for(&self, request: &Request) -> Words {
        match request.locale {
            Some(locale) => Words::new(locale),
            None => self.words_at(&request.address).await,
        }
    }
}
