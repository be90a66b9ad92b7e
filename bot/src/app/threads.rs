//! What is typed in a game's or a lesson's thread is for that one, where a thread is no place of its own.

use sqlx::{query, query_scalar};

use crate::chat::Request;
use crate::command::{Command, Subject};
use crate::db::{Result, Tx};
use crate::domain::{Place, Player};

/// The game or the caller's lesson in whose thread the request was made, and whether that is still going on.
pub async fn owner(tx: &mut Tx, request: &Request, me: &Player, here: &Place) -> Result<Option<(Subject, bool)>> {
    let Some(thread) = request.anchor.as_ref().and_then(|anchor| anchor.thread.as_ref()) else { return Ok(None) };
    let lesson = query_scalar! {
        r#"SELECT id AS "id!" FROM exercises WHERE player_id = ? AND place_id = ? AND thread = ?"#,
        me.id, here.id, thread
    };
    let lesson = lesson.fetch_optional(tx.conn()).await?.map(|id| (Subject::Exercise(id), true));
    let game = query! {
        r#"SELECT game_id AS "game_id!", live AS "is_live: bool" FROM seats WHERE thread = ? AND +place_id = ?"#,
        thread, here.id
    };
    // If a lesson was started in a game's thread, neither has it to itself.
    Ok(match (lesson, game.fetch_optional(tx.conn()).await?) {
        (lesson, None) => lesson,
        (None, Some(game)) => Some((Subject::Game(game.game_id), game.is_live)),
        (Some(_), Some(_)) => None,
    })
}

/// The command, made to be about its thread's game or lesson unless it names another.
pub async fn apply(tx: &mut Tx, request: &Request, me: &Player, here: &Place, command: &Command) -> Result<Command> {
    Ok(match owner(tx, request, me, here).await?.filter(|_| command.subject().is_none()) {
        // In the thread of a finished game, these answer its rematch.
        Some((_, false)) if matches!(command, Command::Accept(_) | Command::Decline(_)) => command.clone(),
        Some(_) if request.attachment.is_some() || matches!(command, Command::Analyse(it) if it.text.is_some()) => {
            command.clone()
        }
        Some((subject, _)) => command.clone().about(subject),
        None => command.clone(),
    })
}
