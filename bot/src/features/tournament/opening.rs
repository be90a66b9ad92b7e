//! What happens around a set start time: the reminder, the check-in and the start.

use std::time::Duration;

use super::lifecycle;
use super::model::{Tournament, TournamentPhase, TournamentTask};
use super::queries;
use super::view::notices;
use crate::chat::Post;
use crate::db::{Result, Tx};
use crate::domain::{MINUTE, Timestamp, TournamentId};
use crate::play::Service;
use crate::tasks::{self, Job};

/// If the call to check in goes out late, the start is put off to leave players this long.
const SHORTEST_CHECK_IN: Duration = Duration::from_mins(5);

async fn remind(tx: &mut Tx, tournament: &mut Tournament, now: Timestamp) -> Result<Vec<Post>> {
    if !tournament.has_check_in() {
        let is_useful = tournament.starts_at > Some(now);
        return Ok(if is_useful { notices::reminder(tournament, &tournament.players) } else { Vec::new() });
    }
    let earliest = Some(now + SHORTEST_CHECK_IN);
    if tournament.starts_at < earliest && !tournament.absentees(now).is_empty() {
        tournament.starts_at = earliest;
        queries::save(tx, tournament).await?;
        tasks::schedule(tx, &tournament.place, &TournamentTask::Start(tournament.id), earliest).await?;
        lifecycle::note_change(tx, tournament).await?;
    }
    Ok(notices::reminder(tournament, &tournament.absentees(now)))
}

async fn start(service: &Service, tx: &mut Tx, tournament: &mut Tournament) -> Result<Vec<Post>> {
    let now = service.now();
    let reminder = TournamentTask::Remind(tournament.id);
    // Nobody can check in while the bot is down, or before they have been asked to.
    let was_cut_off =
        tournament.starts_at < Some(now - MINUTE) || tasks::find(tx, &tournament.place, &reminder).await?.is_some();
    if was_cut_off && !tournament.absentees(now).is_empty() {
        tasks::cancel(tx, &tournament.place, &reminder).await?;
        return remind(tx, tournament, now).await;
    } else if tournament.starts_at.is_some() && tournament.turnout(now) >= tournament.fewest_players() {
        return lifecycle::start(service, tx, tournament).await;
    }
    let mut posts = vec![notices::called_off(tournament, now)];
    lifecycle::set_state(tx, tournament, TournamentPhase::Cancelled).await?;
    // A weekly event that nobody joins must not post for ever.
    if !tournament.players.is_empty() {
        posts.extend(lifecycle::open_next(tx, tournament, now).await?);
    }
    Ok(posts)
}

/// Takes a task off the queue, and returns its tournament if the task still stands and the tournament is still open.
async fn claim(tx: &mut Tx, job: &Job, id: TournamentId) -> Result<Option<Tournament>> {
    let is_current = job.finish(tx).await?;
    Ok(queries::load(tx, id).await?.filter(|tournament| is_current && tournament.state == TournamentPhase::Open))
}

pub async fn remind_on_time(service: &Service, job: &Job, id: TournamentId) -> Result<()> {
    let mut tx = service.store.write_slice().await?.low_priority();
    let Some(mut tournament) = claim(&mut tx, job, id).await? else { return tx.commit().await };
    let posts = remind(&mut tx, &mut tournament, service.now()).await?;
    service.commit_with(tx, posts).await
}

pub async fn start_on_time(service: &Service, job: &Job, id: TournamentId) -> Result<()> {
    let mut tx = service.store.write_slice().await?.low_priority();
    let Some(mut tournament) = claim(&mut tx, job, id).await? else { return tx.commit().await };
    let posts = start(service, &mut tx, &mut tournament).await?;
    service.commit_with(tx, posts).await
}
