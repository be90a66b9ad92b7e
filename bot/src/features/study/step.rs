//! The commands on a study board: moving about, trying moves, and posting or playing from the position.

use saisho_engine::Level;
use saisho_rules::{Game, MoveError};

use super::advice;
use super::model::{MOST_TRIED_MOVES, Study};
use super::view::{self, Shown};
use crate::chat::{MessageKind, Post};
use crate::command::{self, GameOptions, StudyWord, unalias};
use crate::domain::{DEFAULT_LEVEL, Deal};
use crate::games::{self, Descriptor, Mode};
use crate::play::terms::Terms;
use crate::play::{Context, Failure, Result, challenge};
use crate::text::{fold, say};

/// Jumps to a move of the line by its number, or else plays the typed move and any forced moves after it.
async fn go_or_try(ctx: &mut Context<'_>, study: &mut Study, game: &Game, typed: &str, mode: Mode) -> Result<()> {
    let line = study.tree.line_through(study.node);
    let typed = fold(typed);
    let number = typed.parse::<usize>().ok();
    let before = games::moves_before_start(game);
    if let Some(&node) = number.and_then(|number| line.get(number.saturating_sub(before))) {
        study.node = node;
        return Ok(());
    }
    let mut after = game.clone();
    match game.read_move(unalias(&typed)).and_then(|chosen| after.play(chosen)) {
        Ok(()) => mode.play_forced_moves(&mut after),
        Err(_) if number.is_some() => {
            return Err(say!(ctx.locale, "study-no-such-move", last = before + line.len() - 1).into());
        }
        Err(MoveError::GameOver) => return Err(say!(ctx.locale, "study-over").into()),
        Err(error) => return Err(view::refused_move(ctx.locale, study, game, &typed, &error).into()),
    }
    for played in &after.moves()[game.moves().len()..] {
        let reached = study.tree.try_move(study.node, played.to_string());
        study.node = reached.ok_or_else(|| say!(ctx.locale, "study-full", most = MOST_TRIED_MOVES))?;
    }
    Ok(study.save_tree(&mut ctx.tx).await?)
}

pub async fn take(ctx: &mut Context<'_>, step: &command::StudyStep) -> Result<Vec<Post>> {
    let study = Study::find(&mut ctx.tx, ctx.me.id, ctx.here.id, step.board).await?;
    let study = study.ok_or_else(|| say!(ctx.locale, "study-closed", named = step.board.is_some()))?;
    // Tag every answer with the board, so that a move sent in reply to it never lands in a real game.
    let board = MessageKind::Study(study.id);
    let mut answer = apply(ctx, study, step).await;
    match &mut answer {
        Ok(posts) => posts.iter_mut().filter(|post| post.about.is_none()).for_each(|post| post.message.kind = board),
        Err(Failure::Refused(refusal)) => refusal.kind = board,
        Err(_) => {}
    }
    answer
}

async fn apply(ctx: &mut Context<'_>, mut study: Study, step: &command::StudyStep) -> Result<Vec<Post>> {
    if let Some(node) = step.at.and_then(|at| at.checked_sub(1)).filter(|&node| study.tree.node(node).is_some()) {
        study.node = node;
    }
    let line = study.tree.line_through(study.node);
    let played = study.tree.path_to(study.node).len() - 1;
    let hosted = if let Some(id) = study.game { ctx.tx.hosted_game(id).await? } else { None };
    if let Some(hosted) = &hosted {
        let is_shared = matches!(step.word(), Some(StudyWord::Post | StudyWord::Challenge | StudyWord::Computer));
        if !ctx.viewer().may_see_game(hosted) {
            return Err(say!(ctx.locale, "no-such-game", id = hosted.id).into());
        } else if is_shared && !ctx.is_visible_to_all(hosted) {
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
        (Some(StudyWord::Post), _) => {
            let shown = Shown::new(ctx, ctx.public_locale(), &study, hosted.as_ref())?;
            return Ok(ctx.answer(view::posted(&shown)));
        }
        (Some(StudyWord::Play), _) => {
            playable(ctx, &study)?;
            let shown = Shown::new(ctx, ctx.locale, &study, hosted.as_ref())?;
            return Ok(ctx.answer(view::against_whom(&shown, !ctx.is_direct())));
        }
        (Some(StudyWord::Challenge), _) => return play_from_here(ctx, &study, false).await,
        (Some(StudyWord::Computer), _) => return play_from_here(ctx, &study, true).await,
        (None, Some(typed)) => {
            let game = study.tree.game_at(study.node)?;
            go_or_try(ctx, &mut study, &game, &typed.0, hosted.as_ref().map_or(Mode::Classic, Mode::of)).await?;
        }
        (None, None) => {}
    }
    study.save_position(&mut ctx.tx, ctx.now).await?;
    let shown = Shown::new(ctx, ctx.locale, &study, hosted.as_ref())?;
    Ok(ctx.answer(match (best, &step.path) {
        (None, Some(path)) => view::picking(&shown, path).ok_or_else(|| say!(ctx.locale, "no-such-step"))?,
        (best, _) => view::board(&shown, best.as_ref(), step.step.is_none()),
    }))
}

/// The shown position, if a game can start from it.
fn playable(ctx: &Context<'_>, study: &Study) -> Result<Game> {
    match study.tree.game_at(study.node)? {
        game if game.outcome().is_some() => Err(say!(ctx.locale, "study-over").into()),
        game if game.setup().problem => Err(say!(ctx.locale, "study-one-king").into()),
        game => Ok(game),
    }
}

async fn play_from_here(ctx: &mut Context<'_>, study: &Study, is_against_computer: bool) -> Result<Vec<Post>> {
    let game = playable(ctx, study)?;
    if is_against_computer {
        advice::ensure_no_unfair_help(ctx, study, &game, 0, !ctx.is_direct()).await?;
    }
    let asked = command::Challenge {
        game: Some(game.kind()),
        level: Level::new(DEFAULT_LEVEL).filter(|_| is_against_computer),
        options: GameOptions { rated: Some(false), ..Default::default() },
        ..Default::default()
    };
    let mut setup = game.setup().clone();
    let mut opening = game.moves().to_vec();
    if Descriptor::of(game.kind()).options.sfen && !opening.is_empty() {
        setup.sfen = Some(game.position());
        opening.clear();
    }
    let side = Some(view::seat(study, &game));
    let terms = Terms { setup, opening, deal: Deal::Chosen, side, ..Terms::asked_by(ctx, &asked)? };
    challenge::offer(ctx, &asked, terms).await
}
