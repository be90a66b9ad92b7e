//! Making a move, at once or by steps.

use saisho_rules::{Game, MoveError};

use super::{blind_moves, turn};
use crate::chat::{Message, Post};
use crate::command::{Command, TypeMove};
use crate::domain::{ATTENTION_SPAN, Alarms, Contest};
use crate::games;
use crate::service::call::{Call, Result};
use crate::service::lookup::prefer;
use crate::text::say;
use crate::view::board::{self, Occasion};
use crate::view::buttons;
use crate::view::controls::{self, Target};
use crate::view::picture::Scene;

/// The running game that the command means, which must be waiting for the caller. Games that it `fits` come first.
pub async fn game_to_move_in(call: &mut Call<'_>, command: &Command, fits: impl Fn(&Game) -> bool) -> Result<Contest> {
    let (words, me) = (call.words, call.me.id);
    let (contest, side) = call
        .my_running_game_among(command, |games| {
            prefer(games, |contest| fits(&contest.game));
            if games.len() > 1 && !games.iter().any(|contest| contest.waits_for(me)) {
                return Err(say!(words, "not-your-turn-anywhere").into());
            }
            prefer(games, |contest| contest.waits_for(me));
            Ok(())
        })
        .await?;
    call.expect_current(&contest)?;
    if side != contest.game.turn() {
        return Err(say!(words, "not-your-turn", id = contest.id, opponent = call.opponent_in(&contest)).into());
    }
    call.expect_in_time(&contest).await?;
    Ok(contest)
}

pub async fn make(call: &mut Call<'_>, command: &Command) -> Result<Vec<Post>> {
    let (words, typed) = (call.words, command.typed_move().unwrap_or_default());
    // The game is chosen by whether it can read the move, not by whether the move is legal there.
    // Otherwise a mistake in one game would be played in another.
    let mut contest =
        game_to_move_in(call, command, |game| game.clone().enter(&typed) != Err(MoveError::Unreadable)).await?;
    blind_moves::expect_board_seen(call, &contest).await?;
    let (mover, is_first_move) = (contest.game.turn(), contest.is_untouched());
    call.charge_clock(&mut contest).await?;
    match (contest.game.enter(&typed), command) {
        (Ok(()), _) => {}
        (Err(MoveError::Unreadable), Command::Declare(_)) => {
            return Err(say!(words, "nothing-to-declare", game = games::name(words, contest.game.kind())).into());
        }
        (Err(error), _) => {
            return Err(controls::refused_move(words, Target::game(&contest), &contest.game, &typed, &error).into());
        }
    }
    let is_watched = call.now.since(contest.changed_at) <= ATTENTION_SPAN && !is_first_move;
    let mut posts = turn::pass(&mut call.tx, &mut contest, call.now).await?;
    blind_moves::note_kept_turn(call, &contest).await?;
    // Whoever has just moved needs no direct message to tell them that it is their turn again.
    if contest.waits_for(call.me.id) && contest.alarms().nudge.is_some() {
        contest.set_alarms(Alarms { nudge: None, ..contest.alarms() });
        call.tx.save_progress(&contest).await?;
    }
    if contest.waits_for_computer() && call.request.capabilities.is_sparing && contest.is_played_in(call.here.id) {
        // The computer's board will tell both moves.
        if let Some(anchor) = &call.request.anchor {
            call.tx.anchor_computer_move(contest.id, anchor).await?;
        }
        return Ok(posts);
    }
    let occasion = Occasion::after_move(&contest, mover);
    let mut boards = call.announce(&contest, |audience| board::message(audience, occasion));
    if let ([board], true) = (&mut boards[..], is_watched && posts.is_empty()) {
        change_in_place(call, &mut contest, &mut board.message).await?;
    }
    let community = Some(call.here.community).filter(|_| !call.request.is_direct);
    if let Some(reply) = boards.iter_mut().find(|board| board.place.id == call.here.id)
        && call.tx.has_other_turn(call.me.id, community, contest.id).await?
    {
        reply.message = std::mem::take(&mut reply.message).with_buttons([buttons::next_game(words)]);
    }
    posts.extend(boards);
    Ok(posts)
}

/// While both players are at the board, a move by button edits it. An edit pings nobody, so the opponent gets
/// a ping later if they have not moved by then.
async fn change_in_place(call: &mut Call<'_>, contest: &mut Contest, board: &mut Message) -> Result<()> {
    if contest.is_running() && call.was_pressed() && call.request.capabilities.edits {
        board.replaces = call.request.pressed_board.clone().or_else(|| contest.seat(contest.game.turn()).board.clone());
    }
    if board.replaces.is_some() && board.text.pings() {
        let (alarms, nudge) = (contest.alarms(), call.now + ATTENTION_SPAN);
        // A reminder that comes first is ping enough.
        contest.set_alarms(Alarms { nudge: alarms.next().is_none_or(|next| nudge < next).then_some(nudge), ..alarms });
        call.tx.save_progress(contest).await?;
    }
    Ok(())
}

/// One step on the way to a move.
pub async fn pick(call: &mut Call<'_>, command: &Command, path: &str) -> Result<Vec<Post>> {
    let words = call.words;
    let contest = game_to_move_in(call, command, |game| games::narrator(words, game).step(path).is_some()).await?;
    let scene = Scene::new(&contest.game, contest.game.turn(), Some(&call.me)).of(words, &contest);
    let step = controls::next_step(words, Target::game(&contest), scene, path);
    let mut step = step.ok_or_else(|| say!(words, "no-such-step"))?;
    step.picture = step.picture.filter(|_| !call.request.capabilities.is_sparing);
    Ok(call.answer(step))
}

/// Where there are boxes to type in, the adapter opens one in place of this answer.
pub async fn how_to_type(call: &mut Call<'_>, command: &Command, asked: &TypeMove) -> Result<Vec<Post>> {
    if asked.board.is_none() {
        game_to_move_in(call, command, |_| true).await?;
    }
    Ok(call.answer(Message::private(say!(call.words, "type-move-examples"))))
}
