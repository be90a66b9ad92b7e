//! The computer's best line on a study board, and when it is withheld.

use std::time::Duration;

use saisho_rules::Game;

use super::model::Study;
use super::view::BestLine;
use crate::domain::{HostedGame, Record};
use crate::games::Forecast;
use crate::play::fair_help::{ensure_no_help, would_help_in};
use crate::play::{Context, Effort, Result};
use crate::text::say;

const THINKING_TIME: Duration = Duration::from_secs(1);
/// Advice on a position within this many moves of a running game's would still help in that game.
const REACH: usize = 8;
const MOST_GAMES_COMPARED: u32 = 50;

/// Refuses if `game`, whose last `advised` moves are the computer's, would help in a game with stakes, or in any game
/// of the caller's. With `is_read_by_all`, also if it would help in any game played here.
pub async fn ensure_no_unfair_help(
    ctx: &mut Context<'_>,
    study: &Study,
    game: &Game,
    advised: usize,
    is_read_by_all: bool,
) -> Result<()> {
    let is_helped = |hosted: &&HostedGame| {
        hosted.is_running() && study.game == Some(hosted.id) || would_help_in(hosted, game, REACH + advised)
    };
    if let Some(own) = ctx.tx.live_games_of(ctx.me.id, None).await?.iter().find(is_helped) {
        return Err(match ctx.viewer().may_see_game(own) {
            true => say!(ctx.locale, "study-own-game", id = own.id).into(),
            false => say!(ctx.locale, "help-withheld").into(),
        });
    }
    let source = if let Some(id) = study.game { ctx.tx.hosted_game(id).await? } else { None };
    ensure_no_help(ctx, game, REACH + advised, source.as_ref()).await?;
    if !is_read_by_all {
        return Ok(());
    }
    let mut others = ctx.tx.live_games_in(ctx.here.id, MOST_GAMES_COMPARED).await?;
    others.extend(source);
    others.iter().find(is_helped).map_or(Ok(()), |other| Err(say!(ctx.locale, "study-overheard", id = other.id).into()))
}

/// Finds the best line from the shown position, and adds it to the board so that it can be stepped through.
pub async fn best_line(ctx: &mut Context<'_>, study: &mut Study) -> Result<BestLine> {
    let mut game = study.tree.game_at(study.node)?;
    if game.outcome().is_some() {
        return Err(say!(ctx.locale, "study-over").into());
    }
    ensure_no_unfair_help(ctx, study, &game, 0, ctx.request.is_reply_public()).await?;
    let adviser = ctx.service.adviser.clone();
    let asked = game.clone();
    let search = move || adviser.best_line(&asked, THINKING_TIME);
    let found = ctx.engine.best_line.ask(Record::of(&game), Effort::Search, search)?;
    let Forecast { moves, prospect, passes_over_drops, has_longer_variation } = found
        .filter(|found| !found.moves.is_empty() || found.passes_over_drops)
        .ok_or_else(|| say!(ctx.locale, "study-no-mate"))?;
    if moves.is_empty() {
        return Err(say!(ctx.locale, "study-only-futile-drops").into());
    }
    let advised = moves.iter().take_while(|&&played| game.play(played).is_ok()).count();
    ensure_no_unfair_help(ctx, study, &game, advised, ctx.request.is_reply_public()).await?;

    let known = study.tree.line_through(study.node);
    let mut node = study.node;
    // If the board is full the line is not added, but it is still shown.
    let nodes = Vec::from_iter(moves.iter().map_while(|played| {
        node = study.tree.try_move(node, played.to_string())?;
        Some(node)
    }));
    let parts_at =
        nodes.into_iter().enumerate().find(|(_, node)| !known.contains(node)).filter(|&(shared, _)| shared > 0);
    study.save_tree(&mut ctx.tx).await?;
    Ok(BestLine { moves, outlook: prospect.into(), passes_over_drops, has_longer_variation, parts_at })
}
