//! `/leaderboard`.

use sqlx::{query, query_scalar};

use super::ratings;
use super::standings::{Ranked, Standing, Table};
use super::view::{Leaderboard, Moved, ROWS_ON_A_PAGE, Row};
use crate::chat::{Message, Placement, Post};
use crate::command::{self, Command, RankBy};
use crate::domain::{ALL_DAYS, Named, Period, Ranking, Season};
use crate::games::{self, Descriptor};
use crate::play::view::page::Page;
use crate::play::{Context, Result};
use crate::text::say;

/// A row shows how its place has changed over this many days, today included.
const DAYS_OF_MOVEMENT: i64 = 7;

async fn is_provisional(ctx: &mut Context<'_>, table: &Table, standing: &Standing) -> Result<bool> {
    let Table { community, kind, .. } = *table;
    if table.has_past_ratings() {
        return Ok(standing.was_provisional);
    }
    let rating = ratings::of(&mut ctx.tx, community, kind, &[standing.player]).await?;
    Ok(rating.values().any(|rating| rating.at(ctx.now).is_provisional()))
}

/// `earlier` is the leaderboard to measure movement from.
async fn rows(
    ctx: &mut Context<'_>,
    table: &Table,
    (now, earlier): (&Ranked, Option<&Ranked>),
    standings: &[Standing],
) -> Result<Vec<Row>> {
    let players = ctx.tx.members(table.community, &Vec::from_iter(standings.iter().map(|it| it.player))).await?;
    // A rating also depends on the games before the period.
    let first_day = if table.by == Ranking::Rating { ALL_DAYS.start } else { table.days.start };
    let mut rows = Vec::new();
    for (standing, player) in standings.iter().zip(players) {
        // All forgotten players count as one opponent, since they may be one person who keeps coming back.
        let counts = query! {
            r#"SELECT count(DISTINCT iif(opponent_id IN (SELECT id FROM players WHERE network = ? AND external_id IS NULL),
                                      0, opponent_id)) AS "opponents!: u32",
                   coalesce(sum(won_by = 'checks' OR won_ahead), 0) AS "check_wins!: i64"
               FROM results WHERE player_id = ? AND community_id = ? AND kind = ? AND day >= ? AND day < ? AND CASE ?
                   WHEN 'wins' THEN won_by IS NOT NULL
                   WHEN 'check-wins' THEN won_by = 'checks' OR won_ahead
                   WHEN 'mates' THEN won_by IN ('checkmate', 'no-move')
                   WHEN 'rating' THEN is_rated
                   ELSE 1 END"#,
            ctx.here.address.network, player.id, table.community, table.kind.name(), first_day, table.days.end,
            table.by.name()
        };
        let counts = counts.fetch_one(ctx.tx.conn()).await?;
        let place = now.place_of(standing);
        let place_then = earlier.map(|earlier| earlier.find(player.id).map(|then| earlier.place_of(then)));
        rows.push(Row {
            place,
            moved: place_then.map_or(Moved::Not, |then| Moved::between(then, place)),
            points: standing.points,
            is_provisional: table.by == Ranking::Rating && is_provisional(ctx, table, standing).await?,
            check_wins: counts.check_wins,
            opponents: counts.opponents,
            is_own: player.id == ctx.me.id,
            player: if player.id == ctx.me.id { ctx.me.clone() } else { player },
        });
    }
    Ok(rows)
}

/// A leaderboard's command, without the options that it would have anyway.
fn without_defaults(ctx: &Context<'_>, mut command: command::Leaderboard) -> command::Leaderboard {
    let usual = RankBy::Games(Descriptor::of(ctx.game_or_default(command.game)).main_ranking());
    command.by = command.by.filter(|by| *by != usual);
    command.game = command.game.filter(|game| *game != ctx.game_or_default(None));
    command.period = command.period.filter(|period| *period != Period::All);
    command
}

/// Answers with a leaderboard. Where its buttons have to be typed, their commands are kept short.
pub fn answer(ctx: &Context<'_>, options: &command::Leaderboard, mut message: Message) -> Vec<Post> {
    for action in message.actions_mut().filter(|_| !ctx.capabilities().buttons) {
        if let Ok(Command::Leaderboard(tab)) = action.command.command() {
            action.command = Command::from(without_defaults(ctx, tab)).into();
        }
    }
    // A leaderboard's own buttons change it in place. Only they name a period: the button under a finished game must
    // not overwrite its board.
    let pressed = options.period.and(ctx.request.pressed.clone());
    ctx.answer(message.placed(Placement::replacing(pressed.map(|pressed| pressed.id))))
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Leaderboard, by: Option<Ranking>) -> Result<Vec<Post>> {
    let kind = ctx.game_or_default(options.game);
    let this_season = Season::at(ctx.now);
    if options.season.is_some_and(|season| season > this_season) {
        return Err(say!(ctx.locale, "season-to-come", season = this_season.to_string()).into());
    }
    let period = options.season.map(|_| Period::Season).or(options.period).unwrap_or(Period::All);
    let by = by.unwrap_or(Descriptor::of(kind).main_ranking());
    if !Descriptor::of(kind).rankings.contains(&by) {
        return Err(say!(ctx.locale, "leaderboard-no-checks", game = games::name(ctx.locale, kind)).into());
    }
    let first_game =
        query_scalar!("SELECT created_at FROM games WHERE community_id = ? ORDER BY id LIMIT 1", ctx.here.community);
    let first_game = first_game.fetch_optional(ctx.tx.conn()).await?;
    let mut board = Leaderboard {
        kind,
        by,
        period,
        season: options.season.unwrap_or(this_season),
        seasons: first_game.map_or(this_season, Season::at)..=this_season,
        page: Page::new(None, 0, ROWS_ON_A_PAGE),
        rows: Vec::new(),
    };
    let table = Table { community: ctx.here.community, kind, by, days: board.days(ctx.now) };
    let ranked = Ranked::read(&mut ctx.tx, &table).await?;
    let mut earlier = None;
    if board.shows_movement() {
        let before = ranked.before(&mut ctx.tx, &table, ctx.now.day() + 1 - DAYS_OF_MOVEMENT).await?;
        earlier = Some(before).filter(|before| !before.rows.is_empty());
    }
    board.page = Page::new(options.page, ranked.rows.len(), ROWS_ON_A_PAGE);
    let mut shown = board.page.slice(&ranked.rows).to_vec();
    if shown.iter().all(|standing| standing.player != ctx.me.id) {
        shown.extend(ranked.find(ctx.me.id));
    }
    board.rows = rows(ctx, &table, (&ranked, earlier.as_ref()), &shown).await?;
    let on_page = board.page.slice(&ranked.rows).len();
    Ok(answer(ctx, options, board.message(ctx.public_locale(), on_page)))
}
