//! `/review`: where a finished game turned, and what was better.

use std::time::Duration;

use saisho_rules::{Game, Move};

use super::call::{Audience, Call, Result};
use super::{Service, board};
use crate::chat::{Action, Message, Picture, Role};
use crate::coaching::{Review, TurningPoint};
use crate::command::Invocation;
use crate::model::{Chore, Job, Player, Post};
use crate::text::{Text, coach, games, say};
use crate::{record, store};

/// For a whole game.
const THINKING_TIME: Duration = Duration::from_secs(10);
/// The summary lists the last few, which are those that decided the game. The buttons reach them all.
const MOST_LISTED: usize = 5;
/// In one place, so that nobody can keep the engine to themselves.
const MOST_WAITING: u32 = 3;

fn review_of(game: &Game) -> Review {
    saisho_engine::review(game, THINKING_TIME).into()
}

pub async fn show(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = call.finished_game(command).await?;
    let (words, id) = (call.words, contest.id);
    let review = match call.tx.review(id).await? {
        Some(review) => review,
        // A solved game is reviewed at once.
        None if contest.game.kind().has_cubes() => {
            let game = contest.game.clone();
            let review = call.think(format!("review {id}"), move || review_of(&game))?;
            call.tx.save_review(id, &review).await?;
            review
        }
        None => {
            if call.tx.jobs_waiting_in(Chore::Review, call.here.id).await? >= MOST_WAITING {
                return Err(say!(words, "review-queue-full").into());
            }
            call.tx.add_job(Chore::Review, id, &call.here).await?;
            return Ok(call.answer(Message::private(say!(words, "review-started", id = id))));
        }
    };
    let audience = Audience { words, ..Audience::new(&contest, &call.here) };
    let page = command.number("page").and_then(|number| page(&audience, &review, number, Some(&call.me)));
    Ok(call.answer(page.unwrap_or_else(|| summary(&Audience::new(&contest, &call.here), &review))))
}

impl Service {
    pub(super) async fn post_review(&self, job: &Job) -> store::Result<()> {
        let mut reading = self.store.read().await?;
        let (contest, mut review) = (reading.contest(job.game).await?, reading.review(job.game).await?);
        drop(reading);
        if let (Some(game), None) = (contest.map(|contest| contest.game), &review) {
            review = self.lanes.reviews.run(Duration::MAX, move || review_of(&game)).await.ok();
        }
        let mut tx = self.store.write().await?;
        // Read afresh: a player may have been forgotten meanwhile.
        let (true, Some(contest)) = (tx.remove_job(job.id).await?, tx.contest(job.game).await?) else {
            return tx.commit().await;
        };
        let audience = Audience::new(&contest, &job.place);
        let message = match review {
            Some(review) => {
                tx.save_review(job.game, &review).await?;
                summary(&audience, &review)
            }
            None => Message::public(say!(audience.words, "apology")),
        };
        self.commit_with(tx, vec![Post { place: job.place.clone(), about: None, message }]).await
    }
}

/// The position before a turning point, and what is said of it.
fn tell(audience: &Audience, point: &TurningPoint) -> Option<(Game, Text)> {
    let Audience { words, contest, .. } = *audience;
    let before = record::looking_back(&contest.game, point.index)?;
    let label = |chosen: Move| games::narrator(words, &before).choice(chosen).label;
    let text = say!(
        words,
        "review-point",
        number = point.index + 1,
        player = audience.name(before.turn()),
        played = label(*contest.game.moves().get(point.index)?),
        as_played = coach::outlook(words, point.as_played),
        better = label(before.read_move(&point.better).ok()?),
        with_better = coach::outlook(words, point.with_better),
    );
    Some((before, text))
}

fn page_button(audience: &Audience, label: Text, number: usize) -> Action {
    Action::new(Role::Other, label, format!("review id:{} page:{number}", audience.contest.id))
}

fn summary(audience: &Audience, review: &Review) -> Message {
    let Audience { words, contest, .. } = *audience;
    let (points, is_exact) = (&review.turning_points, review.evaluations.is_empty());
    let listed: Vec<(usize, &TurningPoint)> =
        (1..).zip(points).skip(points.len().saturating_sub(MOST_LISTED)).collect();
    let told: Vec<(Game, Text)> = listed.iter().filter_map(|(_, point)| tell(audience, point)).collect();
    let heading = say!(
        words,
        "review-heading",
        id = contest.id,
        game = games::name(words, contest.game.kind()),
        exact = is_exact
    );
    let count =
        say!(words, "review-count", count = points.len(), cut = points.len() > listed.len(), listed = listed.len());
    // The graph's marks have these numbers.
    let numbered = (1..).zip(&told).map(|(mark, (_, text))| match is_exact {
        true => text.clone(),
        false => Text::sentences([Text::words(format!("({mark})")), text.clone()]),
    });
    let lines = [heading, count].into_iter().chain(numbered);
    let mut message = Message::public(Text::lines(lines));
    match told.last() {
        _ if !is_exact => {
            let marked = listed.iter().map(|(_, point)| point.index + 1).collect();
            let alt = say!(words, "alt-evaluations", moves = contest.game.moves().len());
            message.picture = Some(Picture::evaluations(words, review.evaluations.clone(), marked, alt));
        }
        Some((before, _)) => {
            message.text =
                Text::lines([message.text, say!(words, "review-picture", number = before.moves().len() + 1)]);
            message.picture = Some(board::picture(words, before, before.turn(), None, ""));
        }
        None => {}
    }
    message.with_buttons(listed.iter().map(|(number, point)| {
        page_button(audience, say!(words, "button-see-move", number = point.index + 1), *number)
    }))
}

/// One turning point with its picture, counted from 1.
fn page(audience: &Audience, review: &Review, number: usize, reader: Option<&Player>) -> Option<Message> {
    let (words, pages) = (audience.words, review.turning_points.len());
    let number = number.min(pages);
    let point = review.turning_points.get(number.checked_sub(1)?)?;
    let (before, text) = tell(audience, point)?;
    let heading = say!(words, "review-page", id = audience.contest.id, page = number, pages = pages);
    let neighbours = [(number - 1, say!(words, "button-previous")), (number + 1, say!(words, "button-next"))];
    let buttons = neighbours.into_iter().filter(|(number, _)| (1..=pages).contains(number));
    let message =
        Message::private(Text::lines([heading, text, say!(words, "review-picture", number = point.index + 1)]))
            .with_picture(board::picture(words, &before, before.turn(), reader, &point.better))
            .with_buttons(buttons.map(|(number, label)| page_button(audience, label, number)));
    Some(message)
}
