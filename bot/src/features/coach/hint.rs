//! `/hint`.

use std::time::Duration;

use saisho_rules::Move;
use sqlx::query;

use super::findings::{Outlook, describe};
use crate::chat::{Message, Post, Role};
use crate::command::Command;
use crate::domain::{HostedGame, Record};
use crate::features::exercise::{self, Assignment};
use crate::games;
use crate::play::fair_help::ensure_no_help;
use crate::play::moves::game_to_move_in;
use crate::play::view::audience::{Audience, player_name};
use crate::play::view::controls::Target;
use crate::play::view::picture::Scene;
use crate::play::{Context, Effort, Result};
use crate::text::say;

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let exercise = exercise::of_caller(ctx).await?;
    if let Some(exercise) = exercise.filter(|exercise| exercise.was_just_used(ctx.now) && command.game_id().is_none()) {
        let is_daily_try = matches!(exercise.task, Assignment::Daily(run) if !run.is_practice);
        return Err(say!(locale, if is_daily_try { "daily-no-help" } else { "hint-in-exercise" }).into());
    }
    let hosted = game_to_move_in(ctx, command, |_| true).await?;
    let id = hosted.id;
    let game = hosted.game.clone();
    if hosted.event.is_some() {
        return Err(say!(locale, "hint-in-event", id = id).into());
    }
    if hosted.is_rated() {
        return Err(say!(locale, "hint-rated", id = id).into());
    }
    if game.is_fogged() {
        return Err(say!(locale, "hint-in-fog", id = id).into());
    }
    ensure_no_help(ctx, &game, 0, Some(&hosted)).await?;

    let adviser = ctx.service.adviser.clone();
    let found = ctx.engine.hint.ask(Record::of(&game), Effort::Search, move || adviser.hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(locale, "game-over", id = id))?;

    let note = query! {
        "UPDATE seats SET took_hint = 1, hint_revision = ?1
         WHERE game_id = ?2 AND side = ?3 AND hint_revision IS NOT ?1",
        hosted.revision, id, hosted.game.turn().name()
    };
    let is_first_in_position = ctx.tx.changes_any(note).await?;

    let must_tell = !hosted.is_against_computer();
    let mut posts = ctx.answer(advice(ctx, &hosted, best, prospect.into(), must_tell));
    if must_tell && is_first_in_position {
        let opponent = Audience::at_seat(&hosted, hosted.game.turn().opponent());
        let notice = say!(opponent.locale, "hint-taken", player = opponent.name(hosted.game.turn()), id = id);
        // The post is not tied to the game, or a newer board would drop it from the outbox.
        posts.push(Post::new(opponent.place.clone(), Message::public(notice)));
    }
    Ok(posts)
}

/// `is_told` says whether the opponent gets a message that the hint was taken.
fn advice(ctx: &Context<'_>, hosted: &HostedGame, best: Move, outlook: Outlook, is_told: bool) -> Message {
    let locale = ctx.locale;
    let game = &hosted.game;
    let choice = games::narrator(locale, game).choice(best);
    let text = say!(
        locale,
        "hint",
        player = player_name(locale, &ctx.me),
        id = hosted.id,
        advice = choice.label,
        outlook = describe(locale, outlook),
        told = is_told,
        voids = hosted.counts()
    );
    let play_it = Target::game(hosted).action(Role::Main, say!(locale, "button-play-it"), choice.command);
    let scene = || Scene::new(game, game.turn(), Some(&ctx.me)).of(locale, hosted);
    let picture = game.kind().variant().map(|_| scene().with_path(&best.to_string()).picture(locale));
    Message { picture, ..Message::private(text).with_buttons([play_it]).into_secret() }
}
