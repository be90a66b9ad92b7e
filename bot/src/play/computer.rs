//! Plays the computer's moves.

use std::time::Duration;

use rand::prelude::*;
use saisho_engine::Level;
use saisho_rules::Move;

use super::Service;
use super::turn::{self, ComputerMove};
use super::view::audience::announce;
use super::view::board::{self, Occasion};
use crate::chat::{Capabilities, Placement};
use crate::db;
use crate::domain::{ATTENTION_SPAN, HostedGame, RecordError};
use crate::games::Mode;
use crate::tasks::Job;

const LONGEST_SEARCH: Duration = Duration::from_millis(600);
const SHORTEST_SEARCH: Duration = Duration::from_millis(5);
/// The games that wait share this much thinking time. That leaves time to send each reply within two seconds.
const REPLY_TIME: Duration = Duration::from_millis(900);

/// The time to think about a move that has been owed for `waited`, with `queue` games waiting in all.
fn time_for_move(waited: Duration, queue: usize) -> Duration {
    // A lone move that is already late, as after a restart, gets the full time.
    let left = if queue == 1 && waited > REPLY_TIME { REPLY_TIME } else { REPLY_TIME.saturating_sub(waited) };
    (left / queue.try_into().unwrap_or(u32::MAX).max(1)).clamp(SHORTEST_SEARCH, LONGEST_SEARCH)
}

async fn choose_move(service: &Service, hosted: &HostedGame, level: Level, time: Duration) -> Option<Move> {
    let game = hosted.game.clone();
    let mode = Mode::of(hosted);
    let seed = service.rng().random();
    let fallback = game.legal_moves().first().copied();
    let adviser = service.adviser.clone();
    let owner = hosted.seat(hosted.challenger).place.owner();
    let chosen =
        service.engine.moves.run(&owner, Duration::MAX, move || mode.choose(&adviser, &game, level, seed, time));
    chosen.await.ok().flatten().or(fallback)
}

pub async fn play_move(service: &Service, job: &Job) -> db::Result<()> {
    let ComputerMove { game, anchor } = job.task()?;
    let asked = service.store.read().await?.hosted_game(game).await?.filter(HostedGame::waits_for_computer);
    let mut chosen = None;
    if let Some(hosted) = &asked
        && let Some(level) = hosted.level()
    {
        let time = time_for_move(service.now().since(hosted.changed_at), job.queue_length);
        chosen = choose_move(service, hosted, level, time).await;
    }

    let mut tx = service.store.write().await?;
    // Read afresh under the lock: the player may have resigned, or taken their move back and made another.
    let current = tx.hosted_game(game).await?.filter(HostedGame::waits_for_computer);
    if current.as_ref().is_some_and(|current| Some(current.revision) != asked.map(|asked| asked.revision)) {
        return Ok(());
    }
    if !job.finish(&mut tx).await? {
        return Ok(());
    }
    let (Some(mut hosted), Some(chosen)) = (current, chosen) else { return tx.commit().await };
    let now = service.now();
    let mover = hosted.game.turn();
    let is_watched = now.since(hosted.changed_at) <= ATTENTION_SPAN && !hosted.has_no_moves();
    if hosted.game.enter("declare").is_err() {
        hosted.game.play(chosen).map_err(|_| RecordError::Field("move", chosen.to_string()))?;
    }
    let mut posts = turn::pass(service, &mut tx, &mut hosted, now).await?;
    let in_place = is_watched && posts.is_empty() && hosted.game.outcome().is_none();
    let occasion = Occasion::after_move(&hosted, if is_watched { hosted.challenger } else { mover });
    posts.extend(announce(&hosted, |audience| {
        let edits = in_place && Capabilities::at(audience.place).edits;
        let placement = if edits { Placement::ReplaceLatestBoard } else { Placement::New };
        board::message(audience, occasion).answering(anchor.clone()).placed(placement)
    }));
    service.commit_with(tx, posts).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifty_games_that_wait_together_share_the_time() {
        let last_reply = (0..50).fold(Duration::ZERO, |waited, _| waited + time_for_move(waited, 50));
        assert!(last_reply <= REPLY_TIME);
        assert_eq!(time_for_move(Duration::ZERO, 1), LONGEST_SEARCH);
    }
}
