//! `/analyse`.

use std::sync::Arc;

use saisho_rules::Side;
use saisho_rules::record::{self, MOST_BYTES, RecordError};

use super::model::{MOST_STUDIED_MOVES, MoveTree, Study};
use super::view::{self, Shown};
use crate::chat::{Attachment, Post};
use crate::domain::{GameId, HostedGame, StudyId};
use crate::play::{Context, Effort, Failure, Result};
use crate::text::say;
use crate::{command, games};

/// A large record takes a while to check, so that is done outside the transaction.
fn of_record(
    ctx: &mut Context<'_>,
    read: impl FnOnce() -> std::result::Result<record::Imported, RecordError> + Send + 'static,
) -> Result<Study> {
    let imported = ctx.engine.import.ask((), Effort::Slight, move || read().map(Arc::new).map_err(Arc::new))?;
    let imported = imported.map_err(|error| games::explain_record(ctx.locale, &error))?;
    if imported.nodes.len() > MOST_STUDIED_MOVES + 1 {
        return Err(say!(ctx.locale, "record-past-limit", limit = "moves", most = MOST_STUDIED_MOVES).into());
    }
    let tree = MoveTree::imported(&imported);
    Ok(Study { id: StudyId::default(), game: None, tree, node: 0, seat: Side::Black })
}

fn of_file(ctx: &mut Context<'_>) -> Result<Study> {
    let refusal = match ctx.request.attachment.clone() {
        Some(Attachment::Fetched(bytes)) => return of_record(ctx, move || record::import(&record::decode(&bytes))),
        Some(Attachment::TooLarge) => say!(ctx.locale, "record-too-large", megabytes = MOST_BYTES >> 20),
        Some(Attachment::Unavailable(Some(cause))) => say!(ctx.locale, "record-not-read", cause = cause),
        Some(Attachment::Unavailable(None)) => say!(ctx.locale, "record-not-fetched"),
        None => say!(ctx.locale, "record-not-attached"),
    };
    Err(refusal.into())
}

/// A running game opens where it stands, and a finished one at its start. A race starts after its drop.
async fn of_game(ctx: &mut Context<'_>, id: Option<GameId>) -> Result<(Study, HostedGame)> {
    let hosted = match ctx.game_to_share(id).await {
        Err(Failure::Refused(mut refusal)) if id.is_none() => {
            refusal.text = say!(ctx.locale, "study-what", why_no_game = refusal.text);
            return Err(Failure::Refused(refusal));
        }
        found => found?,
    };
    let node = if hosted.is_running() { hosted.game.moves().len() } else { usize::from(hosted.is_race()) };
    let seat = hosted.side_of(ctx.me.id).unwrap_or(Side::Black);
    let study = Study { id: StudyId::default(), game: Some(hosted.id), tree: MoveTree::of(&hosted.game), node, seat };
    Ok((study, hosted))
}

pub async fn open(ctx: &mut Context<'_>, asked: &command::Analyse) -> Result<Vec<Post>> {
    let (mut study, hosted) = match asked.clone() {
        command::Analyse { id, file: None, text: None } => {
            of_game(ctx, id).await.map(|(study, hosted)| (study, Some(hosted)))?
        }
        command::Analyse { id: None, file: Some(_), text: None } => (of_file(ctx)?, None),
        command::Analyse { id: None, file: None, text: Some(pasted) } => {
            let mut study = of_record(ctx, move || record::import(&pasted.0))?;
            // A pasted position with moves opens after those moves.
            if asked.text.as_ref().is_some_and(|pasted| pasted.0.split([' ', '_']).any(|word| word == "moves")) {
                study.node = study.tree.main_line().pop().unwrap_or(0);
            }
            (study, None)
        }
        _ => return Err(say!(ctx.locale, "study-one-source").into()),
    };
    study.add(&mut ctx.tx, ctx.me.id, ctx.here.id, ctx.now).await?;
    let shown = Shown::new(ctx, ctx.locale, &study, hosted.as_ref())?;
    Ok(ctx.answer(view::board(&shown, None, true)))
}
