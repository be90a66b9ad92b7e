//! `/analyse`.

use saisho_rules::Side;
use saisho_rules::record::{self, MOST_BYTES, RecordError};

use crate::chat::{Attachment, Post};
use crate::domain::{Contest, GameId, MOST_STUDIED_MOVES, MoveTree, Study, StudyId};
use crate::service::call::{Call, Failure, Result};
use crate::service::engine_threads::Effort;
use crate::text::say;
use crate::view::study::{self, Shown};
use crate::{command, games};

/// A large record takes a while to check, so that is done outside the transaction.
fn of_record(
    call: &mut Call<'_>,
    read: impl FnOnce() -> std::result::Result<record::Imported, RecordError> + Send + 'static,
) -> Result<Study> {
    let fitting =
        |record: record::Imported| (record.nodes.len() <= MOST_STUDIED_MOVES + 1).then(|| MoveTree::imported(&record));
    let tree = call.ask_engine("record".to_owned(), Effort::Slight, move || read().map(fitting))?;
    let tree = tree.map_err(|error| games::explain_record(call.words, &error))?;
    let tree = tree.ok_or_else(|| say!(call.words, "record-past-limit", limit = "moves", most = MOST_STUDIED_MOVES))?;
    Ok(Study { id: StudyId::default(), game: None, tree, node: 0, seat: Side::Black })
}

fn of_file(call: &mut Call<'_>) -> Result<Study> {
    let words = call.words;
    let refusal = match call.request.attachment.clone() {
        Some(Attachment::Fetched(bytes)) => return of_record(call, move || record::import(&record::decode(&bytes))),
        Some(Attachment::TooLarge) => say!(words, "record-too-large", megabytes = MOST_BYTES >> 20),
        Some(Attachment::Unavailable(Some(cause))) => say!(words, "record-not-read", cause = cause),
        Some(Attachment::Unavailable(None)) => say!(words, "record-not-fetched"),
        None => say!(words, "record-not-attached"),
    };
    Err(refusal.into())
}

/// A running game opens where it stands, and a finished one at its start. A race starts after its drop.
async fn of_game(call: &mut Call<'_>, id: Option<GameId>) -> Result<(Study, Contest)> {
    let contest = match call.game_to_share(id).await {
        Err(Failure::Refused(mut refusal)) if id.is_none() => {
            refusal.text = say!(call.words, "study-what", why_no_game = refusal.text);
            return Err(Failure::Refused(refusal));
        }
        found => found?,
    };
    let study = Study {
        id: StudyId::default(),
        game: Some(contest.id),
        tree: MoveTree::of(&contest.game),
        node: if contest.is_running() { contest.game.moves().len() } else { usize::from(contest.is_race()) },
        seat: contest.side_of(call.me.id).unwrap_or(Side::Black),
    };
    Ok((study, contest))
}

pub async fn open(call: &mut Call<'_>, asked: &command::Analyse) -> Result<Vec<Post>> {
    let (mut study, contest) = match asked.clone() {
        command::Analyse { id, file: None, text: None } => {
            of_game(call, id).await.map(|(study, contest)| (study, Some(contest)))?
        }
        command::Analyse { id: None, file: Some(_), text: None } => (of_file(call)?, None),
        command::Analyse { id: None, file: None, text: Some(pasted) } => {
            let mut study = of_record(call, move || record::import(&pasted.0))?;
            // Whoever pastes a position means the one that its moves lead to.
            if asked.text.as_ref().is_some_and(|pasted| pasted.0.split([' ', '_']).any(|word| word == "moves")) {
                study.node = study.tree.main_line().pop().unwrap_or(0);
            }
            (study, None)
        }
        _ => return Err(say!(call.words, "study-one-source").into()),
    };
    call.tx.add_study(&mut study, call.me.id, call.here.id, call.now).await?;
    let shown = Shown::new(call.words, &study, contest.as_ref(), &call.me, call.request.capabilities)?;
    Ok(call.answer(study::opened(&shown)))
}
