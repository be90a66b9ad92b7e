//! `/leaderboard`.

use std::ops::Range;

use saisho_rules::GameKind;

use crate::chat::Post;
use crate::command;
use crate::domain::{ALL_DAYS, Period, Ranking, Rating, Score, Season, Standing, rank, replay_ratings};
use crate::games::{self, Descriptor};
use crate::service::call::{Call, Result};
use crate::text::say;
use crate::view::leaderboard::{Leaderboard, Row};
use crate::view::page::Page;

const PLAYERS_ON_A_PAGE: usize = 10;

/// Everyone who has played on those days, in no order. A rating is as it stood at their end.
async fn standings(call: &mut Call<'_>, kind: GameKind, by: Ranking, days: &Range<i64>) -> Result<Vec<Standing>> {
    let community = call.here.community;
    if by != Ranking::Rating {
        let scores = call.tx.scores(community, kind, days).await?.into_iter();
        return Ok(scores.map(|(player, score)| Standing { player, score, rating: Rating::default() }).collect());
    }
    let mut ratings = call.tx.ratings(community, kind, None).await?;
    if days.end == ALL_DAYS.end {
        ratings.iter_mut().for_each(|(_, rating)| *rating = rating.at(call.now));
    } else {
        let mut games = call.tx.rated_games(community, kind).await?;
        games.retain(|game| game.ended_at.day() < days.end);
        let (then, _) = replay_ratings(&games);
        ratings = ratings.into_iter().filter_map(|(player, _)| Some((player, *then.get(&player)?))).collect();
    }
    ratings.retain(|(_, rating)| rating.played_at.is_none_or(|at| at.day() >= days.start));
    Ok(ratings.into_iter().map(|(player, rating)| Standing { player, score: Score::default(), rating }).collect())
}

/// A whole leaderboard, best first. Banned players are left off it.
pub async fn ranked(
    call: &mut Call<'_>,
    kind: GameKind,
    by: Ranking,
    days: &Range<i64>,
) -> Result<Vec<(usize, Standing)>> {
    let (mut rows, banned) = (standings(call, kind, by, days).await?, call.tx.bans(call.here.community).await?);
    rows.retain(|row| !banned.contains(&Some(row.player)));
    Ok(rank(rows, by))
}

async fn row(call: &mut Call<'_>, board: &Leaderboard, (rank, standing): (usize, Standing)) -> Result<Row> {
    let (community, player, mut days) = (call.here.community, standing.player, board.days(call.now));
    let name = match player == call.me.id {
        true => call.me.user.name.clone(),
        false => call.tx.member(community, player).await?.user.name,
    };
    if board.by == Ranking::Rating {
        // A rating rests on the games before the period too.
        days.start = ALL_DAYS.start;
    }
    let opponents = call.tx.opponents((community, board.kind), player, board.by, &days).await?;
    Ok(Row { rank, name, standing, opponents })
}

pub async fn show(call: &mut Call<'_>, options: &command::Leaderboard) -> Result<Vec<Post>> {
    let (kind, this_season) = (call.game_or_usual(options.game), Season::at(call.now));
    if options.season.is_some_and(|season| season > this_season) {
        return Err(say!(call.words, "season-to-come", season = this_season.to_string()).into());
    }
    let period = options.season.map(|_| Period::Season).or(options.period).unwrap_or(Period::All);
    let usual = if period == Period::Season { Descriptor::of(kind).decides_seasons() } else { Ranking::Wins };
    let by = options.by.unwrap_or(usual);
    if !Descriptor::of(kind).rankings.contains(&by) {
        return Err(say!(call.words, "leaderboard-no-checks", game = games::name(call.words, kind)).into());
    }
    let first_game = call.tx.first_game_at(call.here.community).await?;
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
    let ranked = ranked(call, kind, by, &board.days(call.now)).await?;
    board.page = Page::new(options.page, ranked.len(), PLAYERS_ON_A_PAGE);
    let shown = board.page.slice(&ranked);
    for &standing in shown {
        board.rows.push(row(call, &board, standing).await?);
    }
    let is_me = |(_, standing): &(usize, Standing)| standing.player == call.me.id;
    if let Some(mine) = ranked.iter().copied().find(is_me).filter(|_| !shown.iter().any(is_me)) {
        board.own_row = Some(row(call, &board, mine).await?);
    }
    let mut message = board.message(call.public_words());
    // Only a leaderboard's own buttons name a period. The one under a finished game must not overwrite its board.
    if options.period.is_some() {
        message.replaces.clone_from(&call.request.pressed_message);
    }
    Ok(call.answer(message))
}
