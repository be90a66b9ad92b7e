//! When a search stops.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// When a search stops: at the first limit that it reaches.
///
/// With no limit of time, a new [`Searcher`](super::Searcher) always gives the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(super) time: Duration,
    /// No new iteration starts after this, so that time is left on the clock.
    pub(super) soft_time: Duration,
    pub(super) nodes: u64,
    pub(super) depth: u8,
}

impl Limits {
    pub(super) const NONE: Self = Self { time: Duration::MAX, soft_time: Duration::MAX, nodes: u64::MAX, depth: 64 };

    /// Stops after this long.
    pub const fn time(time: Duration) -> Self {
        Self::NONE.and_time(time)
    }

    /// Stops after this many positions, but not before every move has been searched once.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::NONE }
    }

    /// Also stops after this long.
    #[must_use]
    pub(crate) const fn and_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }
}

/// How another thread steers a search.
#[derive(Debug, Default)]
pub(super) struct Signals {
    pub(super) stop: AtomicBool,
    /// While this is set, the clock does not run.
    pub(super) pondering: AtomicBool,
    /// Time limits that replace the search's own, for a GUI that sends the clocks only when pondering ends.
    pub(super) clock: OnceLock<Limits>,
}

/// What one search has spent of its limits.
pub(super) struct Budget<'a> {
    pub(super) limits: Limits,
    signals: &'a Signals,
    started: Instant,
    pub(super) nodes: u64,
    /// Whether the search has a move to return. The node limit applies only once it does.
    pub(super) has_answer: bool,
    pub(super) is_spent: bool,
}

impl<'a> Budget<'a> {
    const NODES_BETWEEN_CLOCK_CHECKS: u64 = 256;

    pub(super) fn new(limits: Limits, signals: &'a Signals) -> Self {
        Self { limits, signals, started: Instant::now(), nodes: 0, has_answer: false, is_spent: false }
    }

    /// Counts a node, and says whether the search must stop.
    #[inline]
    pub(super) fn spend_node(&mut self) -> bool {
        self.nodes += 1;
        self.is_spent |= self.has_answer && self.nodes >= self.limits.nodes;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CLOCK_CHECKS) {
            self.is_spent |= self.signals.stop.load(Ordering::Relaxed) || self.elapsed() >= self.limits.time;
        }
        self.is_spent
    }

    pub(super) fn elapsed(&mut self) -> Duration {
        if self.signals.pondering.load(Ordering::Relaxed) {
            self.started = Instant::now();
        } else if let Some(clock) = self.signals.clock.get() {
            (self.limits.time, self.limits.soft_time) = (clock.time, clock.soft_time);
        }
        self.started.elapsed()
    }
}
