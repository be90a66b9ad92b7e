//! A first-come, first-served lock with a timeout.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

/// A plain mutex is not fair enough: a review would take it straight back after each position.
#[derive(Debug, Default)]
pub(super) struct Queue<T> {
    /// The waiting threads in order. The first holds the lock.
    callers: Mutex<VecDeque<ThreadId>>,
    moved: Condvar,
    value: Mutex<T>,
}

impl<T> Queue<T> {
    /// Calls `work` when this caller's turn comes. Returns `None` if the wait is longer than `timeout`.
    pub(super) fn in_turn<R>(&self, timeout: Duration, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let place = Place { queue: self, caller: thread::current().id() };
        let mut callers = lock(&self.callers);
        callers.push_back(place.caller);
        let (callers, wait) = self
            .moved
            .wait_timeout_while(callers, timeout, |callers| callers.front() != Some(&place.caller))
            .unwrap_or_else(PoisonError::into_inner);
        drop(callers);
        (!wait.timed_out()).then(|| work(&mut lock(&self.value)))
    }
}

/// A caller's place in the queue. Dropping it leaves the queue, even during a panic.
struct Place<'a, T> {
    queue: &'a Queue<T>,
    caller: ThreadId,
}

impl<T> Drop for Place<'_, T> {
    fn drop(&mut self) {
        lock(&self.queue.callers).retain(|&caller| caller != self.caller);
        self.queue.moved.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
