//! `/leaderboard`.

use saisho_rules::GameKind;

use crate::chat::Post;
use crate::command;
use crate::domain::{Period, Ranking, Rating, Score, Standing, rank};
use crate::games::{self, Descriptor};
use crate::service::call::{Call, Result};
use crate::text::say;
use crate::view::leaderboard::{Leaderboard, Row};
use crate::view::page::Page;

const PLAYERS_ON_A_PAGE: usize = 10;

/// Everyone who has played in the period, in no order.
async fn standings(call: &mut Call<'_>, kind: GameKind, by: Ranking, period: Period) -> Result<Vec<Standing>> {
    let (community, first_day) = (call.here.community, period.first_day(call.now));
    if by != Ranking::Rating {
        let scores = call.tx.scores(community, kind, first_day).await?.into_iter();
        return Ok(scores.map(|(player, score)| Standing { player, score, rating: Rating::default() }).collect());
    }
    let is_active = |rating: &Rating| first_day.zip(rating.played_at).is_none_or(|(first, at)| at.day() >= first);
    let ratings = call.tx.ratings(community, kind, None).await?.into_iter().filter(|(_, rating)| is_active(rating));
    Ok(ratings
        .map(|(player, rating)| Standing { player, score: Score::default(), rating: rating.at(call.now) })
        .collect())
}

async fn row(call: &mut Call<'_>, (rank, standing): (usize, Standing)) -> Result<Row> {
    let name = match standing.player == call.me.id {
        true => call.me.user.name.clone(),
        false => call.tx.member(call.here.community, standing.player).await?.user.name,
    };
    Ok(Row { rank, name, standing })
}

pub async fn show(call: &mut Call<'_>, options: &command::Leaderboard) -> Result<Vec<Post>> {
    let kind = call.game_or_usual(options.game);
    let (by, period) = (options.by.unwrap_or(Ranking::Wins), options.period.unwrap_or(Period::All));
    if !Descriptor::of(kind).rankings.contains(&by) {
        return Err(say!(call.words, "leaderboard-no-checks", game = games::name(call.words, kind)).into());
    }
    let ranked = rank(standings(call, kind, by, period).await?, by);
    let page = Page::new(options.page, ranked.len(), PLAYERS_ON_A_PAGE);
    let mut rows = Vec::new();
    for &shown in page.slice(&ranked) {
        rows.push(row(call, shown).await?);
    }
    let is_me = |(_, standing): &(usize, Standing)| standing.player == call.me.id;
    let own_row = match ranked.iter().copied().find(is_me).filter(|_| !page.slice(&ranked).iter().any(is_me)) {
        Some(mine) => Some(row(call, mine).await?),
        None => None,
    };
    Ok(call.answer(Leaderboard { kind, by, period, page, rows, own_row }.message(call.public_words())))
}
