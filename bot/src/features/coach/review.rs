//! `/review`: a game's turning points. A solved game is reviewed at once, and any other in a background task.

use std::time::Duration;

use saisho_rules::{Game, Move};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::findings::{Review, TurningPoint, describe};
use crate::chat::{Action, Message, Picture, Post, Role};
use crate::command;
use crate::db::{self, Tx};
use crate::domain::{GameId, HostedGame, Place, Player, record};
use crate::games::{self, Descriptor, Mode};
use crate::play::fair_help::ensure_no_help;
use crate::play::view::audience::{Audience, title};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::play::view::picture::Scene;
use crate::play::{Context, Effort, Result, Service};
use crate::tasks::{self, Job, Lane, Task};
use crate::text::{Text, say};

/// The engine's time for a whole game.
const THINKING_TIME: Duration = Duration::from_secs(10);
/// The most reviews queued for one place, so that nobody can keep the engine to themselves.
const MOST_WAITING: i64 = 3;
/// The summary lists the last few turning points, which decided the game. The buttons reach them all.
const MOST_LISTED: usize = 5;
/// The most moves of a line that are given in words. The picture shows more.
const MOST_MOVES_TOLD: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct PostReview {
    game: GameId,
}

impl Task for PostReview {
    const KIND: &str = "review";
    const LANE: Lane = Lane::Reviews;

    fn key(&self, place: &Place) -> String {
        format!("{} {}", self.game, place.id)
    }
}

/// The engine's work on a game, to be run on one of its threads.
fn engine_work(service: &Service, hosted: &HostedGame) -> impl FnOnce() -> saisho_engine::Review + use<> {
    let adviser = service.adviser.clone();
    let hosted = hosted.clone();
    move || Mode::of(&hosted).review(&adviser, &hosted.game, THINKING_TIME)
}

async fn stored(tx: &mut Tx, game: GameId) -> db::Result<Option<Review>> {
    let json = query_scalar!("SELECT review FROM reviews WHERE game_id = ?", game).fetch_optional(tx.conn()).await?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
}

async fn store(tx: &mut Tx, game: GameId, review: &Review) -> db::Result<()> {
    tx.execute(query!("REPLACE INTO reviews VALUES (?, ?)", game, Json(review))).await
}

/// Fills in `lines` for the Saisho turning point that will be shown: the one on `page`, or else the last.
fn add_lines(ctx: &Context<'_>, review: &mut Review, hosted: &HostedGame, page: Option<usize>) -> Result<()> {
    let number = page.unwrap_or(usize::MAX).min(review.turning_points.len());
    if let Some(point) = review.turning_points.get_mut(number.wrapping_sub(1))
        && let Some(before) = record::revealed_after(&hosted.game, point.index)
        && let (Some(&played), Ok(better)) = (hosted.game.moves().get(point.index), before.read_move(&point.better))
    {
        let is_race = hosted.is_race();
        let find = move || [played, better].map(|first| saisho_engine::line_after(&before, first, is_race));
        let lines = ctx.engine.comparison.ask((hosted.id, point.index), Effort::Slight, find)?;
        point.lines = Some(lines.map(|line| line.iter().map(ToString::to_string).collect()));
    }
    Ok(())
}

async fn review_later(ctx: &mut Context<'_>, hosted: &HostedGame, is_for_all: bool) -> Result<Vec<Post>> {
    // The review is public, so if not everyone here may see the game, it goes to the game's own place.
    let place = if is_for_all { &ctx.here } else { &hosted.seat(hosted.challenger).place };
    if tasks::count(&mut ctx.tx, Lane::Reviews, Some(place.id)).await? >= MOST_WAITING {
        return Err(say!(ctx.locale, "review-queue-full").into());
    }
    let task = PostReview { game: hosted.id };
    // Replacing it would throw away the work that is under way.
    if tasks::find(&mut ctx.tx, place, &task).await?.is_none() {
        tasks::add(&mut ctx.tx, place, &task).await?;
    }
    Ok(ctx.answer(Message::private(say!(ctx.locale, "review-started", id = hosted.id, here = is_for_all))))
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Review) -> Result<Vec<Post>> {
    let hosted = ctx.finished_game(options.id).await?;
    let start = record::revealed_after(&hosted.game, 0).ok_or_else(|| say!(ctx.locale, "apology"))?;
    ensure_no_help(ctx, &start, 0, Some(&hosted)).await?;
    let is_for_all = ctx.is_visible_to_all(&hosted) && (ctx.is_reachable_here(&hosted) || !ctx.was_pressed());
    let mut review = match stored(&mut ctx.tx, hosted.id).await? {
        Some(review) => review,
        None if Descriptor::of(hosted.game.kind()).is_solved => {
            let review = ctx.engine.review.ask(hosted.id, Effort::Search, engine_work(ctx.service, &hosted))?.into();
            store(&mut ctx.tx, hosted.id, &review).await?;
            review
        }
        None => return review_later(ctx, &hosted, is_for_all).await,
    };
    if hosted.game.kind().counts_checks() {
        add_lines(ctx, &mut review, &hosted, options.page)?;
    }
    let everyone = Audience::new(&hosted, &ctx.here);
    let page = |number| page_message(&Audience { locale: ctx.locale, ..everyone }, &review, number, Some(&ctx.me));
    let overview = || summary(&everyone, &review).private_if(!is_for_all);
    Ok(ctx.answer(options.page.and_then(page).unwrap_or_else(overview)))
}

pub async fn post(service: &Service, job: &Job) -> db::Result<()> {
    let PostReview { game } = job.task()?;
    let mut reading = service.store.read().await?;
    let hosted = reading.hosted_game(game).await?;
    let mut review = stored(&mut reading, game).await?;
    drop(reading);
    if let (Some(hosted), None) = (hosted, &review) {
        let made = service.engine.reviews.run(&job.place.owner(), Duration::MAX, engine_work(service, &hosted)).await;
        review = made.ok().map(Review::from);
    }
    let mut tx = service.store.write().await?;
    // Read it again: a player may have been forgotten meanwhile.
    let (true, Some(hosted)) = (job.finish(&mut tx).await?, tx.hosted_game(game).await?) else {
        return tx.commit().await;
    };
    let audience = Audience::new(&hosted, &job.place);
    let message = match review {
        Some(review) => {
            store(&mut tx, game, &review).await?;
            summary(&audience, &review)
        }
        None => Message::public(say!(audience.locale, "apology")),
    };
    service.commit_with(tx, vec![Post::new(job.place.clone(), message)]).await
}

/// The position before a turning point, and a description of the mistake.
fn describe_point(audience: &Audience, point: &TurningPoint) -> Option<(Game, Text)> {
    let Audience { locale, hosted, .. } = *audience;
    let before = record::revealed_after(&hosted.game, point.index)?;
    let label = |chosen: Move| games::narrator(locale, &before).choice(chosen).label;
    let text = say!(
        locale,
        "review-point",
        number = point.index + 1,
        player = audience.name(before.turn()),
        played = label(*hosted.game.moves().get(point.index)?),
        as_played = describe(locale, point.as_played),
        better = label(before.read_move(&point.better).ok()?),
        with_better = describe(locale, point.with_better),
    );
    let cost = point.with_better.lead().zip(point.as_played.lead()).filter(|_| hosted.is_race());
    let cost = cost.map(|(best, played)| say!(locale, "race-review-cost", checks = best.abs_diff(played)));
    Some((before, Text::sentences([text, cost.unwrap_or_default()])))
}

/// A picture of the position before a turning point, and its caption. In Saisho it compares the two moves.
fn illustrate(audience: &Audience, before: &Game, point: &TurningPoint, reader: Option<&Player>) -> (Picture, Text) {
    let Audience { locale, hosted, .. } = *audience;
    let mut scene = Scene::new(before, before.turn(), reader).of(locale, hosted).with_path(&point.better);
    let Some([_, best]) = &point.lines else {
        return (scene.picture(locale), say!(locale, "review-picture", number = point.index + 1));
    };
    scene.style.comparison.clone_from(&point.lines);
    let line = line_in_words(audience, before, best);
    (scene.picture(locale), say!(locale, "review-line", number = point.index + 1, line = line))
}

/// "ann: Rotate +2 → bob: Roll left". Left and right are as the player who moves sees them.
fn line_in_words(audience: &Audience, before: &Game, line: &[String]) -> Text {
    let locale = audience.locale;
    let mode = Mode::of(audience.hosted);
    let mut game = before.clone();
    let told = line.iter().take(MOST_MOVES_TOLD).map_while(|written| {
        let chosen = game.read_move(written).ok()?;
        let label = games::previewing_narrator(locale, &game, mode.preview()).choice(chosen).label;
        let told = Text::join([audience.name(game.turn()), label], ": ");
        game.play(chosen).ok()?;
        mode.play_forced_moves(&mut game);
        Some(told)
    });
    Text::join(told.chain((line.len() > MOST_MOVES_TOLD).then(|| Text::words("…"))), " → ")
}

fn summary(audience: &Audience, review: &Review) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let points = &review.turning_points;
    let is_exact = review.evaluations.is_empty();
    let listed: Vec<(usize, &TurningPoint)> =
        (1..).zip(points).skip(points.len().saturating_sub(MOST_LISTED)).collect();
    let told: Vec<(Game, Text)> = listed.iter().filter_map(|(_, point)| describe_point(audience, point)).collect();
    let heading = say!(locale, "review-heading", id = hosted.id, game = title(locale, hosted), exact = is_exact);
    let key = if hosted.is_race() { "race-review-count" } else { "review-count" };
    let count = say!(locale, key, count = points.len(), cut = points.len() > listed.len(), listed = listed.len());

    // The graph's marks have these numbers.
    let numbered = (1..).zip(&told).map(|(mark, (_, text))| match is_exact {
        true => text.clone(),
        false => Text::sentences([Text::words(format!("({mark})")), text.clone()]),
    });
    let lines = [heading, count].into_iter().chain(numbered);
    let mut message = Message::public(Text::lines(lines));
    match told.last().zip(points.last()) {
        _ if !is_exact => {
            let marked = listed.iter().map(|(_, point)| point.index + 1).collect();
            let alt = say!(locale, "alt-evaluations", moves = hosted.game.moves().len());
            message.picture = Some(Picture::evaluations(locale, review.evaluations.clone(), marked, alt));
        }
        Some(((before, _), point)) => {
            let (picture, caption) = illustrate(audience, before, point, None);
            message.text = Text::lines([message.text, caption]);
            message.picture = Some(picture);
        }
        None => {}
    }
    let see_moves = listed.iter().map(|(number, point)| {
        let label = say!(locale, "button-see-move", number = point.index + 1);
        Action::new(Role::Other, label, command::Review { id: Some(hosted.id), page: Some(*number) })
    });
    message.with_buttons(see_moves.chain([buttons::study(locale, hosted.id)]))
}

/// One turning point with its picture, counted from 1.
fn page_message(audience: &Audience, review: &Review, number: usize, reader: Option<&Player>) -> Option<Message> {
    let locale = audience.locale;
    let pages = review.turning_points.len();
    let number = number.min(pages);
    let point = review.turning_points.get(number.checked_sub(1)?)?;
    let (before, text) = describe_point(audience, point)?;
    let heading = say!(locale, "review-page", id = audience.hosted.id, page = number, pages = pages);
    let show = |page| command::Review { id: Some(audience.hosted.id), page };
    let (picture, caption) = illustrate(audience, &before, point, reader);
    let buttons = Page::new(Some(number), pages, 1).buttons(locale, show);
    Some(Message::private(Text::lines([heading, text, caption])).with_picture(picture).with_buttons(buttons))
}
