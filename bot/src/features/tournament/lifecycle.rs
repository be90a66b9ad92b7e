//! A tournament's changes of state, shared by commands, tasks and hooks.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use saisho_rules::{Outcome, Reason};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::model::{Tournament, TournamentPhase, TournamentTask};
use super::pairing::{Verdict, rounds_for};
use super::view::{card, notices};
use super::{queries, schedule};
use crate::chat::{Capabilities, Post};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, Event, HostedGame, PlayerId, Settlement, Timestamp, TournamentId};
use crate::features::leaderboard::ratings;
use crate::play::Service;
use crate::tasks;

/// Stores a new tournament, and returns its card.
pub async fn open(tx: &mut Tx, tournament: &mut Tournament, now: Timestamp) -> Result<Post> {
    // Not from the seeded generator, which would repeat a mark after a backup is restored.
    tournament.mark = HostedGame::first_revision(rand::random());
    queries::add(tx, tournament).await?;
    schedule::queue(tx, tournament, now).await?;
    Ok(Post::new(tournament.place.clone(), card::message(tournament)))
}

/// Opens next week's tournament, if this one is weekly, and invites this one's players.
pub async fn open_next(tx: &mut Tx, tournament: &mut Tournament, now: Timestamp) -> Result<Vec<Post>> {
    let Some((starts_at, usual_start)) = schedule::next_week(tournament, now).filter(|_| tournament.is_weekly) else {
        return Ok(Vec::new());
    };
    let mut next = Tournament {
        starts_at: Some(starts_at),
        usual_start: Some(usual_start),
        state: TournamentPhase::Open,
        next: None,
        card: None,
        players: Vec::new(),
        ..tournament.clone()
    };
    next.sheet.is_out.clear();
    next.sheet.pairings.clear();
    let card = open(tx, &mut next, now).await?;
    tournament.next = Some(next.id);
    queries::save(tx, tournament).await?;
    Ok([vec![card], notices::invitation(&next, tournament)].concat())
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
    tasks::cancel(tx, &tournament.place, &TournamentTask::Remind(tournament.id)).await?;
    tasks::cancel(tx, &tournament.place, &TournamentTask::Start(tournament.id)).await?;
    note_change(tx, tournament).await
}

/// Drops those who have not checked in, and seeds the rest by rating, with ties broken at random. The director then
/// pairs the first round.
pub async fn start(service: &Service, tx: &mut Tx, tournament: &mut Tournament) -> Result<Vec<Post>> {
    let absentees = tournament.absentees(service.now());
    for absent in &absentees {
        withdraw(tx, tournament, absent.id).await?;
        tournament.players.retain(|player| player.id != absent.id);
    }
    tournament.sheet.is_out.truncate(tournament.players.len());
    tournament.sheet.rounds = rounds_for(tournament.format(), tournament.players.len(), tournament.rounds_asked);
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
    set_state(tx, tournament, TournamentPhase::Running).await?;
    Ok([open_next(tx, tournament, service.now()).await?, notices::not_checked_in(tournament, &absentees)].concat())
}

/// Puts a player in, brings them back, or checks them in. A late entry gets the lowest seed.
pub async fn enter(tx: &mut Tx, tournament: &Tournament, player: PlayerId, now: Timestamp) -> Result<()> {
    let id = tournament.id;
    let fixed_rounds = (tournament.state == TournamentPhase::Running).then_some(tournament.sheet.rounds);
    tx.execute_all([
        query! {
            "INSERT INTO entrants (tournament_id, player_id, seed, confirmed_at)
             SELECT ?1, ?2, coalesce(max(seed) + 1, 0), ?3 FROM entrants WHERE tournament_id = ?1
             ON CONFLICT DO UPDATE SET is_out = 0, confirmed_at = ?3",
            id, player, now
        },
        query!("UPDATE tournaments SET fixed_rounds = ? WHERE id = ?", fixed_rounds, id),
        query!("DELETE FROM removals WHERE tournament_id = ? AND player_id = ?", id, player),
    ])
    .await?;
    note_change(tx, tournament).await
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
        settlement.may_return = queries::load(tx, id).await?.is_some_and(|tournament| tournament.takes_returns());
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
