mod allowance;
mod fair_queue;
mod lock;
mod quiet_thread;
mod recent;

pub use allowance::Allowance;
pub use fair_queue::{FairQueue, Owner, in_turns};
pub use lock::lock;
pub use quiet_thread::{QuietThread, WorkError};
pub use recent::Recent;
