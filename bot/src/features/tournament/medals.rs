//! Posts a finished tournament's podium again, once annulling or restoring games has changed it.

use serde::{Deserialize, Serialize};

use super::model::{Tournament, TournamentPhase};
use super::pairing::Seed;
use super::queries;
use super::view::rounds;
use crate::chat::Post;
use crate::db::{Result, Tx};
use crate::domain::{Event, HostedGame, Place, TournamentId};
use crate::play::{Hook, Service};
use crate::tasks::{self, Job, Lane, Task};
use crate::text::{Text, say};

#[derive(Serialize, Deserialize)]
pub struct ReviewPodium {
    id: TournamentId,
    /// The medals before the change.
    before: Vec<(usize, Seed)>,
}

impl Task for ReviewPodium {
    const KIND: &str = "podium";
    /// The lane in which a player's games are annulled, so that it runs once, after the last of them.
    const LANE: Lane = Lane::Records;

    fn key(&self, _: &Place) -> String {
        self.id.to_string()
    }
}

/// Each medal's place, and who has it.
fn medals(tournament: &Tournament) -> Vec<(usize, Seed)> {
    tournament.podium().iter().map(|placing| (placing.place, placing.seed)).collect()
}

/// Notes the medals as they stand, just before a game is annulled or restored.
pub async fn note_before_change(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    let Some(Event::Tournament { id, .. }) = hosted.event else { return Ok(()) };
    let Some(tournament) = queries::load(tx, id).await?.filter(|it| it.state == TournamentPhase::Finished) else {
        return Ok(());
    };
    let task = ReviewPodium { id, before: medals(&tournament) };
    if tasks::find(tx, &tournament.place, &task).await?.is_none() {
        tasks::add(tx, &tournament.place, &task).await?;
    }
    Ok(())
}

pub async fn review(service: &Service, job: &Job) -> Result<()> {
    let ReviewPodium { id, before } = job.task()?;
    let mut tx = service.store.write_slice().await?.low_priority();
    let (true, Some(tournament)) = (job.finish(&mut tx).await?, queries::load(&mut tx, id).await?) else {
        return tx.commit().await;
    };
    let mut changed = medals(&tournament);
    if changed == before {
        return tx.commit().await;
    }
    changed.retain(|medal| !before.contains(medal));
    if changed.iter().any(|(place, _)| *place == 1) {
        let ending = Hook::TournamentAdvanced { id, place: &tournament.place, round: None, now: service.now() };
        service.notify(&mut tx, ending).await?;
    }
    let heading: Text = say!(tournament.locale(), "podium-changed", name = tournament.title());
    let mut podium = rounds::podium(&tournament, heading);
    podium.text.keep_pings(|user| changed.iter().any(|(_, seed)| tournament.players[*seed].user.id == user));
    service.commit_with(tx, vec![Post::new(tournament.place, podium)]).await
}
