//! Moving about on a study board.

use saisho_rules::{Game, MoveError, race};

use super::{advice, share};
use crate::chat::Post;
use crate::command::{self, StudyWord, unalias};
use crate::domain::{Contest, MOST_TRIED_MOVES, Study};
use crate::games;
use crate::service::call::{Call, Failure, Result};
use crate::text::{fold, say};
use crate::view::study::{self, Shown};

/// Goes to a move of the line by its number, or else plays a move. In a race, that is all the moves of its card.
async fn go_or_try(call: &mut Call<'_>, study: &mut Study, game: &Game, typed: &str, is_race: bool) -> Result<()> {
    let (words, line, typed) = (call.words, study.tree.line_through(study.node), fold(typed));
    let (number, before) = (typed.parse::<usize>().ok(), games::moves_before_start(game));
    if let Some(&node) = number.and_then(|number| line.get(number.saturating_sub(before))) {
        study.node = node;
        return Ok(());
    }
    let mut after = game.clone();
    match game.read_move(unalias(&typed)).and_then(|chosen| after.play(chosen)) {
        Ok(()) if is_race => race::play_forced_moves(&mut after),
        Ok(()) => {}
        Err(_) if number.is_some() => {
            return Err(say!(words, "study-no-such-move", last = before + line.len() - 1).into());
        }
        Err(MoveError::GameOver) => return Err(say!(words, "study-over").into()),
        Err(error) => return Err(study::refused_move(words, study, game, &typed, &error).into()),
    }
    for played in &after.moves()[game.moves().len()..] {
        let reached = study.tree.try_move(study.node, played.to_string());
        study.node = reached.ok_or_else(|| say!(words, "study-full", most = MOST_TRIED_MOVES))?;
    }
    Ok(call.tx.save_tree(study).await?)
}

pub async fn take(call: &mut Call<'_>, step: &command::StudyStep) -> Result<Vec<Post>> {
    let study = call.tx.study(call.me.id, call.here.id, step.board).await?;
    let study = study.ok_or_else(|| say!(call.words, "study-closed", named = step.board.is_some()))?;
    // Whatever is said about a board is marked as its own, so that a move in reply stays out of any real game.
    let (board, mut answer) = (Some(study.id), take_on(call, study, step).await);
    match &mut answer {
        Ok(posts) => posts.iter_mut().filter(|post| post.about.is_none()).for_each(|post| post.message.study = board),
        Err(Failure::Refused(refusal)) => refusal.study = board,
        Err(_) => {}
    }
    answer
}

async fn take_on(call: &mut Call<'_>, mut study: Study, step: &command::StudyStep) -> Result<Vec<Post>> {
    if let Some(node) = step.at.and_then(|at| at.checked_sub(1)).filter(|&node| study.tree.node(node).is_some()) {
        study.node = node;
    }
    let (line, played) = (study.tree.line_through(study.node), study.tree.path_to(study.node).len() - 1);
    let contest = if let Some(id) = study.game { call.tx.contest(id).await? } else { None };
    if let Some(contest) = &contest {
        let is_shared = matches!(step.word(), Some(StudyWord::Post | StudyWord::Challenge | StudyWord::Computer));
        if !call.viewer().may_see_game(contest) {
            return Err(say!(call.words, "no-such-game", id = contest.id).into());
        } else if is_shared && !call.may_tell_all_of(contest) {
            return Err(say!(call.words, "study-stays-private", id = contest.id).into());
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
        (Some(StudyWord::Best), _) => best = Some(advice::best_line(call, &mut study).await?),
        (Some(StudyWord::Post), _) => return share::post(call, &study, contest.as_ref()),
        (Some(StudyWord::Play), _) => return share::ask_for_opponent(call, &study, contest.as_ref()),
        (Some(StudyWord::Challenge), _) => return share::challenge(call, &study, false).await,
        (Some(StudyWord::Computer), _) => return share::challenge(call, &study, true).await,
        (None, Some(typed)) => {
            let game = study.tree.game_at(study.node)?;
            go_or_try(call, &mut study, &game, &typed.0, contest.as_ref().is_some_and(Contest::is_race)).await?;
        }
        (None, None) => {}
    }
    call.tx.save_place_in(&study, call.now).await?;
    let shown = Shown::new(call.words, &study, contest.as_ref(), &call.me, call.request.capabilities)?;
    Ok(call.answer(match (best, &step.path, &step.step) {
        (Some(best), ..) => study::with_best_line(&shown, &best),
        (None, Some(path), _) => study::picking(&shown, path).ok_or_else(|| say!(call.words, "no-such-step"))?,
        (None, None, None) => study::opened(&shown),
        (None, None, Some(_)) => study::board(&shown),
    }))
}
