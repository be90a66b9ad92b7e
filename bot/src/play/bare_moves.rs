//! Which game a typed move is for, where there are no buttons and several games wait for its player.

use std::time::Duration;

use saisho_rules::MoveError;

use super::lookup::prefer;
use super::{Context, Result};
use crate::command::{Command, MoveInput, Subject};
use crate::domain::{HostedGame, Timestamp};

/// A board that an opponent's move brought this recently may have come while the player was typing for another.
const TIME_TO_NOTICE: Duration = Duration::from_secs(2);

/// When the caller was last shown a game's moves, and whether they brought that about. `None` if they have yet to be.
async fn last_shown(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<Option<(Timestamp, bool)>> {
    let Some(prompt) = ctx.prompt_for(hosted.id).await? else { return Ok(None) };
    let first_shown =
        ctx.service.outbox.boards_shown.get(&(hosted.id, hosted.revision)).unwrap_or(Some(prompt.made_at));
    let is_their_doing = prompt.made_at > hosted.changed_at || hosted.is_against_computer();
    Ok(first_shown.map(|at| (at.max(prompt.made_at), is_their_doing)))
}

/// The command with its game filled in: the one in which the move is legal, or else the one whose board came last.
/// When in doubt it is left as it is, and the player is asked.
pub async fn with_game(ctx: &mut Context<'_>, command: &Command, input: &MoveInput) -> Result<Command> {
    if ctx.capabilities().buttons || command.game_id().is_some() {
        return Ok(command.clone());
    }
    let mut games = ctx.my_games_here().await?;
    games.retain(HostedGame::is_running);
    ctx.prefer_games_played_here(&mut games).await?;
    games.retain(|hosted| hosted.waits_for(ctx.me.id) && input.read(&hosted.game) != Err(MoveError::Unreadable));
    if games.len() < 2 {
        return Ok(command.clone());
    }
    prefer(&mut games, |hosted| matches!(input.read(&hosted.game), Ok(_) | Err(MoveError::Ambiguous(_))));
    let mut shown = Vec::new();
    for hosted in &games {
        shown.extend(last_shown(ctx, hosted).await?.map(|(at, is_their_doing)| (at, is_their_doing, hosted.id)));
    }
    let sent_at = ctx.request.sent_at.unwrap_or(ctx.now);
    let is_noticed =
        |&(at, is_their_doing, _): &_| sent_at >= at + if is_their_doing { Duration::ZERO } else { TIME_TO_NOTICE };
    let meant = match &games[..] {
        [only] => Some(only.id),
        _ => shown.into_iter().max_by_key(|(at, ..)| *at).filter(is_noticed).map(|(.., id)| id),
    };
    Ok(meant.map_or_else(|| command.clone(), |id| command.clone().about(Subject::Game(id))))
}
