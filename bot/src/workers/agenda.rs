//! Does each duty on the agenda once its time has come.

use super::{director, inbox, newsroom};
use crate::domain::{DueDuty, Duty, DutyId, Network, Timestamp};
use crate::service::Service;
use crate::store;

/// Releases the duties whose time has passed. `read_up_to` is as for the clocks, so that whoever joined a
/// tournament in time is in it when it starts.
pub async fn release_due(
    service: &Service,
    network: Network,
    read_up_to: impl Fn(&str) -> Option<Timestamp>,
) -> store::Result<()> {
    let mut due = service.store.read().await?.due_duties(network, service.now()).await?;
    due.retain(|(_, channel, at)| read_up_to(channel).is_some_and(|horizon| *at <= horizon));
    if due.is_empty() {
        return Ok(());
    }
    let mut tx = service.store.write().await?;
    tx.release_duties(&due.into_iter().map(|(id, ..)| id).collect::<Vec<DutyId>>()).await?;
    service.commit_with(tx, Vec::new()).await
}

/// Each takes its duty off the agenda in the transaction that does it, and sets another if more is to be done.
async fn perform(service: &Service, due: &DueDuty) -> store::Result<()> {
    match due.duty {
        Duty::StartTournament(id) => director::start_on_time(service, due, id).await,
        Duty::DirectTournament(id) => director::direct(service, due, id).await,
        Duty::RewriteCard(id) => director::rewrite_card(service, due, id).await,
        Duty::SendDigest(player) => inbox::send_digest(service, due, player).await,
        Duty::PostNews => newsroom::post_news(service, due).await,
        Duty::PostPuzzle => newsroom::post_puzzle(service, due).await,
        Duty::PostChampions => newsroom::post_champions(service, due).await,
    }
}

/// Does every duty that has been released, and returns.
pub async fn finish_all(service: &Service, network: Network) -> store::Result<()> {
    loop {
        let Some((id, due)) = service.store.read().await?.next_duty(network).await? else { return Ok(()) };
        match async { perform(service, &due?).await }.await {
            // It would fail again, and hold up every duty behind it.
            Err(error) if error.is_lasting() => {
                tracing::error!(%error, "giving up a duty");
                let mut tx = service.store.write().await?;
                tx.take_duty(id).await?;
                tx.commit().await?;
            }
            done => done?,
        }
    }
}
