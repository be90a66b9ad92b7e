//! `/puzzle`.

use rand::prelude::*;
use saisho_engine::Judgement;
use saisho_rules::{GameKind, Move};
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::presenting::{after, show};
use super::view;
use crate::chat::Post;
use crate::db::{self, Tx};
use crate::domain::{CommunityId, ExerciseId, Grade, Player, Record, streak};
use crate::features::exercise::{self, Assignment, Attempt, Exercise, Puzzle, open};
use crate::play::{Context, Effort, Result};
use crate::text::{Text, say};
use crate::{command, games};

/// A day's puzzle is seeded by its day, so every installation has the same one.
fn generate(ctx: &mut Context<'_>, kind: GameKind, grade: Grade, day: Option<i64>) -> Result<Puzzle> {
    let seed = day.map_or_else(|| ctx.service.rng().random(), i64::cast_unsigned);
    let made =
        ctx.engine.puzzle.ask((kind, day), Effort::Search, move || saisho_engine::puzzle(kind, grade.into(), seed))?;
    Ok(made.ok_or_else(|| say!(ctx.locale, "puzzle-none"))?.into())
}

/// A day's puzzle is stored once it is made, so that an upgrade does not change it.
pub async fn stored_daily(tx: &mut Tx, day: i64, kind: GameKind) -> db::Result<Option<Puzzle>> {
    let stored = query_scalar!("SELECT puzzle FROM daily_puzzles WHERE day = ? AND kind = ?", day, kind.name());
    Ok(stored.fetch_optional(tx.conn()).await?.map(|json| serde_json::from_str(&json)).transpose()?)
}

pub async fn store_daily(tx: &mut Tx, day: i64, kind: GameKind, puzzle: &Puzzle) -> db::Result<()> {
    tx.execute(query!("INSERT OR IGNORE INTO daily_puzzles VALUES (?, ?, ?)", day, kind.name(), Json(puzzle))).await
}

/// A community's members who solved a day's puzzle at the first try, unless they are banned.
pub async fn solvers(tx: &mut Tx, community: CommunityId, day: i64, kind: GameKind) -> db::Result<Vec<Player>> {
    let ids = query_scalar! {
        r#"SELECT player_id AS "id!" FROM puzzle_results CROSS JOIN members USING (player_id)
           WHERE day = ? AND kind = ? AND solved AND community_id = ? AND NOT EXISTS (
               SELECT 1 FROM bans
               WHERE (bans.community_id, bans.player_id) = (members.community_id, members.player_id))
           ORDER BY name"#,
        day, kind.name(), community
    };
    let ids = ids.fetch_all(tx.conn()).await?;
    tx.members(community, &ids).await
}

async fn daily(ctx: &mut Context<'_>, kind: GameKind, today: i64) -> Result<Puzzle> {
    if let Some(puzzle) = stored_daily(&mut ctx.tx, today, kind).await? {
        return Ok(puzzle);
    }
    let puzzle = generate(ctx, kind, Grade::of_day(today), Some(today))?;
    store_daily(&mut ctx.tx, today, kind, &puzzle).await?;
    Ok(puzzle)
}

/// Starts a random puzzle of the grade asked for, or without a grade the daily puzzle.
pub async fn start(ctx: &mut Context<'_>, options: &command::Puzzle) -> Result<Vec<Post>> {
    let kind = ctx.game_or_default(options.game);
    let today = ctx.now.day();
    let (puzzle, grade, day) = match options.grade {
        Some(grade) => (generate(ctx, kind, grade, None)?, grade, None),
        None => (daily(ctx, kind, today).await?, Grade::of_day(today), Some(today)),
    };
    let game = puzzle.start.replay()?;
    let exercise =
        open(ctx, Assignment::Puzzle(Attempt { moves_left: puzzle.moves_to_mate, puzzle, grade, day }), game).await?;
    let spoils_it_for_others = day.is_some() && ctx.request.is_reply_public();
    let warning = if spoils_it_for_others { say!(ctx.locale, "puzzle-in-public") } else { Text::default() };
    show(ctx, exercise, warning).await
}

/// Records how a daily puzzle went. Returns false if it is not a daily puzzle, or this was not the first try.
async fn record_try(ctx: &mut Context<'_>, attempt: &Attempt, kind: GameKind, solved: bool) -> Result<bool> {
    // Yesterday's may be finished after midnight, but an older one cannot mend a streak.
    let Some(day) = attempt.day.filter(|day| ctx.now.day() - day <= 1) else { return Ok(false) };
    let insert =
        query!("INSERT OR IGNORE INTO puzzle_results VALUES (?, ?, ?, ?)", ctx.me.id, day, kind.name(), solved);
    Ok(ctx.tx.changes_any(insert).await?)
}

pub async fn answer(
    ctx: &mut Context<'_>,
    mut exercise: Exercise,
    mut attempt: Attempt,
    chosen: Move,
) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let game = exercise.game.clone();
    let moves_left = attempt.moves_left;
    let position = game.clone();
    let judgement = ctx.engine.judgement.ask((Record::of(&game), chosen), Effort::Search, move || {
        saisho_engine::judge(&position, chosen, moves_left)
    })?;
    let played = after(&game, chosen);
    let defender = || games::side_name(locale, played.turn());
    let (next, news) = match judgement {
        Judgement::Solved => {
            let is_first_try = record_try(ctx, &attempt, game.kind(), true).await?;
            let solved = query_scalar! {
                "SELECT DISTINCT day FROM puzzle_results WHERE player_id = ? AND solved ORDER BY day DESC",
                ctx.me.id
            };
            let days = streak(&solved.fetch_all(ctx.tx.conn()).await?, ctx.now.day());
            let streak = attempt.day.map(|_| say!(locale, "puzzle-streak", days = days, counted = is_first_try));
            let drops = if played.outcome().is_none() { say!(locale, "futile-drops") } else { Text::default() };
            let text = Text::sentences([say!(locale, "puzzle-solved"), drops, streak.unwrap_or_default()]);
            exercise::close(&mut ctx.tx, exercise.id).await?;
            return Ok(ctx.answer(view::puzzle_over(ctx, &attempt, &played, game.turn(), text)));
        }
        Judgement::Right { reply } => {
            attempt.moves_left = moves_left.saturating_sub(1);
            let next = after(&played, reply);
            let reply = games::narrator(locale, &next).last_move(&games::side_names(locale), game.turn());
            (next, Text::sentences([say!(locale, "puzzle-right"), reply]))
        }
        Judgement::Wrong { escape } => {
            record_try(ctx, &attempt, game.kind(), false).await?;
            let tried = games::narrator(locale, &game).choice(chosen).label;
            let news = match escape.map(|escape| games::narrator(locale, &played).choice(escape).label) {
                Some(reply) => say!(locale, "puzzle-refuted", tried = tried, side = defender(), reply = reply),
                None => say!(locale, "puzzle-wrong", tried = tried),
            };
            (game, news)
        }
    };
    exercise.advance(next, Assignment::Puzzle(attempt));
    show(ctx, exercise, news).await
}

pub async fn reveal(ctx: &mut Context<'_>, id: ExerciseId, attempt: &Attempt) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let mut game = attempt.puzzle.start.replay()?;
    record_try(ctx, attempt, game.kind(), false).await?;
    let solver = game.turn();
    let mut lines = Vec::new();
    for written in &attempt.puzzle.solution {
        let Ok(chosen) = game.read_move(written) else { break };
        let label = games::narrator(locale, &game).choice(chosen).label;
        lines.push(say!(locale, "puzzle-solution-move", side = games::side_name(locale, game.turn()), played = label));
        game = after(&game, chosen);
    }
    let text = Text::lines([say!(locale, "puzzle-solution"), Text::lines(lines)]);
    exercise::close(&mut ctx.tx, id).await?;
    Ok(ctx.answer(view::puzzle_over(ctx, attempt, &game, solver, text).into_secret()))
}
