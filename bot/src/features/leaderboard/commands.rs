//! `/leaderboard`.

use sqlx::query_scalar;

use super::scores::{Standing, Table};
use super::standings::ranked;
use super::view::{Leaderboard, Row};
use crate::chat::{Placement, Post};
use crate::command;
use crate::domain::{ALL_DAYS, Named, Period, Ranking, Season};
use crate::games::{self, Descriptor};
use crate::play::view::page::Page;
use crate::play::{Context, Result};
use crate::text::say;

const PLAYERS_ON_A_PAGE: usize = 10;

async fn row(ctx: &mut Context<'_>, board: &Leaderboard, rank: usize, mut standing: Standing) -> Result<Row> {
    let community = ctx.here.community;
    let player = standing.player;
    let mut days = board.days(ctx.now);
    let user = if player == ctx.me.id { ctx.me.user.clone() } else { ctx.tx.member(community, player).await?.user };
    if board.by == Ranking::Rating {
        // A rating also depends on the games before the period.
        days.start = ALL_DAYS.start;
        if days.end == ALL_DAYS.end {
            standing.rating = standing.rating.at(ctx.now);
        }
    }
    // All forgotten players count as one opponent, since they may be one person who keeps coming back.
    let opponents = query_scalar! {
        r#"SELECT count(DISTINCT iif(external_id IS NULL, 0, id)) AS "opponents: u32" FROM players WHERE id IN (
           SELECT opponent_id FROM results
           WHERE player_id = ? AND community_id = ? AND kind = ? AND day >= ? AND day < ? AND CASE ?
               WHEN 'wins' THEN won_by IS NOT NULL
               WHEN 'check-wins' THEN won_by = 'checks' OR won_ahead
               WHEN 'mates' THEN won_by IN ('checkmate', 'no-move')
               WHEN 'rating' THEN is_rated
               ELSE 1 END)"#,
        player, community, board.kind.name(), days.start, days.end, board.by.name()
    };
    Ok(Row { rank, user, standing, opponents: opponents.fetch_one(ctx.tx.conn()).await? })
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Leaderboard) -> Result<Vec<Post>> {
    let kind = ctx.game_or_default(options.game);
    let this_season = Season::at(ctx.now);
    if options.season.is_some_and(|season| season > this_season) {
        return Err(say!(ctx.locale, "season-to-come", season = this_season.to_string()).into());
    }
    let period = options.season.map(|_| Period::Season).or(options.period).unwrap_or(Period::All);
    let by = options.by.unwrap_or(Descriptor::of(kind).main_ranking());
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
        page: Page::new(None, 0, PLAYERS_ON_A_PAGE),
        rows: Vec::new(),
        own_row: None,
    };
    let table = Table { community: ctx.here.community, kind, by, days: board.days(ctx.now) };
    let ranked = ranked(ctx.service, &mut ctx.tx, table).await?;
    board.page = Page::new(options.page, ranked.len(), PLAYERS_ON_A_PAGE);
    let shown = board.page.slice(&ranked);
    for &(rank, standing) in shown {
        board.rows.push(row(ctx, &board, rank, standing).await?);
    }
    let is_me = |(_, standing): &(usize, Standing)| standing.player == ctx.me.id;
    if let Some((rank, mine)) = ranked.iter().copied().find(is_me).filter(|_| !shown.iter().any(is_me)) {
        board.own_row = Some(row(ctx, &board, rank, mine).await?);
    }
    // Only a leaderboard's own buttons name a period. The one under a finished game must not overwrite its board.
    let replaced = options.period.and(ctx.request.pressed.clone()).map(|pressed| pressed.id);
    Ok(ctx.answer(board.message(ctx.public_locale()).placed(Placement::replacing(replaced))))
}
