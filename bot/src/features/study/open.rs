//! `/analyse`.

use std::sync::Arc;

use saisho_rules::Side;
use saisho_rules::record::{self, MOST_BYTES, RecordError, RecordFault};

use super::model::{MOST_STUDIED_MOVES, MoveTree, Study};
use super::view::{self, Shown};
use crate::chat::{Action, Attachment, Message, Post, Role, TextBox};
use crate::domain::{GameId, HostedGame, StudyId};
use crate::play::{Context, Effort, Failure, Result};
use crate::text::{Text, say};
use crate::{command, games};

/// The most characters that a text box takes.
const LONGEST_PASTE: usize = 4000;

/// A refusal with a button that opens a box of several lines, where the network has those.
fn offering_the_box(ctx: &Context<'_>, refusal: Text) -> Message {
    let paste = Action::new(Role::Main, say!(ctx.locale, "button-paste-record"), command::PasteRecord {});
    Message::private(refusal).with_buttons(ctx.capabilities().forms.then_some(paste))
}

pub fn ask_for_record(ctx: &Context<'_>) -> Vec<Post> {
    let text_box = TextBox {
        title: say!(ctx.locale, "button-paste-record"),
        label: say!(ctx.locale, "paste-record-label"),
        example: say!(ctx.locale, "paste-record-example"),
        longest: LONGEST_PASTE,
        has_many_lines: true,
    };
    ctx.answer(Message {
        text_box: Some(text_box),
        ..Message::private(say!(ctx.locale, "record-send-lines", form = false))
    })
}

/// Returns the board, and the number of games in the record. A large record takes a while to check, so that is done
/// outside the transaction.
fn of_record(
    ctx: &mut Context<'_>,
    read: impl FnOnce() -> std::result::Result<record::Imported, RecordError> + Send + 'static,
) -> Result<(Study, usize)> {
    let imported = ctx.engine.import.ask((), Effort::Slight, move || read().map(Arc::new).map_err(Arc::new))?;
    let imported = imported.map_err(|error| {
        let advice = || say!(ctx.locale, "record-send-lines", form = ctx.capabilities().forms);
        let advice = (error.fault == RecordFault::EndlessComment).then(advice).unwrap_or_default();
        offering_the_box(ctx, Text::sentences([games::explain_record(ctx.locale, &error), advice]))
    })?;
    if imported.nodes.len() > MOST_STUDIED_MOVES + 1 {
        return Err(say!(ctx.locale, "record-past-limit", limit = "moves", most = MOST_STUDIED_MOVES).into());
    }
    let tree = MoveTree::imported(&imported);
    Ok((Study { id: StudyId::default(), game: None, tree, node: 0, seat: Side::Black }, imported.games))
}

fn of_paste(ctx: &mut Context<'_>, text: String) -> Result<(Study, usize)> {
    // A box cuts off what does not fit, and the rest could pass for a shorter game. Some spaces may have been trimmed.
    if ctx.was_pressed() && text.encode_utf16().count() + 10 > LONGEST_PASTE {
        return Err(say!(ctx.locale, "record-fills-box", most = LONGEST_PASTE).into());
    }
    let has_moves = text.split([' ', '_']).any(|word| word == "moves");
    let (mut study, games) = of_record(ctx, move || record::import(&text))?;
    // A pasted position with moves opens after those moves.
    if has_moves {
        study.node = study.tree.main_line().pop().unwrap_or(0);
    }
    Ok((study, games))
}

fn of_file(ctx: &mut Context<'_>) -> Result<(Study, usize)> {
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
        Err(Failure::Refused(refusal)) if id.is_none() => {
            let mut offer = offering_the_box(ctx, say!(ctx.locale, "study-what", why_no_game = refusal.text));
            offer.controls.extend(refusal.controls);
            return Err(offer.into());
        }
        found => found?,
    };
    let node = if hosted.is_running() { hosted.game.moves().len() } else { usize::from(hosted.is_race()) };
    let seat = hosted.side_of(ctx.me.id).unwrap_or(Side::Black);
    let study = Study { id: StudyId::default(), game: Some(hosted.id), tree: MoveTree::of(&hosted.game), node, seat };
    Ok((study, hosted))
}

pub async fn open(ctx: &mut Context<'_>, asked: &command::Analyse) -> Result<Vec<Post>> {
    let ((mut study, games), hosted) = match asked.clone() {
        command::Analyse { id, file: None, text: None } => {
            of_game(ctx, id).await.map(|(study, hosted)| ((study, 1), Some(hosted)))?
        }
        command::Analyse { id: None, file: Some(_), text: None } => (of_file(ctx)?, None),
        command::Analyse { id: None, file: None, text: Some(pasted) } => (of_paste(ctx, pasted.0)?, None),
        _ => return Err(say!(ctx.locale, "study-one-source").into()),
    };
    study.add(&mut ctx.tx, ctx.me.id, ctx.here.id, ctx.now).await?;
    let shown = Shown::new(ctx, ctx.locale, &study, hosted.as_ref())?;
    let mut board = view::board(&shown, None, true);
    if games > 1 {
        board.text = Text::lines([say!(ctx.locale, "record-first-of", games = games), board.text]);
    }
    Ok(ctx.answer(board))
}
