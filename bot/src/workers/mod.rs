pub mod agenda;
pub mod chores;
pub mod clock_keeper;
mod computer;
pub mod courier;
mod director;
pub mod host_clock;
pub mod inbox;
pub mod jobs;
mod newsroom;
mod reviewer;
pub mod tidying;
mod transport;

use tokio_util::sync::CancellationToken;

use crate::domain::Network;
use crate::service::Service;

pub use transport::{SendError, Sent, Transport};

/// Does a network's engine jobs as they come, and tidies up now and then, until told to stop.
pub async fn run_in_background(service: &Service, network: Network, stop: &CancellationToken) {
    stop.run_until_cancelled(async { tokio::join!(jobs::run(service, network), tidying::run(service, network)) }).await;
}
