//! A tournament's changes of state, whoever or whatever brings them about.

use std::cmp::Reverse;
use std::collections::HashMap;

use rand::seq::SliceRandom;

use crate::chat::Post;
use crate::domain::{
    CommunityId, DAY, Duty, HostedGame, LONGEST_WAIT_TO_START, PlayerId, Rating, Timestamp, Tournament, TournamentPhase,
};
use crate::service::Service;
use crate::store::{Result, Tx};
use crate::view::club::card;

/// Stores a new tournament, and returns its card.
pub async fn open(tx: &mut Tx, tournament: &mut Tournament, now: Timestamp) -> Result<Post> {
    // Not from the seeded source, which would give the same mark again.
    tournament.mark = HostedGame::first_revision(rand::random());
    tx.add_tournament(tournament).await?;
    let at = tournament.starts_at.unwrap_or(now + LONGEST_WAIT_TO_START);
    tx.schedule(&tournament.place, Duty::StartTournament(tournament.id), Some(at)).await?;
    Ok(Post::new(tournament.place.clone(), card::message(tournament)))
}

/// Opens next week's, if this is a weekly one.
pub async fn open_next(tx: &mut Tx, tournament: &Tournament, now: Timestamp) -> Result<Option<Post>> {
    let Some(this_week) = tournament.starts_at.filter(|_| tournament.is_weekly) else { return Ok(None) };
    let weeks = 1 + now.since(this_week).as_secs() / (7 * DAY).as_secs();
    let starts_at = Some(this_week + 7 * DAY * u32::try_from(weeks).unwrap_or(1));
    let mut next =
        Tournament { starts_at, state: TournamentPhase::Open, card: None, players: Vec::new(), ..tournament.clone() };
    next.sheet.is_out.clear();
    open(tx, &mut next, now).await.map(Some)
}

pub async fn note_change(tx: &mut Tx, tournament: &Tournament) -> Result<()> {
    if tournament.card.is_some() {
        tx.schedule(&tournament.place, Duty::RewriteCard(tournament.id), None).await?;
    }
    // This also tells the director that whatever it has just worked out is out of date.
    if tournament.state != TournamentPhase::Open {
        tx.schedule(&tournament.place, Duty::DirectTournament(tournament.id), None).await?;
    }
    Ok(())
}

pub async fn set_state(tx: &mut Tx, tournament: &mut Tournament, state: TournamentPhase) -> Result<()> {
    tournament.state = state;
    tx.set_tournament_state(tournament.id, state).await?;
    tx.unschedule(&tournament.place, Duty::StartTournament(tournament.id)).await?;
    note_change(tx, tournament).await
}

/// Seeds its players by rating, and by lot where that is level. The director then pairs the first round.
pub async fn start(service: &Service, tx: &mut Tx, tournament: &mut Tournament) -> Result<()> {
    let ids: Vec<PlayerId> = tournament.players.iter().map(|player| player.id).collect();
    let ratings: HashMap<PlayerId, Rating> =
        tx.ratings_of(tournament.place.community, tournament.terms.start.kind(), &ids).await?.into_iter().collect();
    tournament.players.shuffle(&mut service.chance());
    tournament.players.sort_by_key(|player| Reverse(ratings.get(&player.id).copied().unwrap_or_default().value()));
    tx.save_seeds(tournament.id, &tournament.players).await?;
    set_state(tx, tournament, TournamentPhase::Running).await
}

/// Takes a player out. The director forfeits whatever they were playing.
pub async fn withdraw(tx: &mut Tx, tournament: &Tournament, player: PlayerId) -> Result<()> {
    match tournament.state {
        TournamentPhase::Open => tx.remove_entrant(tournament.id, player).await?,
        _ => tx.mark_out(tournament.id, player).await?,
    }
    note_change(tx, tournament).await
}

/// The same for every tournament of one community, or with `None` of all.
pub async fn withdraw_everywhere(tx: &mut Tx, player: PlayerId, community: Option<CommunityId>) -> Result<()> {
    for state in [TournamentPhase::Open, TournamentPhase::Running] {
        for (id, held_in) in tx.tournaments_of(player, state).await? {
            if community.is_none_or(|community| community == held_in)
                && let Some(tournament) = tx.tournament(id).await?
            {
                withdraw(tx, &tournament, player).await?;
            }
        }
    }
    Ok(())
}
