//! Making a move, at once or by steps.

use saisho_rules::{Game, MoveError};
use sqlx::query;

use super::lookup::prefer;
use super::turn::{self, ComputerMove};
use super::view::board::{self, Occasion};
use super::view::buttons;
use super::view::controls::{self, Target};
use super::view::picture::Scene;
use super::{Context, Result, bare_moves, blind_moves};
use crate::chat::{Message, Placement, Post, TextBox};
use crate::command::{Command, MoveInput, TypeMove};
use crate::domain::{ATTENTION_SPAN, Alarms, GameId, HostedGame};
use crate::games;
use crate::text::say;

/// The running game that the command is about. It must be the caller's turn there. Games that pass `fits` are
/// preferred.
pub async fn game_to_move_in(
    ctx: &mut Context<'_>,
    command: &Command,
    fits: impl Fn(&Game) -> bool,
) -> Result<HostedGame> {
    let locale = ctx.locale;
    let me = ctx.me.id;
    let (hosted, side) = ctx
        .my_running_game_among(command, |games| {
            prefer(games, |hosted| fits(&hosted.game));
            if games.len() > 1 && !games.iter().any(|hosted| hosted.waits_for(me)) {
                return Err(say!(locale, "not-your-turn-anywhere").into());
            }
            prefer(games, |hosted| hosted.waits_for(me));
            Ok(())
        })
        .await?;
    ctx.ensure_current(&hosted)?;
    if side != hosted.game.turn() {
        return Err(say!(locale, "not-your-turn", id = hosted.id, opponent = ctx.opponent_in(&hosted)).into());
    }
    ctx.ensure_in_time(&hosted).await?;
    Ok(hosted)
}

pub async fn make(ctx: &mut Context<'_>, command: &Command, input: &MoveInput) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let command = &bare_moves::with_game(ctx, command, input).await?;
    let mut hosted =
        game_to_move_in(ctx, command, |game| input.play(&mut game.clone()) != Err(MoveError::Unreadable)).await?;
    blind_moves::ensure_board_seen(ctx, &hosted).await?;
    let mover = hosted.game.turn();
    let is_first_move = hosted.has_no_moves();
    ctx.charge_clock(&mut hosted).await?;
    match (input.play(&mut hosted.game), command) {
        (Ok(()), _) => {}
        (Err(MoveError::Unreadable), Command::Declare(_)) => {
            return Err(say!(locale, "nothing-to-declare", game = games::name(locale, hosted.game.kind())).into());
        }
        (Err(error), _) => {
            let typed = input.to_string();
            return Err(controls::refused_move(locale, Target::game(&hosted), &hosted.game, &typed, &error).into());
        }
    }
    let is_watched = ctx.now.since(hosted.changed_at) <= ATTENTION_SPAN && !is_first_move;
    let mut posts = turn::pass(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    blind_moves::note_kept_turn(ctx, &hosted).await?;
    // Whoever has just moved needs no direct message to tell them that it is their turn again.
    if hosted.waits_for(ctx.me.id) && hosted.alarms().nudge.is_some() {
        hosted.set_alarms(Alarms { nudge: None, ..hosted.alarms() });
        ctx.tx.save_progress(&hosted).await?;
    }
    if hosted.waits_for_computer() && ctx.capabilities().prefers_few_messages && hosted.is_played_in(ctx.here.id) {
        // The computer's board will tell both moves.
        ComputerMove::queue(&mut ctx.tx, &hosted, ctx.request.anchor.clone()).await?;
        return Ok(posts);
    }
    let occasion = Occasion::after_move(&hosted, mover);
    let mut boards = ctx.announce(&hosted, |audience| board::message(audience, occasion));
    if let ([board], true) = (&mut boards[..], is_watched && posts.is_empty()) {
        change_in_place(ctx, &mut hosted, &mut board.message).await?;
    }

    if let Some(reply) = boards.iter_mut().find(|board| board.place.id == ctx.here.id)
        && has_other_turn(ctx, hosted.id).await?
    {
        reply.message = std::mem::take(&mut reply.message).with_extra(buttons::next_game(locale));
    }
    posts.extend(boards);
    Ok(posts)
}

/// Whether another game waits for the caller's move: in this community, or in a direct message in any.
async fn has_other_turn(ctx: &mut Context<'_>, this: GameId) -> Result<bool> {
    let community = Some(ctx.here.community).filter(|_| !ctx.is_direct());
    let other = query! {
        "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id CROSS JOIN places ON places.id = place_id
         WHERE player_id = ? AND live = 1 AND mover = side AND game_id <> ? AND places.community_id = coalesce(?,
             places.community_id) LIMIT 1",
        ctx.me.id, this, community
    };
    Ok(other.fetch_optional(ctx.tx.conn()).await?.is_some())
}

/// While both players are at the board, a move by button edits it. An edit pings nobody, so the opponent gets
/// a ping later if they have not moved by then.
async fn change_in_place(ctx: &mut Context<'_>, hosted: &mut HostedGame, board: &mut Message) -> Result<()> {
    if hosted.is_running() && ctx.was_pressed() && ctx.capabilities().edits {
        let pressed = ctx.request.pressed.clone().filter(|pressed| pressed.is_board).map(|pressed| pressed.id);
        board.delivery.placement =
            Placement::replacing(pressed.or_else(|| hosted.seat(hosted.game.turn()).board.clone()));
    }
    if board.replaces().is_some() && board.text.pings() {
        let alarms = hosted.alarms();
        let nudge = ctx.now + ATTENTION_SPAN;
        // Skip the extra ping if a reminder is due first.
        hosted.set_alarms(Alarms { nudge: alarms.next().is_none_or(|next| nudge < next).then_some(nudge), ..alarms });
        ctx.tx.save_progress(hosted).await?;
    }
    Ok(())
}

/// `/pick`: asks the next question on the way to a move, such as where the chosen piece goes.
pub async fn pick(ctx: &mut Context<'_>, command: &Command, path: &str) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    // A cube game's board lists its few moves already.
    let has_steps = |game: &Game| game.kind().variant().is_some() && games::narrator(locale, game).step(path).is_some();
    let hosted = game_to_move_in(ctx, command, has_steps).await?;
    let scene = Scene::new(&hosted.game, hosted.game.turn(), Some(&ctx.me)).of(locale, &hosted);
    let step = controls::next_step(locale, Target::game(&hosted), scene, path);
    let mut step = step.ok_or_else(|| say!(locale, "no-such-step"))?;
    step.picture = step.picture.filter(|_| !ctx.capabilities().prefers_few_messages);
    Ok(ctx.answer(step))
}

/// Explains how to type a move. Where the network has text boxes, the adapter opens one instead.
pub async fn how_to_type(ctx: &mut Context<'_>, command: &Command, asked: &TypeMove) -> Result<Vec<Post>> {
    if asked.board.is_none() {
        game_to_move_in(ctx, command, |_| true).await?;
    }
    const LONGEST_MOVE: usize = 40;
    let example = say!(ctx.locale, "type-move-examples");
    let text_box = TextBox {
        title: say!(ctx.locale, "button-type-move"),
        label: say!(ctx.locale, "type-move-label"),
        example: example.clone(),
        longest: LONGEST_MOVE,
        has_many_lines: false,
    };
    Ok(ctx.answer(Message { text_box: Some(text_box), ..Message::private(example) }))
}
