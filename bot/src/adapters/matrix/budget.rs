//! The rate limiter. A homeserver limits the events of an account in all its rooms together.
//!
//! No request tells the limit, so the budget learns it from refusals, and from then on keeps within it.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

use crate::domain::MINUTE;
use crate::sync::lock;

/// Synapse's default is 10 events at once, and then one in each interval. One of the 10 is kept in hand, since an
/// event reaches the server a little after it is counted here.
const BURST: u32 = 9;
const USUAL_INTERVAL: Duration = Duration::from_secs(5);
/// With fewer events left than this, a message is sent in its cheapest form.
const FEW: u32 = 3;
/// The limit counts as lifted once this many events beyond it have got through.
const PROOF_OF_LIFTING: u32 = 4;
/// How long after a refusal the bot sends no reactions, and does not test whether the limit is still there.
const CAUTION: Duration = MINUTE.saturating_mul(10);

/// What is known of the account's limit. It is stored as JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    #[default]
    Unknown,
    Lifted,
    /// The time between two events, once the burst is spent.
    Interval(Duration),
}

/// What an event is for. When events are scarce, the earlier kinds go first.
#[derive(Clone, Copy)]
pub enum Priority {
    /// The words of a picture that has been sent.
    Rest,
    Board,
    Answer,
    Unprompted,
}

impl Priority {
    /// How long it lets more urgent events go first. It is no longer, so that busy games starve no other room.
    fn patience(self) -> Duration {
        Duration::from_secs(match self {
            Self::Rest => 0,
            Self::Board => 60,
            Self::Answer => 80,
            Self::Unprompted => 120,
        })
    }
}

/// A place in the queue. The number tells apart those that came at the same moment.
type Ticket = (Instant, u64);

struct State {
    limit: Limit,
    /// When the whole burst will be available again. Each event puts that off by one interval.
    refilled_at: Instant,
    /// The end of the wait that the server last asked for.
    closed_until: Instant,
    /// Until then the bot keeps within a known limit. Afterwards it tests the limit, when it has reason to.
    cautious_until: Instant,
    /// How many events have been counted since the last refusal. `None` before the first.
    since_refusal: Option<u32>,
    /// Whether the interval has been measured since the last test of the limit.
    is_measured: bool,
    queue: BTreeSet<Ticket>,
    tickets: u64,
}

impl State {
    fn interval(&self) -> Duration {
        if let Limit::Interval(interval) = self.limit { interval } else { USUAL_INTERVAL }
    }

    fn is_limited(&self) -> bool {
        matches!(self.limit, Limit::Interval(_))
    }

    /// Whether `count` events could be sent at once within the limit.
    fn has(&self, count: u32) -> bool {
        self.refilled_at.saturating_duration_since(Instant::now()) + self.interval() * count <= self.interval() * BURST
    }

    /// When the first in the queue may send.
    fn opens_at(&self) -> Instant {
        if self.is_limited() && self.is_measured && Instant::now() < self.cautious_until {
            let refill = self.refilled_at.checked_sub(self.interval() * (BURST - 1));
            refill.map_or(self.closed_until, |refill| refill.max(self.closed_until))
        } else {
            self.closed_until
        }
    }

    fn spend(&mut self) {
        self.refilled_at = self.refilled_at.max(Instant::now()) + self.interval();
        self.since_refusal = self.since_refusal.map(|count| count.saturating_add(1));
    }
}

pub struct Budget {
    state: Mutex<State>,
    changed: Notify,
}

/// Leave to send one event, and how the budget stood when it was given.
pub struct Permit {
    /// Few events are left, or other rooms wait for them.
    pub is_scarce: bool,
    pub others_wait: bool,
}

/// Takes its ticket out of the queue, even if the wait is cancelled.
struct Waiting<'a>(&'a Budget, Ticket);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).queue.remove(&self.1);
        self.0.changed.notify_waiters();
    }
}

impl Budget {
    pub fn new(limit: Limit) -> Self {
        let now = Instant::now();
        let state = State {
            limit,
            refilled_at: now,
            closed_until: now,
            cautious_until: now,
            since_refusal: None,
            is_measured: false,
            queue: BTreeSet::new(),
            tickets: 0,
        };
        Self { state: Mutex::new(state), changed: Notify::new() }
    }

    pub fn limit(&self) -> Limit {
        lock(&self.state).limit
    }

    pub fn is_scarce(&self) -> bool {
        let state = lock(&self.state);
        state.is_limited() && !(state.has(FEW) && state.queue.is_empty())
    }

    /// Waits for leave to send one event. Each room has one message under way, so rooms take turns.
    pub async fn admit(&self, priority: Priority) -> Permit {
        let waiting = {
            let mut state = lock(&self.state);
            state.tickets += 1;
            let ticket = (Instant::now() + priority.patience(), state.tickets);
            state.queue.insert(ticket);
            Waiting(self, ticket)
        };
        loop {
            let changed = self.changed.notified();
            let opens_at = {
                let mut state = lock(&self.state);
                let opens_at = (state.queue.first() == Some(&waiting.1)).then(|| state.opens_at());
                if opens_at.is_some_and(|at| at <= Instant::now()) {
                    let others_wait = state.is_limited() && state.queue.len() > 1;
                    let is_scarce = others_wait || state.is_limited() && !state.has(FEW);
                    state.spend();
                    return Permit { is_scarce, others_wait };
                }
                opens_at
            };
            match opens_at {
                Some(at) => tokio::select! { () = sleep_until(at) => {}, () = changed => {} },
                None => changed.await,
            }
        }
    }

    /// Counts `count` reactions, if there are that many events to spare. Reactions never wait.
    pub fn admit_reactions(&self, count: u32) -> bool {
        let mut state = lock(&self.state);
        let is_spare = match state.limit {
            Limit::Unknown | Limit::Lifted => true,
            Limit::Interval(_) => {
                state.queue.is_empty() && state.has(count + FEW) && Instant::now() >= state.cautious_until
            }
        };
        if is_spare {
            (0..count).for_each(|_| state.spend());
        }
        is_spare
    }

    /// The server has taken an event. Returns true if that shows for the first time that there is no limit.
    pub fn note_success(&self) -> bool {
        let mut state = lock(&self.state);
        // Events that are counted and still on their way prove nothing, so the proof needs a margin for them.
        let is_beyond = state.refilled_at > Instant::now() + state.interval() * (BURST + 2 * PROOF_OF_LIFTING);
        let is_news = is_beyond && state.limit != Limit::Lifted;
        if is_news {
            state.limit = Limit::Lifted;
        }
        is_news
    }

    /// The server has refused an event, and asks the bot to wait. Returns true if that is the first time in a while.
    pub fn note_refusal(&self, wait: Duration) -> bool {
        let mut state = lock(&self.state);
        let now = Instant::now();
        let is_news = now >= state.cautious_until;
        let opens_at = now + wait;
        let mut interval = state.interval();
        if is_news {
            state.is_measured = false;
        } else if state.since_refusal == Some(2) && now >= state.closed_until {
            // One event got through since the last refusal, so the two waits ended one interval apart.
            interval = (opens_at - state.closed_until).clamp(Duration::from_millis(100), MINUTE);
            state.is_measured = true;
        } else if now >= state.closed_until {
            state.is_measured = true;
        }
        state.limit = Limit::Interval(interval);
        state.closed_until = opens_at;
        state.refilled_at = opens_at + interval * (BURST - 1);
        state.cautious_until = now + CAUTION;
        state.since_refusal = Some(0);
        is_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A homeserver that takes 10 events at once, and then one in each interval.
    struct Server {
        interval: Duration,
        refilled_at: Instant,
        refusals: u32,
    }

    impl Server {
        fn new(interval: Duration) -> Self {
            Self { interval, refilled_at: Instant::now(), refusals: 0 }
        }

        async fn send(&mut self, budget: &Budget) {
            loop {
                budget.admit(Priority::Board).await;
                let wait = self.refilled_at.saturating_duration_since(Instant::now() + self.interval * 9);
                if wait.is_zero() {
                    self.refilled_at = self.refilled_at.max(Instant::now()) + self.interval;
                    budget.note_success();
                    return;
                }
                self.refusals += 1;
                budget.note_refusal(wait);
            }
        }
    }

    #[tokio::test(start_paused = true)]
    async fn it_learns_the_limit_from_two_refusals_and_then_uses_all_of_it() {
        for seconds in [2, 5, 8] {
            let interval = Duration::from_secs(seconds);
            let (budget, mut server, start) = (Budget::new(Limit::Unknown), Server::new(interval), Instant::now());
            for _ in 0..50 {
                server.send(&budget).await;
            }
            assert_eq!((server.refusals, budget.limit()), (2, Limit::Interval(interval)));
            assert_eq!(start.elapsed(), interval * 40);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn it_notices_that_the_limit_has_been_lifted() {
        let (budget, mut server) = (Budget::new(Limit::Unknown), Server::new(USUAL_INTERVAL));
        for _ in 0..12 {
            server.send(&budget).await;
        }
        assert!(!budget.admit_reactions(1));
        server = Server::new(Duration::ZERO);
        tokio::time::sleep(CAUTION).await;
        for _ in 0..20 {
            server.send(&budget).await;
        }
        assert_eq!((budget.limit(), budget.is_scarce()), (Limit::Lifted, false));
    }

    #[tokio::test(start_paused = true)]
    async fn under_a_known_limit_reactions_get_only_what_is_spare() {
        let budget = Budget::new(Limit::Interval(USUAL_INTERVAL));
        assert_eq!([4, 4].map(|count| budget.admit_reactions(count)), [true, false]);
        assert!(!budget.admit(Priority::Board).await.is_scarce);
    }

    #[tokio::test(start_paused = true)]
    async fn a_board_goes_before_an_answer_unless_that_has_waited_long() {
        for (head_start, expected) in [(5, ["board", "answer"]), (25, ["answer", "board"])] {
            let budget = Budget::new(Limit::Unknown);
            budget.note_refusal(Duration::from_secs(30));
            let order = Mutex::new(Vec::new());
            let send = async |name, priority, after| {
                tokio::time::sleep(Duration::from_secs(after)).await;
                budget.admit(priority).await;
                lock(&order).push(name);
            };
            tokio::join!(send("answer", Priority::Answer, 0), send("board", Priority::Board, head_start));
            assert_eq!(*lock(&order), expected);
        }
    }
}
