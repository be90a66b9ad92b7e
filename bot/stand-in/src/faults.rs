//! Failures that a test injects into REST requests.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::refusal::Refusal;
use crate::{Request, Route};

/// Another request to the same path may already be under way when a 429 is sent.
const IN_FLIGHT: Duration = Duration::from_millis(100);

/// What happens to a request in place of its normal answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is refused.
    Error {
        /// The HTTP status.
        status: u16,
        /// Discord's own code, in the body.
        code: u32,
    },
    /// It gets a 429 with this `Retry-After`. Using that path again any sooner is a violation.
    RateLimit(Duration),
    /// Cloudflare answers 429, with a page of HTML and this `Retry-After`.
    Cloudflare(Duration),
    /// It has no effect and is never answered.
    Silence,
    /// It takes effect, but the bot gets a 502, so that a careless retry does it twice.
    LostReply,
}

impl Fault {
    /// 403 with code 50001.
    pub const MISSING_ACCESS: Self = Self::Error { status: 403, code: 50001 };
    /// 403 with code 50013.
    pub const MISSING_PERMISSIONS: Self = Self::Error { status: 403, code: 50013 };
    /// 404 with code 10003.
    pub const UNKNOWN_CHANNEL: Self = Self::Error { status: 404, code: 10003 };
    /// 404 with code 10062, which a late callback gets.
    pub const UNKNOWN_INTERACTION: Self = Self::Error { status: 404, code: 10062 };
    /// 500.
    pub const SERVER_ERROR: Self = Self::Error { status: 500, code: 0 };
}

/// The requests that a fault applies to: all that match until it is cleared, unless [`times`](Self::times) limits it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Requests {
    route: Option<Route>,
    channel: Option<u64>,
    times: Option<usize>,
}

impl Requests {
    /// Requests of every kind.
    pub fn all() -> Self {
        Self::default()
    }

    /// Requests of one kind.
    pub fn to(route: Route) -> Self {
        Self { route: Some(route), ..Self::default() }
    }

    /// Only those about `channel`, which includes the answers to interactions there.
    pub fn in_channel(self, channel: &crate::Channel) -> Self {
        Self { channel: Some(channel.id), ..self }
    }

    /// Only the next `count` of them.
    pub fn times(self, count: usize) -> Self {
        Self { times: Some(count), ..self }
    }

    fn includes(&self, request: &Request) -> bool {
        self.times != Some(0)
            && self.route.is_none_or(|route| route == request.route)
            && self.channel.is_none_or(|channel| Some(channel) == request.channel)
    }
}

struct Hold {
    since: Instant,
    length: Duration,
    refused_body: Value,
}

#[derive(Default)]
pub(crate) struct Faults {
    pub planned: Vec<(Requests, Fault)>,
    /// Rate limits in force, by method and path.
    holds: HashMap<(String, String), Hold>,
}

impl Faults {
    /// Uses up the first planned fault that applies.
    pub fn take(&mut self, request: &Request) -> Option<Fault> {
        let (requests, fault) = self.planned.iter_mut().find(|(requests, _)| requests.includes(request))?;
        requests.times = requests.times.map(|times| times - 1);
        if let Fault::RateLimit(length) = *fault {
            let hold = Hold { since: Instant::now(), length, refused_body: request.body.clone() };
            self.holds.insert((request.method.clone(), request.path.clone()), hold);
        }
        Some(*fault)
    }

    pub fn check_rate_limit(&self, request: &Request) -> Result<(), Refusal> {
        let Some(hold) = self.holds.get(&(request.method.clone(), request.path.clone())) else { return Ok(()) };
        let waited = hold.since.elapsed();
        let Some(left) = hold.length.checked_sub(waited) else { return Ok(()) };
        let was_under_way = waited < IN_FLIGHT && request.body != hold.refused_body;
        Err(Refusal::rate_limited(left.as_secs_f64()).provoked_if(was_under_way))
    }
}
