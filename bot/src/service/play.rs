//! Making a move, and showing a board again.

use saisho_rules::{Game, Move, MoveError};

use super::board::{self, Occasion, Target};
use super::call::{Audience, Call, Result, announce};
use super::lookup::prefer;
use super::{challenge, finish};
use crate::chat::{Message, Role};
use crate::clock::Timestamp;
use crate::command::{Invocation, Name};
use crate::model::{Contest, Phase, Post};
use crate::record::RecordError;
use crate::store::{self, Tx};
use crate::text::games::{self, Choice, Step};
use crate::text::{Text, Words, either, say};
use crate::timing::ATTENTION_SPAN;

/// If both players have their only moves played, one command must still not fill the channel.
const MOST_UNASKED_BOARDS: usize = 10;

/// The move that a command names, as the rules read it.
pub fn typed_move(command: &Invocation) -> String {
    match command.spec.name {
        Name::Move => command.get("move").unwrap_or_default().to_owned(),
        // The command's own word is part of the move, so that `/drop` never does anything but drop.
        _ => [Some(command.spec.word), command.get("position"), command.get("direction")]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// The running game that the command means, which must be waiting for the caller.
pub async fn game_to_move_in(
    call: &mut Call<'_>,
    command: &Invocation,
    fits: impl Fn(&Game) -> bool,
) -> Result<Contest> {
    let (words, me) = (call.words, call.me.id);
    let (contest, side) = call
        .my_running_game(command, |games| {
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

pub async fn make_move(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let typed = typed_move(command);
    // Legality is not used to choose: a move meant for one game must not land in another.
    let mut contest =
        game_to_move_in(call, command, |game| game.clone().enter(&typed) != Err(MoveError::Unreadable)).await?;
    let mover = contest.game.turn();
    if let Err(error) = contest.game.enter(&typed) {
        return Err(refusal(call.words, command, &contest.game, &Target::game(&contest), &typed, &error).into());
    }
    let is_watched = call.now.since(contest.changed_at) <= ATTENTION_SPAN && contest.game.moves().len() > 1;
    let mut posts = pass_the_turn(&mut call.tx, &mut contest, call.now).await?;
    let occasion = Occasion::after_move(&contest, mover);
    let mut boards = call.announce(&contest, |audience| board::message(audience, occasion));
    if let ([board], true) = (&mut boards[..], is_watched && posts.is_empty()) {
        change_in_place(call, &mut contest, &mut board.message).await?;
    }
    posts.extend(boards);
    Ok(posts)
}

/// Stores a move, and any only moves that the players have asked to have played. Returns the boards on the way.
pub async fn pass_the_turn(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<Vec<Post>> {
    let mut posts = Vec::new();
    loop {
        contest.revision += 1;
        finish::save(tx, contest, now).await?;
        let Some(only) = move_to_play_unasked(contest).filter(|_| posts.len() < MOST_UNASKED_BOARDS) else {
            return Ok(posts);
        };
        posts.extend(announce(contest, |audience| board::message(audience, Occasion::Passing)));
        contest.game.play(only).map_err(|_| RecordError::Field("move", only.to_string()))?;
    }
}

/// The only legal move, if the player to move has asked for such moves to be played.
fn move_to_play_unasked(contest: &Contest) -> Option<Move> {
    contest.player(contest.game.turn()).filter(|player| player.preferences.wants_only_move_played())?;
    let [only] = contest.game.legal_moves().try_into().ok()?;
    Some(only)
}

/// While both players are at the board, a move by button changes it in place, and the ping waits to see if it is needed.
async fn change_in_place(call: &mut Call<'_>, contest: &mut Contest, board: &mut Message) -> Result<()> {
    if contest.phase == Phase::Running && call.was_pressed() && call.here.address.network.has_channels() {
        board.replaces = call.request.pressed_board.clone().or_else(|| contest.seat(contest.game.turn()).board.clone());
    }
    if board.replaces.is_some() && board.text.pings() {
        // A reminder that comes first is ping enough.
        let nudge = call.now + ATTENTION_SPAN;
        contest.alarms.nudge = contest.alarms.next().is_none_or(|next| nudge < next).then_some(nudge);
        call.tx.save_progress(contest).await?;
    }
    Ok(())
}

pub fn refusal(
    words: Words,
    command: &Invocation,
    game: &Game,
    target: &Target,
    typed: &str,
    error: &MoveError,
) -> Message {
    let narrator = games::narrator(words, game);
    let mut message = Message::private(narrator.explain(typed, error));
    match error {
        MoveError::Unreadable if command.spec.name == Name::Declare => {
            message.text = say!(words, "nothing-to-declare", game = games::name(words, game.kind()));
        }
        MoveError::Ambiguous(candidates) => {
            let choices: Vec<Choice> = candidates.iter().map(|&candidate| narrator.choice(candidate)).collect();
            let listed = choices.iter().map(|choice| Text::command(&choice.command));
            message.text = Text::sentences([message.text, either(words, listed)]);
            let step = Step { question: say!(words, "which-move"), as_menu: choices.len() > 4, choices };
            message.controls = board::controls(words, target, step);
        }
        _ => {}
    }
    message
}

/// One step on the way to a move, for the mover's eyes only.
pub async fn pick(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, path) = (call.words, command.get("path").unwrap_or_default());
    let contest = game_to_move_in(call, command, |game| games::narrator(words, game).step(path).is_some()).await?;
    Ok(call.answer(step_message(call, &contest.game, &Target::game(&contest), path)?))
}

pub fn step_message(call: &Call<'_>, game: &Game, target: &Target, path: &str) -> Result<Message> {
    let words = call.words;
    let step = games::narrator(words, game).step(path).ok_or_else(|| say!(words, "no-such-step"))?;
    let mut message = Message::private(step.question.clone()).with_picture(board::picture(
        words,
        game,
        game.turn(),
        Some(&call.me),
        path,
    ));
    message.controls = board::controls(words, target, step);
    Ok(message.with_buttons(
        (!path.is_empty()).then(|| target.action(Role::Other, say!(words, "button-another-piece"), "pick")),
    ))
}

/// The board from the caller's own seat and with their own pieces, in private.
pub async fn my_view(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    let (words, game) = (call.words, &contest.game);
    // In fog, another seat would show other faces.
    let seat = contest.side_of(call.me.id).filter(|_| !game.is_fogged()).unwrap_or(game.turn());
    let message = Message::private(say!(words, "my-view", id = contest.id, side = games::side_name(words, seat)))
        .with_picture(board::picture(words, game, seat, Some(&call.me), ""))
        .with_buttons([board::settings_button(words)]);
    Ok(call.answer(message))
}

async fn game_to_show(call: &mut Call<'_>, command: &Invocation) -> Result<Contest> {
    Ok(match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let mut found = call.my_contests_here().await?;
            if found.is_empty() {
                found = call.tx.live_contests_in(call.here.id, 10).await?;
            }
            if found.is_empty() {
                found = call.tx.last_finished_in(call.here.id).await?;
            }
            prefer(&mut found, |contest| contest.phase == Phase::Running);
            call.the_only(command, found, say!(call.words, "no-game-here"))?
        }
    })
}

pub async fn show_board(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = game_to_show(call, command).await?;
    let audience = Audience::new(&contest, &call.here);
    Ok(vec![match contest.phase {
        Phase::Cancelled => return Err(say!(call.words, "game-cancelled", id = contest.id).into()),
        Phase::Challenge => audience.post(|audience| challenge::invitation(audience, false)),
        Phase::Running | Phase::Finished => audience.post(|audience| board::message(audience, Occasion::Requested)),
    }])
}
