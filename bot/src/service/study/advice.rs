//! The computer's best line on a study board, and when it is withheld.

use std::time::Duration;

use saisho_rules::Game;

use crate::domain::{Contest, Study};
use crate::service::call::{Call, Result};
use crate::service::engine_threads::Effort;
use crate::service::play::fair_help::{expect_no_help, would_help_in};
use crate::text::say;
use crate::view::study::BestLine;

const THINKING_TIME: Duration = Duration::from_secs(1);
/// A position this few moves past that of a running game still tells what to play there.
const REACH: usize = 8;
const MOST_GAMES_COMPARED: u32 = 50;

/// Refuses if `game`, whose last `advised` moves are the computer's, would help in a game with stakes, or in any game
/// of the caller's or of a player who reads along.
pub async fn expect_no_unfair_help(
    call: &mut Call<'_>,
    study: &Study,
    (game, advised): (&Game, usize),
    is_read_by_all: bool,
) -> Result<()> {
    let is_helped = |contest: &&Contest| {
        contest.is_running() && study.game == Some(contest.id) || would_help_in(contest, game, REACH + advised)
    };
    if let Some(own) = call.tx.live_contests_anywhere_of(call.me.id).await?.iter().find(is_helped) {
        return Err(match call.viewer().may_see_game(own) {
            true => say!(call.words, "study-own-game", id = own.id).into(),
            false => say!(call.words, "help-withheld").into(),
        });
    }
    let source = if let Some(id) = study.game { call.tx.contest(id).await? } else { None };
    expect_no_help(call, game, REACH + advised, source.as_ref()).await?;
    if !is_read_by_all {
        return Ok(());
    }
    let mut others = call.tx.live_contests_in(call.here.id, MOST_GAMES_COMPARED).await?;
    others.extend(source);
    others.iter().find(is_helped).map_or(Ok(()), |other| Err(say!(call.words, "study-overheard", id = other.id).into()))
}

/// The line is also added to the board, to be stepped through.
pub async fn best_line(call: &mut Call<'_>, study: &mut Study) -> Result<BestLine> {
    let (mut game, is_overheard) = (study.tree.game_at(study.node)?, call.request.is_overheard());
    if game.outcome().is_some() {
        return Err(say!(call.words, "study-over").into());
    }
    expect_no_unfair_help(call, study, (&game, 0), is_overheard).await?;
    let (adviser, asked, key) =
        (call.service.adviser.clone(), game.clone(), format!("line {} {}", study.id.0, study.node));
    let found = call.ask_engine(key, Effort::Search, move || adviser.best_line(&asked, THINKING_TIME))?;
    let (moves, prospect) =
        found.filter(|(line, _)| !line.is_empty()).ok_or_else(|| say!(call.words, "study-no-mate"))?;
    let advised = moves.iter().take_while(|&&played| game.play(played).is_ok()).count();
    expect_no_unfair_help(call, study, (&game, advised), is_overheard).await?;

    let (known, mut node) = (study.tree.line_through(study.node), study.node);
    // On a board that is full, the line is still told.
    let nodes = Vec::from_iter(moves.iter().map_while(|played| {
        node = study.tree.try_move(node, played.to_string())?;
        Some(node)
    }));
    let parts_at =
        nodes.into_iter().enumerate().find(|(_, node)| !known.contains(node)).filter(|&(shared, _)| shared > 0);
    call.tx.save_tree(study).await?;
    Ok(BestLine { moves, outlook: prospect.into(), parts_at })
}
