mod allowance;
mod fair_queue;
mod low_priority_thread;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use allowance::Allowance;
pub use fair_queue::{FairQueue, Owner, round_robin_by};
pub use low_priority_thread::{LowPriorityThread, WorkError};

/// Locks a mutex even if it is poisoned. Ours guard plain data that a panic cannot leave half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
