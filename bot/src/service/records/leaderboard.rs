//! `/leaderboard`.

use super::standings::ranked;
use crate::chat::Post;
use crate::command;
use crate::domain::{ALL_DAYS, Period, Ranking, Season, Standing, Table};
use crate::games::{self, Descriptor};
use crate::service::context::{Context, Result};
use crate::text::say;
use crate::view::leaderboard::{Leaderboard, Row};
use crate::view::page::Page;

const PLAYERS_ON_A_PAGE: usize = 10;

async fn row(ctx: &mut Context<'_>, board: &Leaderboard, (rank, mut standing): (usize, Standing)) -> Result<Row> {
    let (community, player, mut days) = (ctx.here.community, standing.player, board.days(ctx.now));
    let name = match player == ctx.me.id {
        true => ctx.me.user.name.clone(),
        false => ctx.tx.member(community, player).await?.user.name,
    };
    if board.by == Ranking::Rating {
        // A rating rests on the games before the period too.
        days.start = ALL_DAYS.start;
        if days.end == ALL_DAYS.end {
            standing.rating = standing.rating.at(ctx.now);
        }
    }
    let opponents = ctx.tx.opponents((community, board.kind), player, board.by, &days).await?;
    Ok(Row { rank, name, standing, opponents })
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Leaderboard) -> Result<Vec<Post>> {
    let (kind, this_season) = (ctx.game_or_usual(options.game), Season::at(ctx.now));
    if options.season.is_some_and(|season| season > this_season) {
        return Err(say!(ctx.locale, "season-to-come", season = this_season.to_string()).into());
    }
    let period = options.season.map(|_| Period::Season).or(options.period).unwrap_or(Period::All);
    let by = options.by.unwrap_or(Descriptor::of(kind).main_ranking());
    if !Descriptor::of(kind).rankings.contains(&by) {
        return Err(say!(ctx.locale, "leaderboard-no-checks", game = games::name(ctx.locale, kind)).into());
    }
    let first_game = ctx.tx.first_game_at(ctx.here.community).await?;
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
    for &standing in shown {
        board.rows.push(row(ctx, &board, standing).await?);
    }
    let is_me = |(_, standing): &(usize, Standing)| standing.player == ctx.me.id;
    if let Some(mine) = ranked.iter().copied().find(is_me).filter(|_| !shown.iter().any(is_me)) {
        board.own_row = Some(row(ctx, &board, mine).await?);
    }
    let mut message = board.message(ctx.public_locale());
    // Only a leaderboard's own buttons name a period. The one under a finished game must not overwrite its board.
    if options.period.is_some() {
        message.replaces.clone_from(&ctx.request.pressed_message);
    }
    Ok(ctx.answer(message))
}
