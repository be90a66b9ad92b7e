//! `/plan`. The lines are played in `turn.rs`.

use std::collections::VecDeque;

use saisho_rules::{Game, MoveError, Side, record};

use super::lookup::prefer;
use super::plan::{self, LONGEST_PLANNED_LINE, Plan, PlanFault};
use super::view::audience::Audience;
use super::view::plans;
use super::{Context, Result};
use crate::chat::Post;
use crate::command::{self, Command, DraftEdit, unalias};
use crate::domain::{HostedGame, Line};
use crate::games::{self, Mode};
use crate::text::{Text, fold, say};

/// The caller's plan in one game.
struct Planning {
    hosted: HostedGame,
    side: Side,
    plan: Plan,
}

async fn open(ctx: &mut Context<'_>, command: &Command) -> Result<Planning> {
    let me = ctx.me.id;
    // A plan can be shown in a direct chat, but new moves that were typed in front of the opponent are no secret.
    if ctx.request.is_reply_public() && !matches!(command, Command::Plan(command::Plan { moves: None, .. })) {
        return Err(say!(ctx.locale, "plan-in-public").into());
    }
    let waiting_for_others = |games: &mut Vec<HostedGame>| {
        prefer(games, |hosted| !hosted.waits_for(me));
        Ok(())
    };
    let (hosted, side) = ctx.my_running_game_among(command, waiting_for_others).await?;
    ctx.ensure_current(&hosted)?;
    // Which moves are legal later on would give the hidden faces away.
    if hosted.game.is_fogged() {
        return Err(say!(ctx.locale, "plan-in-fog", id = hosted.id).into());
    }
    let plan = plan::load(&mut ctx.tx, hosted.id).await?[side.index()].clone().advanced_to(&hosted.game);
    Ok(Planning { hosted, side, plan })
}

async fn save_and_show(
    ctx: &mut Context<'_>,
    Planning { hosted, side, plan }: Planning,
    remark: Text,
    path: &str,
) -> Result<Vec<Post>> {
    plan::save(&mut ctx.tx, hosted.id, side, &plan).await?;
    let audience = Audience::private(ctx.locale, &hosted, &ctx.here, &ctx.me);
    let path = ctx.capabilities().buttons.then_some(path);
    Ok(ctx.answer(plans::message(&audience, &plan, side, remark, path).marked_for(&hosted).into_secret()))
}

/// Takes the next move off the front of `words`. One may have several, as `roll left` and `同 銀 成` have.
fn next_move(game: &Game, words: &mut VecDeque<&str>) -> String {
    let is_readable = |text: &str| game.read_move(text) != Err(MoveError::Unreadable);
    let mut written = unalias(words.pop_front().unwrap_or_default()).to_owned();
    while let Some(next) = words.front() {
        let joined = format!("{written} {next}");
        let are_two_moves = is_readable(&written) && is_readable(next);
        if are_two_moves || !is_readable(&joined) {
            break;
        }
        written = joined;
        words.pop_front();
    }
    written
}

/// Splits a line into moves as a record's reader does, and checks each in turn.
fn read_line(ctx: &Context<'_>, from: &Game, typed: &str) -> Result<Line> {
    let typed = fold(typed).replace([',', '、', '→', ';'], " ");
    let mut words: VecDeque<&str> = record::split_moves(&typed).into_iter().flat_map(str::split_whitespace).collect();
    let mut game = from.clone();
    let mut line = Line::new();
    while !words.is_empty() {
        if line.len() == LONGEST_PLANNED_LINE {
            return Err(plans::refusal(ctx.locale, from, &Plan::default(), &PlanFault::TooLong).into());
        }
        let written = next_move(&game, &mut words);
        let played = game.read_move(&written).and_then(|chosen| game.play(chosen).map(|()| chosen));
        let chosen = played.map_err(|error| {
            let why = match error {
                MoveError::GameOver => say!(ctx.locale, "plan-past-the-end"),
                _ => games::narrator(ctx.locale, &game).explain(&written, &error),
            };
            say!(
                ctx.locale,
                "plan-bad-move",
                number = line.len() + 1,
                side = games::side_name(ctx.locale, game.turn()),
                why = why
            )
        })?;
        line.push(chosen.to_string());
    }
    Ok(line)
}

fn add(ctx: &Context<'_>, Planning { hosted, side, plan }: &mut Planning, line: Line) -> Result<Text> {
    plan.add(line, &hosted.game, *side).map_err(|fault| plans::refusal(ctx.locale, &hosted.game, plan, &fault))?;
    Ok(say!(ctx.locale, "plan-saved"))
}

pub async fn plan(ctx: &mut Context<'_>, command: &Command, asked: &command::Plan) -> Result<Vec<Post>> {
    let mut planning = open(ctx, command).await?;
    let mut remark = Text::default();
    planning.plan.draft.clear();
    if asked.clear == Some(true) {
        planning.plan.lines.clear();
        remark = say!(ctx.locale, "plan-cleared");
    }
    if let Some(moves) = &asked.moves {
        let line = read_line(ctx, &planning.hosted.game, &moves.0)?;
        remark = add(ctx, &mut planning, line)?;
    }
    save_and_show(ctx, planning, remark, "").await
}

/// The forced moves that the bot would play after a `draft`. They belong to the line, though nobody taps them.
fn forced_after(hosted: &HostedGame, draft: &[String]) -> Line {
    let mut game = hosted.game.clone();
    if draft.is_empty() || draft.iter().any(|written| game.enter(written).is_err()) {
        return Line::new();
    }
    let drafted = game.moves().len();
    Mode::of(hosted).play_forced_moves(&mut game);
    game.moves()[drafted..].iter().map(ToString::to_string).collect()
}

pub async fn step(ctx: &mut Context<'_>, command: &Command, tap: &command::PlanStep) -> Result<Vec<Post>> {
    let mut planning = open(ctx, command).await?;
    let mut remark = Text::default();
    let draft = &mut planning.plan.draft;
    if tap.at != Some(draft.len() + 1) {
        return save_and_show(ctx, planning, remark, "").await;
    }
    match (tap.edit, &tap.play) {
        (Some(DraftEdit::Undo), _) => {
            draft.pop();
            while !draft.is_empty() && !forced_after(&planning.hosted, &draft[..draft.len() - 1]).is_empty() {
                draft.pop();
            }
        }
        (Some(DraftEdit::Save), _) => {
            let line = std::mem::take(draft);
            remark = add(ctx, &mut planning, line)?;
        }
        (None, Some(play)) => {
            let forced = forced_after(&planning.hosted, draft);
            *draft =
                read_line(ctx, &planning.hosted.game, &format!("{} {} {play}", draft.join(" "), forced.join(" ")))?;
        }
        (None, None) => {}
    }
    save_and_show(ctx, planning, remark, tap.path.as_deref().unwrap_or_default()).await
}
