//! Moving about on a study board.

use saisho_rules::{Game, MoveError};

use super::model::{MOST_TRIED_MOVES, Study};
use super::view::{self, Shown};
use super::{advice, share};
use crate::chat::{MessageKind, Post};
use crate::command::{self, StudyWord, unalias};
use crate::games::{self, Mode};
use crate::play::{Context, Failure, Result};
use crate::text::{fold, say};

/// Goes to a move of the line by its number, or else plays a move. In a race, that is all the moves of its card.
async fn go_or_try(ctx: &mut Context<'_>, study: &mut Study, game: &Game, typed: &str, mode: Mode) -> Result<()> {
    let (locale, line, typed) = (ctx.locale, study.tree.line_through(study.node), fold(typed));
    let (number, before) = (typed.parse::<usize>().ok(), games::moves_before_start(game));
    if let Some(&node) = number.and_then(|number| line.get(number.saturating_sub(before))) {
        study.node = node;
        return Ok(());
    }
    let mut after = game.clone();
    match game.read_move(unalias(&typed)).and_then(|chosen| after.play(chosen)) {
        Ok(()) => mode.play_forced_moves(&mut after),
        Err(_) if number.is_some() => {
            return Err(say!(locale, "study-no-such-move", last = before + line.len() - 1).into());
        }
        Err(MoveError::GameOver) => return Err(say!(locale, "study-over").into()),
        Err(error) => return Err(view::refused_move(locale, study, game, &typed, &error).into()),
    }
    for played in &after.moves()[game.moves().len()..] {
        let reached = study.tree.try_move(study.node, played.to_string());
        study.node = reached.ok_or_else(|| say!(locale, "study-full", most = MOST_TRIED_MOVES))?;
    }
    Ok(study.save_tree(&mut ctx.tx).await?)
}

pub async fn take(ctx: &mut Context<'_>, step: &command::StudyStep) -> Result<Vec<Post>> {
    let study = Study::find(&mut ctx.tx, ctx.me.id, ctx.here.id, step.board).await?;
    let study = study.ok_or_else(|| say!(ctx.locale, "study-closed", named = step.board.is_some()))?;
    // Whatever is said about a board is marked as its own, so that a move in reply stays out of any real game.
    let (board, mut answer) = (MessageKind::Study(study.id), take_on(ctx, study, step).await);
    match &mut answer {
        Ok(posts) => posts.iter_mut().filter(|post| post.about.is_none()).for_each(|post| post.message.kind = board),
        Err(Failure::Refused(refusal)) => refusal.kind = board,
        Err(_) => {}
    }
    answer
}

async fn take_on(ctx: &mut Context<'_>, mut study: Study, step: &command::StudyStep) -> Result<Vec<Post>> {
    if let Some(node) = step.at.and_then(|at| at.checked_sub(1)).filter(|&node| study.tree.node(node).is_some()) {
        study.node = node;
    }
    let (line, played) = (study.tree.line_through(study.node), study.tree.path_to(study.node).len() - 1);
    let hosted = if let Some(id) = study.game { ctx.tx.hosted_game(id).await? } else { None };
    if let Some(hosted) = &hosted {
        let is_shared = matches!(step.word(), Some(StudyWord::Post | StudyWord::Challenge | StudyWord::Computer));
        if !ctx.viewer().may_see_game(hosted) {
            return Err(say!(ctx.locale, "no-such-game", id = hosted.id).into());
        } else if is_shared && !ctx.may_tell_all_of(hosted) {
            return Err(say!(ctx.locale, "study-stays-private", id = hosted.id).into());
        }
    }
    let mut best = None;
    match (step.word(), &step.step) {
        (Some(StudyWord::Next), _) => study.node = line.get(played + 1).copied().unwrap_or(study.node),
        (Some(StudyWord::Back), _) => study.node = line[played.saturating_sub(1)],
        (Some(StudyWord::Start), _) => study.node = 0,
        (Some(StudyWord::End), _) => study.node = line.last().copied().unwrap_or(0),
        (Some(StudyWord::Return), _) => study.node = study.tree.branching_point(study.node),
        (Some(StudyWord::Flip), _) => study.seat = study.seat.opponent(),
        (Some(StudyWord::Best), _) => best = Some(advice::best_line(ctx, &mut study).await?),
        (Some(StudyWord::Post), _) => return share::post(ctx, &study, hosted.as_ref()),
        (Some(StudyWord::Play), _) => return share::ask_for_opponent(ctx, &study, hosted.as_ref()),
        (Some(StudyWord::Challenge), _) => return share::challenge(ctx, &study, false).await,
        (Some(StudyWord::Computer), _) => return share::challenge(ctx, &study, true).await,
        (None, Some(typed)) => {
            let game = study.tree.game_at(study.node)?;
            go_or_try(ctx, &mut study, &game, &typed.0, hosted.as_ref().map_or(Mode::Classic, Mode::of)).await?;
        }
        (None, None) => {}
    }
    study.save_position(&mut ctx.tx, ctx.now).await?;
    let shown = Shown::new(ctx.locale, &study, hosted.as_ref(), &ctx.me, ctx.capabilities())?;
    Ok(ctx.answer(match (best, &step.path, &step.step) {
        (Some(best), ..) => view::with_best_line(&shown, &best),
        (None, Some(path), _) => view::picking(&shown, path).ok_or_else(|| say!(ctx.locale, "no-such-step"))?,
        (None, None, None) => view::opened(&shown),
        (None, None, Some(_)) => view::board(&shown),
    }))
}
