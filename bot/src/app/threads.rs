//! What is typed in a game's or a lesson's thread is for that one, where a thread is no place of its own.

use sqlx::query;

use crate::chat::Request;
use crate::command::{Command, Subject};
use crate::db::{Result, Tx};
use crate::domain::{Place, Player};

fn thread_of(request: &Request) -> Option<&str> {
    request.anchor.as_ref()?.thread.as_deref()
}

/// The game or the caller's lesson in whose thread the request was made, and whether that is still going on.
pub async fn owner(tx: &mut Tx, request: &Request, me: &Player, here: &Place) -> Result<Option<(Subject, bool)>> {
    let Some(thread) = thread_of(request) else { return Ok(None) };
    let lesson = query! {
        r#"SELECT id AS "id!", is_closed AS "is_closed: bool" FROM exercises
           WHERE player_id = ? AND place_id = ? AND thread = ?"#,
        me.id, here.id, thread
    };
    let lesson =
        lesson.fetch_optional(tx.conn()).await?.map(|lesson| (Subject::Exercise(lesson.id), !lesson.is_closed));
    let game = query! {
        r#"SELECT game_id AS "game_id!", live AS "is_live: bool" FROM seats WHERE thread = ? AND +place_id = ?"#,
        thread, here.id
    };
    // If a lesson was started in a game's thread, neither has it to itself.
    Ok(match (lesson, game.fetch_optional(tx.conn()).await?) {
        (lesson, None) => lesson,
        (None | Some((_, false)), Some(game)) => Some((Subject::Game(game.game_id), game.is_live)),
        (Some(_), Some(_)) => None,
    })
}

/// Frees the thread of the caller's closed lesson once they begin something else in it, such as a game.
pub async fn release(tx: &mut Tx, request: &Request, me: &Player, command: &Command) -> Result<()> {
    match thread_of(request).filter(|_| !command.may_be_about_exercise() && !tx.is_read_only()) {
        Some(thread) => {
            tx.execute(query!("DELETE FROM exercises WHERE player_id = ? AND thread = ? AND is_closed", me.id, thread))
                .await
        }
        None => Ok(()),
    }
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
