//! The computer's best line on a study board, and when it is withheld.

use std::time::Duration;

use saisho_rules::{Game, Move};

use crate::domain::{Contest, Outlook, Study, record};
use crate::games::is_same_position;
use crate::service::call::{Call, Result};
use crate::service::engine_threads::Effort;
use crate::text::say;

const THINKING_TIME: Duration = Duration::from_secs(1);
/// A position this few moves past that of a running game still tells what to play there.
const REACH: usize = 8;

/// Whether a running game stands where `game` does, or stood a moment ago, even if the study came from an export.
fn is_near(contest: &Contest, game: &Game) -> bool {
    // Whether a guess at a cube in fog is right must not show. And every game begins alike.
    if contest.game.kind() != game.kind() || contest.game.is_fogged() || !contest.has_begun() {
        return false;
    }
    let latest: Vec<Game> = (0..2).filter_map(|back| record::rewound(&contest.game, back)).collect();
    let mut studied = (0..=REACH).filter_map(|back| record::rewound(game, back));
    studied.any(|studied| latest.iter().any(|played| is_same_position(played, &studied)))
}

/// Refuses if the computer's moves from `game` would help the caller, or a player who reads along.
pub async fn expect_no_unfair_help(
    call: &mut Call<'_>,
    study: &Study,
    game: &Game,
    is_read_by_all: bool,
) -> Result<()> {
    let mine = call.tx.live_contests_anywhere_of(call.me.id).await?;
    let is_studied =
        |contest: &&Contest| contest.is_running() && (study.game == Some(contest.id) || is_near(contest, game));
    if let Some(own) = mine.iter().find(is_studied) {
        return Err(say!(call.words, "study-own-game", id = own.id).into());
    }
    match study.game {
        Some(id) if is_read_by_all && call.tx.contest(id).await?.is_some_and(|contest| contest.is_running()) => {
            Err(say!(call.words, "study-overheard", id = id).into())
        }
        _ => Ok(()),
    }
}

/// The line is also added to the board, to be stepped through.
pub async fn best_line(call: &mut Call<'_>, study: &mut Study) -> Result<(Vec<Move>, Outlook)> {
    let game = study.tree.game_at(study.node)?;
    expect_no_unfair_help(call, study, &game, call.request.is_overheard()).await?;
    let (adviser, key) = (call.service.adviser.clone(), format!("line {} {}", study.id.0, study.node));
    let found = call.ask_engine(key, Effort::Search, move || adviser.best_line(&game, THINKING_TIME))?;
    let (line, prospect) = found.filter(|(line, _)| !line.is_empty()).ok_or_else(|| say!(call.words, "study-over"))?;
    // On a board that is full, the line is still told.
    line.iter().try_fold(study.node, |node, played| study.tree.try_move(node, played.to_string()));
    call.tx.save_tree(study).await?;
    Ok((line, prospect.into()))
}
