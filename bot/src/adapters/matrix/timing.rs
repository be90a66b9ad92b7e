//! Works out when an event was sent, on the bot's clock, trusting only the bot's own homeserver.
//!
//! Another server controls both the `origin_server_ts` and the `age` of its users' events, so neither is trusted.
//! Such an event counts from when it reached the bot's homeserver, which a waiting sync reports at once. Only after an
//! outage is that unknown. The event's own time is then used, but never one from before the outage began.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::domain::Timestamp;

/// The longest that a sync response is assumed to spend in transit.
const TRANSIT: Duration = Duration::from_secs(1);

/// What the bot knows of the times of some events, from how it fetched them.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// The homeserver wrote its answer, and so each event's age, within this span.
    answered: RangeInclusive<Timestamp>,
    /// Events from other servers count as sent within this span.
    pub arrived: RangeInclusive<Timestamp>,
}

/// Like `clamp`, but does not panic on an empty range, which occurs if the clock was set back.
fn within(time: Timestamp, span: RangeInclusive<Timestamp>) -> Timestamp {
    time.max(*span.start()).min(*span.end())
}

impl Sighting {
    /// For a sync with a timeout of `wait`, straight after one that ended at `complete_until`.
    /// If it took longer than `wait`, the delay is not charged to the player.
    pub fn live(complete_until: Timestamp, wait: Duration, now: Timestamp) -> Self {
        let arrived = now.min(complete_until + wait);
        Self { answered: complete_until.max(arrived - TRANSIT)..=now, arrived: arrived..=arrived }
    }

    /// For events that the bot missed and fetched later.
    pub fn late(arrived: RangeInclusive<Timestamp>, asked_at: Timestamp, now: Timestamp) -> Self {
        Self { answered: asked_at..=now, arrived }
    }

    /// The time of an event from the bot's own homeserver. Its age corrects any error in that server's clock.
    pub fn time_of_local(&self, stamped: Option<Timestamp>, age: Option<Duration>) -> Timestamp {
        let (first, last) = (*self.answered.start(), *self.answered.end());
        let stamped = stamped.unwrap_or(last);
        match age.filter(|age| *age <= first.since(Timestamp(0))) {
            Some(age) => within(stamped, first - age..=last - age),
            None => within(stamped, Timestamp(0)..=last),
        }
    }

    /// The time of an event from another server.
    pub fn time_of_remote(&self, claimed: Option<Timestamp>) -> Timestamp {
        within(claimed.unwrap_or(*self.arrived.end()), self.arrived.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLL: Duration = Duration::from_secs(5);
    const CLAIMS: [i64; 4] = [i64::MIN, 0, 999_000, i64::MAX];

    fn at(seconds: i64) -> Timestamp {
        Timestamp(seconds * 1000)
    }

    #[test]
    fn while_the_bot_listens_another_server_s_clock_changes_nothing() {
        for claim in CLAIMS.map(Timestamp) {
            assert_eq!(Sighting::live(at(1000), POLL, at(1003)).time_of_remote(Some(claim)), at(1003));
            let stalled = Sighting::live(at(1000), POLL, at(1060));
            assert_eq!(stalled.time_of_remote(Some(claim)), at(1005));
        }
    }

    #[test]
    fn after_an_outage_no_claim_reaches_outside_it() {
        let sighting = Sighting::late(at(1000)..=at(2000), at(1999), at(2000));
        for (claim, expected) in [(0, 1000), (1500, 1500), (9000, 2000)] {
            assert_eq!(sighting.time_of_remote(Some(at(claim))), at(expected));
        }
    }

    #[test]
    fn the_age_corrects_the_clock_of_the_bot_s_own_server() {
        let sighting = Sighting::late(at(0)..=at(2000), at(1998), at(2000));
        let age = Duration::from_secs(500);
        for (stamped, expected) in [(1499, 1499), (900, 1498), (9000, 1500)] {
            assert_eq!(sighting.time_of_local(Some(at(stamped)), Some(age)), at(expected));
        }
        for age in [None, Some(Duration::MAX)] {
            assert_eq!(sighting.time_of_local(Some(at(1499)), age), at(1499));
            assert_eq!(sighting.time_of_local(Some(Timestamp(i64::MAX)), age), at(2000));
        }
    }
}
