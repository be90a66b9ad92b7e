//! Stores each change of turn, and settles the result in the same transaction.

use saisho_rules::{Move, Outcome, Reason};
use serde::{Deserialize, Serialize};

use super::plan::{self, Plan};
use super::view::audience::announce;
use super::view::board::{self, Occasion};
use super::{Hook, Service, fair_play, posted_cards};
use crate::chat::{Anchor, Post};
use crate::db::{self, Tx};
use crate::domain::{Alarms, GameId, HostedGame, Place, RecordError, Resolution, Settlement, Stage, Timestamp};
use crate::games::Mode;
use crate::tasks::{self, Lane, Task};

/// A game that gets this far is drawn, so that none grows without end.
pub const MOST_MOVES: usize = 1000;
/// Caps the boards that one command posts when both players have `automove` on.
const MOST_AUTOMOVE_BOARDS: usize = 10;

/// The computer owes a move. `computer.rs` plays it.
#[derive(Serialize, Deserialize)]
pub struct ComputerMove {
    pub game: GameId,
    /// The message that its board is to answer.
    pub anchor: Option<Anchor>,
}

impl Task for ComputerMove {
    const KIND: &str = "move";
    const LANE: Lane = Lane::Moves;

    fn key(&self, _: &Place) -> String {
        self.game.to_string()
    }
}

impl ComputerMove {
    pub async fn queue(tx: &mut Tx, hosted: &HostedGame, anchor: Option<Anchor>) -> db::Result<()> {
        tasks::add(tx, &hosted.seat(hosted.challenger).place, &Self { game: hosted.id, anchor }).await
    }
}

/// Stores a game whose turn has just begun, or that has just ended.
pub async fn save(service: &Service, tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> db::Result<()> {
    if hosted.game.moves().len() >= MOST_MOVES {
        hosted.game.conclude(Outcome::Draw(Reason::MoveLimit));
    }
    posted_cards::close(tx, hosted, Resolution::Closed).await?;
    hosted.changed_at = now;
    hosted.stage = if hosted.game.outcome().is_some() {
        fair_play::judge_end(tx, hosted).await?;
        let mut settlement = Settlement::default();
        service.notify(tx, Hook::GameEnded { hosted, settlement: &mut settlement }).await?;
        Stage::Over { annulled: false, settlement }
    } else if hosted.is_computer(hosted.game.turn()) {
        ComputerMove::queue(tx, hosted, None).await?;
        Stage::Running { offer: None, alarms: Alarms::default() }
    } else {
        Stage::Running { offer: None, alarms: hosted.alarms_for_turn() }
    };
    tx.save_progress(hosted).await
}

/// Ends a game without a move, as by resignation or on time.
pub async fn conclude(
    service: &Service,
    tx: &mut Tx,
    hosted: &mut HostedGame,
    outcome: Outcome,
    now: Timestamp,
) -> db::Result<()> {
    hosted.game.conclude(outcome);
    save(service, tx, hosted, now).await
}

/// Closes a challenge that will not become a game.
pub async fn cancel(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> db::Result<()> {
    posted_cards::close(tx, hosted, Resolution::Closed).await?;
    hosted.stage = Stage::Cancelled { annulled: false };
    hosted.changed_at = now;
    tx.save_progress(hosted).await
}

/// Plays each move that a plan has ready, and each forced move of a race.
fn play_on(hosted: &mut HostedGame, plans: &[Plan; 2]) {
    let mut first_planned = None;
    loop {
        Mode::of(hosted).play_forced_moves(&mut hosted.game);
        let turn = hosted.game.turn();
        let played = hosted.game.moves().len();
        let reply = plans[turn.index()].reply(&hosted.game).filter(|_| played < MOST_MOVES);
        if reply.is_none_or(|reply| hosted.game.play(reply).is_err()) {
            hosted.planned_moves = first_planned.map_or(0, |first| played - first);
            return;
        }
        hosted.add_increment(turn);
        first_planned.get_or_insert(played);
    }
}

/// Stores a move, with all that follows from it: planned replies, a race's forced moves, and the only legal move of a
/// player who has `automove`. Returns one board from before each automatic move; the caller posts the final board.
pub async fn pass(service: &Service, tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> db::Result<Vec<Post>> {
    let plans = plan::load(tx, hosted.id).await?;
    let mut posts = Vec::new();
    loop {
        hosted.add_increment(hosted.game.turn().opponent());
        play_on(hosted, &plans);
        hosted.revision += 1;
        save(service, tx, hosted, now).await?;
        let Some(only) = automove(hosted).filter(|_| posts.len() < MOST_AUTOMOVE_BOARDS) else { return Ok(posts) };
        posts.extend(announce(hosted, |audience| board::message(audience, Occasion::BeforeAutomove)));
        hosted.game.play(only).map_err(|_| RecordError::Field("move", only.to_string()))?;
    }
}

fn automove(hosted: &HostedGame) -> Option<Move> {
    hosted.player(hosted.game.turn()).filter(|player| player.settings.wants_automove())?;
    let [only] = hosted.game.legal_moves().try_into().ok()?;
    Some(only)
}
