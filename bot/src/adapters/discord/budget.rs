//! The rate limiter. It keeps requests within Discord's limits, and sends those that a player waits for first.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use serenity::http::RatelimitingBucket;
use tokio::time::{Instant, sleep_until};

use crate::domain::MINUTE;
use crate::sync::lock;

/// 40 a second. Discord allows 50, and requests bunch up on their way.
const BETWEEN_REQUESTS: Duration = Duration::from_millis(25);
/// How often a request checks whether the one ahead of it has been answered.
const POLL: Duration = Duration::from_millis(10);
/// Two responses whose reset times are this close describe the same rate-limit window.
const SAME_WINDOW: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Priority {
    /// How far ahead it may book a time slot. When slots are scarce, those who may book further get them.
    books_ahead: Duration,
    /// How much of a route's quota it leaves for more urgent requests.
    reserve: u32,
    /// How long it waits before it gives up.
    pub patience: Duration,
}

impl Priority {
    /// For a reply that a player is waiting for.
    pub const AWAITED: Self =
        Self { books_ahead: Duration::from_secs(8), reserve: 0, patience: Duration::from_secs(2) };
    /// For what the bot needs in order to start.
    pub const SETUP: Self = Self { patience: Duration::from_secs(15), ..Self::AWAITED };
    /// For a message that nobody asked for, such as a reminder or a time-out.
    pub const UNPROMPTED: Self =
        Self { books_ahead: Duration::from_millis(250), reserve: 1, patience: Duration::from_secs(10) };
    /// For clean-up that may be skipped.
    pub const TIDYING: Self =
        Self { books_ahead: Duration::from_millis(50), reserve: 1, patience: Duration::from_secs(1) };
}

/// What a route's limit applies to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Scope {
    Bucket(RatelimitingBucket),
    /// Each interaction has its own limit, and is exempt from the global one.
    Interaction(String),
}

/// A route's rate limit, from a response's headers.
#[derive(Clone, Copy)]
pub struct Quota {
    pub limit: u32,
    pub remaining: u32,
    pub resets_at: Instant,
}

struct Window {
    quota: Quota,
    in_flight: u32,
}

struct State {
    /// The first slot that no request has booked.
    next_free: Instant,
    /// The end of Discord's global rate limit on the bot's token.
    closed_until: Instant,
    windows: HashMap<Scope, Window>,
    cleared_at: Instant,
}

impl State {
    /// Books a slot and returns its time. `Err` says when to try again.
    fn book(&mut self, scope: &Scope, priority: Priority) -> Result<Instant, Instant> {
        let now = Instant::now();
        if now > self.cleared_at + MINUTE {
            self.windows.retain(|_, window| window.in_flight > 0 || window.quota.resets_at > now);
            self.cleared_at = now;
        }
        // Allow one request at a time until a response gives the route's limit.
        let unknown = || Window { quota: Quota { limit: 1, remaining: 1, resets_at: now }, in_flight: 0 };
        let Window { quota, in_flight } = self.windows.entry(scope.clone()).or_insert_with(unknown);
        let left = if quota.resets_at <= now { quota.limit } else { quota.remaining };
        let reserved = priority.reserve.min(quota.limit - 1);
        if left <= reserved {
            return Err(quota.resets_at);
        } else if left - reserved <= *in_flight {
            return Err(now + POLL);
        }
        let mut slot = now;
        if matches!(scope, Scope::Bucket(_)) {
            slot = self.next_free.max(now);
            if self.closed_until > now {
                return Err(self.closed_until);
            } else if slot > now + priority.books_ahead {
                return Err(slot - priority.books_ahead);
            }
            self.next_free = slot + BETWEEN_REQUESTS;
        }
        *in_flight += 1;
        Ok(slot)
    }
}

pub struct Budget(Mutex<State>);

/// A permit for one request. It counts against its route until it is dropped.
pub struct Permit<'a> {
    budget: &'a Budget,
    scope: &'a Scope,
}

impl Budget {
    pub fn new() -> Self {
        let now = Instant::now();
        Self(Mutex::new(State { next_free: now, closed_until: now, windows: HashMap::new(), cleared_at: now }))
    }

    /// Waits for a permit. If that would take until after `deadline`, returns the remaining wait as `Err`.
    pub async fn admit<'a>(
        &'a self,
        scope: &'a Scope,
        priority: Priority,
        deadline: Instant,
    ) -> Result<Permit<'a>, Duration> {
        loop {
            let booked = lock(&self.0).book(scope, priority);
            match booked {
                Ok(slot) => {
                    let permit = Permit { budget: self, scope };
                    // Sleeping costs a millisecond even if the time has passed.
                    if slot > Instant::now() {
                        sleep_until(slot).await;
                    }
                    // A global limit may have begun while this request waited for its slot.
                    if matches!(scope, Scope::Interaction(_)) || lock(&self.0).closed_until <= Instant::now() {
                        return Ok(permit);
                    }
                }
                Err(again) if again > deadline => return Err(again - Instant::now()),
                Err(again) => sleep_until(again).await,
            }
        }
    }

    /// Holds back every request with the bot's token.
    pub fn close(&self, wait: Duration) {
        let mut state = lock(&self.0);
        state.closed_until = state.closed_until.max(Instant::now() + wait);
    }
}

impl Permit<'_> {
    fn change(&self, change: impl FnOnce(&mut Window)) {
        lock(&self.budget.0).windows.get_mut(self.scope).map(change);
    }

    /// Updates the route's quota from a response. Responses may arrive in any order.
    pub fn note(&self, reported: Quota) {
        self.change(|Window { quota, .. }| {
            if reported.resets_at > quota.resets_at + SAME_WINDOW || quota.resets_at <= Instant::now() {
                *quota = Quota { limit: reported.limit.max(1), ..reported };
            } else if reported.resets_at + SAME_WINDOW > quota.resets_at {
                quota.remaining = quota.remaining.min(reported.remaining);
                quota.resets_at = quota.resets_at.max(reported.resets_at);
            }
        });
    }

    /// The route answered without naming a limit, so it has none.
    pub fn note_unlimited(&self) {
        self.change(|window| window.quota.limit = u32::MAX);
    }

    /// Holds back every request on the route.
    pub fn close(&self, wait: Duration) {
        self.change(|Window { quota, .. }| {
            quota.remaining = 0;
            quota.resets_at = quota.resets_at.max(Instant::now() + wait);
        });
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.change(|window| window.in_flight -= 1);
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::ChannelId;
    use serenity::http::Route;

    use super::*;

    fn channel(id: u64) -> Scope {
        Scope::Bucket(Route::ChannelMessages { channel_id: ChannelId::new(id) }.ratelimiting_bucket())
    }

    #[test]
    fn when_moments_are_scarce_they_go_to_those_who_are_waited_for() {
        let budget = Budget::new();
        let mut state = lock(&budget.0);
        // A minute ahead, so that the time that the test takes changes nothing.
        state.next_free += MINUTE;
        let far = |priority: Priority| Priority { books_ahead: priority.books_ahead + MINUTE + MINUTE, ..priority };
        let [first, second] = [1, 2].map(|id| state.book(&channel(id), far(Priority::AWAITED)).unwrap());
        assert_eq!(second - first, BETWEEN_REQUESTS);
        let asks_again = [Priority::AWAITED, Priority::UNPROMPTED, Priority::TIDYING]
            .map(|priority| state.book(&channel(3), priority).unwrap_err());
        assert!(asks_again.is_sorted_by(|sooner, later| sooner < later));
        assert!(state.book(&Scope::Interaction("token".into()), Priority::TIDYING).is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn a_global_limit_also_holds_back_requests_that_have_booked_their_slots() {
        let budget = Budget::new();
        let start = Instant::now();
        let scopes = Vec::from_iter((1..=300).map(channel));
        let send = async |scope| budget.admit(scope, Priority::AWAITED, start + MINUTE).await.map(|_| start.elapsed());
        let limit = async {
            sleep_until(start + Duration::from_millis(110)).await;
            budget.close(Duration::from_secs(10));
        };
        let (sent_after, ()) = tokio::join!(futures_util::future::try_join_all(scopes.iter().map(send)), limit);
        let before_it_ends = sent_after.unwrap().into_iter().filter(|after| *after < Duration::from_millis(10_110));
        assert_eq!(before_it_ends.count(), 5);
    }

    #[test]
    fn a_route_is_never_sent_more_than_its_headers_leave_and_a_reminder_leaves_one() {
        let budget = Budget::new();
        let scope = Scope::Interaction("token".into());
        let book = |priority| lock(&budget.0).book(&scope, priority).is_ok();
        assert_eq!([Priority::UNPROMPTED, Priority::AWAITED].map(book), [true, false]);
        let permit = Permit { budget: &budget, scope: &scope };
        let reported = Quota { limit: 5, remaining: 2, resets_at: Instant::now() + MINUTE };
        permit.note(reported);
        permit.note(Quota { remaining: 4, ..reported });
        drop(permit);
        let order = [Priority::UNPROMPTED, Priority::UNPROMPTED, Priority::AWAITED, Priority::AWAITED];
        assert_eq!(order.map(book), [true, false, true, false]);
    }
}
