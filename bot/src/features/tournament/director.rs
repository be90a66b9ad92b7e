//! Runs tournaments, a small step at a time.
//!
//! Each step is worked out from a read, and stored in one transaction if the tournament has not changed since.
//! So a kill at any moment leaves a state from which the next step follows.

use std::time::Duration;

use rand::Rng;
use saisho_rules::{Game, Outcome, Side};

use super::lifecycle;
use super::model::{Tournament, TournamentPhase, TournamentTask};
use super::pairing::{self, Next, Pairing, Verdict};
use super::queries;
use super::view::{card, rounds};
use crate::chat::{Capabilities, Message, MessageKind, Placement, Post};
use crate::db::{self, Tx};
use crate::domain::{Deal, Event, Format, GameId, HostedGame, Occupant, RecordError, TournamentId};
use crate::outbox;
use crate::play::terms::GameTerms;
use crate::play::view::audience::announce;
use crate::play::view::board::{self, Occasion};
use crate::play::{Hook, Service, resign, start, turn};
use crate::tasks::{self, Job};
use crate::text::say;

/// A game's clock runs from its start, so no game starts while this many messages are queued for the place.
const MOST_WAITING_MESSAGES: i64 = 6;
const WAIT_FOR_MESSAGES: Duration = Duration::from_secs(1);

enum Step {
    Idle,
    /// The tournament is cancelled, and this game has not begun.
    CallOff(GameId),
    /// This side has withdrawn.
    Forfeit(GameId, Side),
    /// The pairing with this index needs no game, since a player has withdrawn.
    Walkover(usize),
    StartGame(usize, Box<GameTerms>),
    WaitForMessages,
    Pair(Vec<Pairing>),
    Finish,
}

/// The terms of one game, with a cube of its own if the tournament shuffles cubes.
async fn terms_for_one_game(service: &Service, terms: &GameTerms) -> db::Result<GameTerms> {
    let mut terms = terms.clone();
    let mut rng = service.rng();
    if terms.deal == Deal::Shuffled {
        let mut setup = terms.start.setup().clone();
        let deal = move || {
            setup.cube = Some(saisho_engine::fair_cube(&setup, || rng.random())?);
            Game::new(&setup).ok()
        };
        terms.start = tokio::task::spawn_blocking(deal).await?.unwrap_or(terms.start);
    }
    Ok(terms)
}

fn side_that_is_out(tournament: &Tournament, pairing: &Pairing) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| pairing.player(side).is_some_and(|seed| tournament.sheet.is_out[seed]))
}

/// Whether a game must wait for the messages that are queued, before it starts.
async fn must_wait(service: &Service, tournament: &Tournament, pairing: &Pairing) -> db::Result<bool> {
    if !Capabilities::at(&tournament.place).is_rate_limited {
        return Ok(false);
    }
    let mut tx = service.store.read().await?;
    // Each game's messages are sent beside the channel's own, so a board could overtake its round's announcement.
    let is_first = tournament.sheet.pairings.iter().all(|other| other.round < pairing.round || other.game.is_none());
    Ok(outbox::count_in(&mut tx, tournament.place.id).await? >= MOST_WAITING_MESSAGES
        || is_first && outbox::has_announcement_for(&mut tx, tournament.place.id).await?)
}

async fn next_step(service: &Service, tournament: &Tournament) -> db::Result<Step> {
    let open = || tournament.sheet.pairings.iter().enumerate().filter(|(_, pairing)| pairing.verdict.is_none());
    if tournament.state == TournamentPhase::Cancelled {
        let games = open().filter_map(|(_, pairing)| pairing.game).collect();
        let games = service.store.read().await?.hosted_games(games).await?;
        let unplayed = games.iter().find(|game| game.is_running() && !game.has_begun());
        return Ok(unplayed.map_or(Step::Idle, |game| Step::CallOff(game.id)));
    } else if tournament.state != TournamentPhase::Running {
        return Ok(Step::Idle);
    }
    let withdrawal = open().find_map(|(number, it)| Some((number, it.game, side_that_is_out(tournament, it)?)));
    if let Some((number, game, side)) = withdrawal {
        return Ok(game.map_or(Step::Walkover(number), |game| Step::Forfeit(game, side)));
    } else if let Some((number, pairing)) = open().find(|(_, pairing)| pairing.game.is_none()) {
        return Ok(match must_wait(service, tournament, pairing).await? {
            true => Step::WaitForMessages,
            false => Step::StartGame(number, Box::new(terms_for_one_game(service, &tournament.terms).await?)),
        });
    }
    let sheet = tournament.sheet.clone();
    Ok(match tokio::task::spawn_blocking(move || pairing::next(&sheet)).await? {
        Next::Wait => Step::Idle,
        Next::Pair(pairings) => Step::Pair(pairings),
        Next::Finish => Step::Finish,
    })
}

async fn start_game(
    service: &Service,
    tx: &mut Tx,
    tournament: &Tournament,
    number: usize,
    terms: &GameTerms,
) -> db::Result<Vec<Post>> {
    let now = service.now();
    let pairing = &tournament.sheet.pairings[number];
    let round = Some(pairing.round).filter(|_| tournament.format() != Format::RoundRobin);
    let Tournament { id, allows_takebacks, allows_vacations, .. } = *tournament;
    let event = Event::Tournament { id, name: tournament.name.clone(), round, allows_takebacks, allows_vacations };
    let players = Side::BOTH.map(|side| {
        pairing.player(side).map_or(Occupant::Vacant, |seed| Occupant::Person(tournament.players[seed].clone()))
    });
    let mut hosted = terms.between(players, &tournament.place, Some(event), now);
    tx.add_game(&mut hosted).await?;
    queries::save_pairing(tx, id, number, &Pairing { game: Some(hosted.id), ..pairing.clone() }).await?;
    let mut boards = start::begin(service, tx, &mut hosted, now).await?;
    // A round robin's players were pinged once for all their games.
    boards.iter_mut().for_each(|board| board.message.text.keep_pings(|_| round.is_some()));
    Ok(boards)
}

async fn running_game(tx: &mut Tx, id: GameId) -> db::Result<HostedGame> {
    let damaged = RecordError::Field("pairing", id.to_string());
    Ok(tx.hosted_game(id).await?.filter(HostedGame::is_running).ok_or(damaged)?)
}

async fn apply(service: &Service, tx: &mut Tx, tournament: &mut Tournament, step: Step) -> db::Result<Vec<Post>> {
    let id = tournament.id;
    let now = service.now();
    let place = tournament.place.clone();
    let posted =
        |messages: Vec<Message>| messages.into_iter().map(|message| Post::new(place.clone(), message)).collect();
    Ok(match step {
        Step::Idle | Step::WaitForMessages => Vec::new(),
        Step::CallOff(game) => {
            let mut hosted = running_game(tx, game).await?;
            // A move does not count as a change to the tournament, and may have come since it was read.
            if hosted.has_begun() {
                return Ok(Vec::new());
            }
            turn::conclude(service, tx, &mut hosted, Outcome::Aborted, now).await?;
            announce(&hosted, |audience| board::message(audience, Occasion::CalledOff))
        }
        Step::Forfeit(game, side) => {
            let mut hosted = running_game(tx, game).await?;
            resign::give_up(service, tx, &mut hosted, side, now).await?;
            announce(&hosted, |audience| board::message(audience, Occasion::Withdrawn(side)))
        }
        Step::Walkover(number) => {
            let pairing = &tournament.sheet.pairings[number];
            let is_in = |side: &Side| pairing.player(*side).is_some_and(|seed| !tournament.sheet.is_out[seed]);
            let verdict = Some(Side::BOTH.into_iter().find(is_in).map_or(Verdict::Void, Verdict::won_by));
            queries::save_pairing(tx, id, number, &Pairing { verdict, is_forfeit: true, ..pairing.clone() }).await?;
            Vec::new()
        }
        Step::StartGame(number, terms) => start_game(service, tx, tournament, number, &terms).await?,
        Step::Pair(pairings) => {
            let round_before = tournament.sheet.round();
            queries::add_pairings(tx, id, tournament.sheet.pairings.len(), &pairings).await?;
            tournament.sheet.pairings.extend(pairings.iter().cloned());
            if tournament.sheet.round() == round_before {
                return Ok(posted(rounds::replays(tournament, &pairings)));
            }
            let round = Some(tournament.sheet.round());
            service.notify(tx, Hook::TournamentAdvanced { id, place: &place, round, now }).await?;
            // A Swiss's card says who may still join.
            if tournament.format() == Format::Swiss {
                lifecycle::note_change(tx, tournament).await?;
            }
            posted(rounds::announcement(tournament, &pairings))
        }
        Step::Finish => {
            lifecycle::set_state(tx, tournament, TournamentPhase::Finished).await?;
            service.notify(tx, Hook::TournamentAdvanced { id, place: &place, round: None, now }).await?;
            // Reload it, since denied medals are worked out only when a finished tournament is loaded.
            let heading = say!(
                tournament.locale(),
                "podium-heading",
                name = tournament.title(),
                players = tournament.sheet.size()
            );
            posted(Vec::from_iter(queries::load(tx, id).await?.map(|finished| rounds::podium(&finished, heading))))
        }
    })
}

pub async fn direct(service: &Service, job: &Job, id: TournamentId) -> db::Result<()> {
    let mut tournament = queries::load(&mut service.store.read().await?, id).await?;
    let step = if let Some(tournament) = &tournament { next_step(service, tournament).await? } else { Step::Idle };
    let mut tx = service.store.write_slice().await?.low_priority();
    let (true, Some(tournament)) = (job.finish(&mut tx).await?, &mut tournament) else { return tx.commit().await };
    if !matches!(step, Step::Idle) {
        let at = matches!(step, Step::WaitForMessages).then(|| service.now() + WAIT_FOR_MESSAGES);
        tasks::schedule(&mut tx, &tournament.place, &TournamentTask::Direct(id), at).await?;
    }
    let posts = apply(service, &mut tx, tournament, step).await?;
    service.commit_with(tx, posts).await
}

pub async fn rewrite_card(service: &Service, job: &Job, id: TournamentId) -> db::Result<()> {
    let tournament = queries::load(&mut service.store.read().await?, id).await?;
    let mut tx = service.store.write_slice().await?;
    let mut posts = Vec::new();
    if job.finish(&mut tx).await?
        && let Some(tournament) = tournament
        && let Some(posted) = &tournament.card
    {
        outbox::remove_edits_of(&mut tx, tournament.place.id, posted).await?;
        let edit = Message { kind: MessageKind::Plain, ..card::message(&tournament) };
        posts.push(Post::new(tournament.place.clone(), edit.placed(Placement::Edit(posted.clone()))));
    }
    service.commit_with(tx, posts).await
}
