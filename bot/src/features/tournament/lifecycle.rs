//! A tournament's changes of state, shared by commands, tasks and hooks.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use saisho_rules::{Outcome, Reason};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::model::{LONGEST_WAIT_TO_START, Tournament, TournamentPhase};
use super::pairing::Verdict;
use super::queries;
use super::view::card;
use crate::chat::{Capabilities, Post};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, DAY, Event, HostedGame, Place, PlayerId, Settlement, Timestamp, TournamentId};
use crate::features::leaderboard::ratings;
use crate::play::Service;
use crate::tasks::{self, Lane, Task};

/// A tournament's background work, which `director.rs` runs.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentTask {
    /// Start it, or call it off if it lacks players or a set time.
    #[serde(rename = "start_tournament")]
    Start(TournamentId),
    /// Do whatever it needs next: forfeits, games, a round or its podium.
    #[serde(rename = "direct_tournament")]
    Direct(TournamentId),
    RewriteCard(TournamentId),
}

impl Task for TournamentTask {
    const KIND: &str = "tournament";
    const LANE: Lane = Lane::Agenda;

    fn key(&self, _: &Place) -> String {
        match self {
            Self::Start(id) => format!("start {id}"),
            Self::Direct(id) => format!("direct {id}"),
            Self::RewriteCard(id) => format!("card {id}"),
        }
    }
}

/// Stores a new tournament, and returns its card.
pub async fn open(tx: &mut Tx, tournament: &mut Tournament, now: Timestamp) -> Result<Post> {
    // Not from the seeded generator, which would repeat a mark after a backup is restored.
    tournament.mark = HostedGame::first_revision(rand::random());
    queries::add(tx, tournament).await?;
    let at = tournament.starts_at.unwrap_or(now + LONGEST_WAIT_TO_START);
    tasks::schedule(tx, &tournament.place, &TournamentTask::Start(tournament.id), Some(at)).await?;
    Ok(Post::new(tournament.place.clone(), card::message(tournament)))
}

/// Opens next week's tournament, if this one is weekly.
pub async fn open_next(tx: &mut Tx, tournament: &Tournament, now: Timestamp) -> Result<Option<Post>> {
    let Some(this_week) = tournament.starts_at.filter(|_| tournament.is_weekly) else { return Ok(None) };
    let weeks = 1 + now.since(this_week).as_secs() / (7 * DAY).as_secs();
    let starts_at = Some(this_week + 7 * DAY * u32::try_from(weeks).unwrap_or(1));
    let mut next =
        Tournament { starts_at, state: TournamentPhase::Open, card: None, players: Vec::new(), ..tournament.clone() };
    next.sheet.is_out.clear();
    open(tx, &mut next, now).await.map(Some)
}

/// Queues the tasks that follow any change: rewriting the card, and the director's next step.
pub async fn note_change(tx: &mut Tx, tournament: &Tournament) -> Result<()> {
    if tournament.card.is_some() {
        tasks::add(tx, &tournament.place, &TournamentTask::RewriteCard(tournament.id)).await?;
    }
    // This also tells the director that whatever it has just worked out is out of date.
    if tournament.state != TournamentPhase::Open {
        tasks::add(tx, &tournament.place, &TournamentTask::Direct(tournament.id)).await?;
    }
    Ok(())
}

pub async fn set_state(tx: &mut Tx, tournament: &mut Tournament, state: TournamentPhase) -> Result<()> {
    tournament.state = state;
    tx.execute(query!("UPDATE tournaments SET state = ? WHERE id = ?", state, tournament.id)).await?;
    tasks::cancel(tx, &tournament.place, &TournamentTask::Start(tournament.id)).await?;
    note_change(tx, tournament).await
}

/// Seeds the players by rating, and breaks ties at random. The director then pairs the first round.
pub async fn start(service: &Service, tx: &mut Tx, tournament: &mut Tournament) -> Result<()> {
    let ids: Vec<PlayerId> = tournament.players.iter().map(|player| player.id).collect();
    let ratings = ratings::of(tx, tournament.place.community, tournament.terms.start.kind(), &ids).await?;
    tournament.players.shuffle(&mut service.rng());
    tournament.players.sort_by_key(|player| Reverse(ratings.get(&player.id).copied().unwrap_or_default().value()));
    let seeded: Vec<PlayerId> = tournament.players.iter().map(|player| player.id).collect();
    let save = query! {
        "UPDATE entrants SET seed = key FROM json_each(?) WHERE tournament_id = ? AND player_id = value",
        Json(seeded), tournament.id
    };
    tx.execute(save).await?;
    set_state(tx, tournament, TournamentPhase::Running).await
}

async fn mark_out(tx: &mut Tx, id: TournamentId, player: PlayerId) -> Result<()> {
    tx.execute(query!("UPDATE entrants SET is_out = 1 WHERE tournament_id = ? AND player_id = ?", id, player)).await
}

/// Takes a player out. The director forfeits whatever they were playing.
pub async fn withdraw(tx: &mut Tx, tournament: &Tournament, player: PlayerId) -> Result<()> {
    // After the start their row must stay, since pairings name players by their seeds.
    if tournament.state == TournamentPhase::Open {
        let delete = query!("DELETE FROM entrants WHERE tournament_id = ? AND player_id = ?", tournament.id, player);
        tx.execute(delete).await?;
    } else {
        mark_out(tx, tournament.id, player).await?;
    }
    note_change(tx, tournament).await
}

/// Withdraws a player from every open or running tournament in one community, or with `None` in all.
pub async fn withdraw_everywhere(tx: &mut Tx, player: PlayerId, community: Option<CommunityId>) -> Result<()> {
    for state in [TournamentPhase::Open, TournamentPhase::Running] {
        for id in queries::joined_by(tx, player, state, community).await? {
            if let Some(tournament) = queries::load(tx, id).await? {
                withdraw(tx, &tournament, player).await?;
            }
        }
    }
    Ok(())
}

/// Stores the result of a game that has just ended, if it is a tournament's. A no-show is withdrawn.
pub async fn record_result(tx: &mut Tx, hosted: &HostedGame, settlement: &mut Settlement) -> Result<()> {
    let Some(Event::Tournament { id, round, .. }) = hosted.event else { return Ok(()) };
    let outcome = hosted.game.outcome();
    if let Some(Outcome::Win(winner, Reason::Time)) = outcome
        && let absent = winner.opponent()
        && !hosted.has_moved(absent)
        // In a round robin all games run at once, so a player who has moved in any of them is not a no-show.
        && (round.is_some() || !queries::has_moved_in(tx, id, hosted.player_id(absent)).await?)
    {
        mark_out(tx, id, hosted.player_id(absent)).await?;
        settlement.dropped = Some(absent);
    }
    let verdict = match outcome {
        Some(Outcome::Win(side, _)) => Verdict::won_by(side),
        Some(Outcome::Draw(_)) => Verdict::Draw,
        Some(Outcome::Aborted) | None => Verdict::Void,
    };
    let is_forfeit =
        matches!(outcome, Some(Outcome::Win(_, Reason::Time | Reason::Resignation))) && !hosted.has_begun();
    let update =
        query!("UPDATE pairings SET result = ?, is_forfeit = ? WHERE game_id = ?", verdict, is_forfeit, hosted.id);
    tx.execute(update).await?;
    // Use the tournament's place, since the game's may be a thread.
    let place = query_scalar!("SELECT place_id FROM tournaments WHERE id = ?", id).fetch_one(tx.conn()).await?;
    let Some(place) = tx.place(place).await? else { return Ok(()) };
    tasks::add(tx, &place, &TournamentTask::Direct(id)).await
}

/// Stores the message id of a card that has been posted, and queues a rewrite if the card is already out of date.
pub async fn record_card(tx: &mut Tx, id: TournamentId, shown_as: &str) -> Result<()> {
    let Some(tournament) = queries::load(tx, id).await?.filter(|it| Capabilities::at(&it.place).edits) else {
        return Ok(());
    };
    tx.execute(query!("UPDATE tournaments SET card = ? WHERE id = ?", shown_as, id)).await?;
    if !tournament.players.is_empty() || tournament.state != TournamentPhase::Open {
        tasks::add(tx, &tournament.place, &TournamentTask::RewriteCard(id)).await?;
    }
    Ok(())
}
