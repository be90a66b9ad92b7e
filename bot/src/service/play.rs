//! Making a move, and showing a board again.

use saisho_rules::MoveError;

use super::board::{self, Occasion};
use super::call::{Audience, Call, Failure, Result};
use super::lookup::prefer;
use super::{challenge, finish};
use crate::chat::{Action, Gesture, Message, Role};
use crate::command::Invocation;
use crate::model::{Contest, Phase, Post};
use crate::text::{Text, games, say};

/// The move that a command names, as the rules read it.
fn typed_move(command: &Invocation) -> &str {
    ["move", "position", "direction"].into_iter().find_map(|option| command.get(option)).unwrap_or(command.spec.word)
}

pub async fn make_move(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, me, typed) = (call.words, call.me.id, typed_move(command));
    let (mut contest, side) = call
        .my_running_game(command, |games| {
            // Legality is not used to choose: a move meant for one game must not land in another.
            prefer(games, |contest| contest.game.read_move(typed) != Err(MoveError::Unreadable));
            if games.len() > 1 && !games.iter().any(|contest| contest.waits_for(me)) {
                return Err(say!(words, "not-your-turn-anywhere").into());
            }
            prefer(games, |contest| contest.waits_for(me));
            Ok(())
        })
        .await?;

    if matches!(call.request.gesture, Gesture::Pressed { revision: Some(revision) } if revision != contest.revision) {
        return Err(with_board_button(call, &contest, say!(words, "stale-button", id = contest.id)));
    }
    if side != contest.game.turn() {
        return Err(say!(words, "not-your-turn", id = contest.id, opponent = call.opponent_in(&contest)).into());
    }
    if let Err(error) = contest.game.read_move(typed).and_then(|chosen| contest.game.play(chosen)) {
        return Err(games::narrator(words, &contest.game).explain(typed, &error).into());
    }
    contest.revision += 1;
    finish::save(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, Occasion::Moved)))
}

fn with_board_button(call: &Call<'_>, contest: &Contest, refusal: Text) -> Failure {
    let button = Action::new(Role::Main, say!(call.words, "button-show-board"), format!("board id:{}", contest.id));
    Message::private(refusal).with_buttons([button]).into()
}

pub async fn show_board(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let mut found = call.my_contests_here().await?;
            if found.is_empty() {
                found = call.tx.contests_in(call.here.id, true, 10).await?;
            }
            if found.is_empty() {
                found = call.tx.contests_in(call.here.id, false, 1).await?;
            }
            prefer(&mut found, |contest| contest.phase == Phase::Running);
            call.the_only(command, found, say!(call.words, "no-game-here"))?
        }
    };
    let audience = Audience::new(&contest, &call.here);
    Ok(vec![match contest.phase {
        Phase::Cancelled => return Err(say!(call.words, "game-cancelled", id = contest.id).into()),
        Phase::Challenge => audience.post(|audience| challenge::invitation(audience, false)),
        Phase::Running | Phase::Finished => audience.post(|audience| board::message(audience, Occasion::Requested)),
    }])
}
