//! `/leaderboard by:daily`: a community's results in today's race.

use saisho_engine::race::daily::Cost;
use saisho_render::chart::{Entry, Square};

use super::queries::{self, RaceResult};
use super::{sharing, view};
use crate::chat::{Action, Post, Role};
use crate::command::{self, RankBy};
use crate::db::{self, Tx};
use crate::domain::{CommunityId, Period, Player, Ranking};
use crate::features::leaderboard::commands::answer;
use crate::features::leaderboard::view::{ROWS_ON_A_PAGE, tab_name, with_chart};
use crate::games::RACED_GAME;
use crate::play::view::audience::{in_picture, short_name};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::play::{Context, Result};
use crate::text::{self, Locale, Text, say};

/// Those who had the greatest lead on a day, with that lead. `None` if everybody was checkmated, or nobody played.
pub async fn winners(tx: &mut Tx, community: CommunityId, day: i64) -> db::Result<Option<(Vec<Player>, i32)>> {
    let results = queries::results(tx, community, day).await?;
    let Some(best) = results.first().and_then(|(_, result)| result.lead) else { return Ok(None) };
    let ids = Vec::from_iter(results.iter().filter(|(_, result)| result.lead == Some(best)).map(|(id, _)| *id));
    Ok(Some((tx.members(community, &ids).await?, best)))
}

struct Row<'a> {
    /// Its position in the whole table, from 0.
    index: usize,
    place: usize,
    player: Player,
    result: &'a RaceResult,
    /// Whether it is the reader's own row, from another page.
    is_apart: bool,
}

impl Row<'_> {
    fn line(&self, locale: Locale) -> Text {
        let key = if self.is_apart { "leaderboard-own-place" } else { "leaderboard-line" };
        say!(
            locale,
            key,
            rank = self.place,
            player = short_name(locale, &self.player),
            score = view::in_a_line(locale, self.result)
        )
    }

    fn entry(&self, locale: Locale, reader: &Player) -> Entry {
        let square = |cost: &Cost| match cost {
            Cost::Nothing => Square::Green,
            Cost::OneCheck => Square::Yellow,
            Cost::More => Square::Red,
        };
        Entry {
            place: self.place,
            name: in_picture(locale, &self.player, self.index + 1),
            squares: self.result.costs.iter().map(square).collect(),
            score: view::lead(locale, self.result.lead).plain(),
            is_own: self.player.id == reader.id,
            is_apart: self.is_apart,
            ..Entry::default()
        }
    }
}

pub async fn show(ctx: &mut Context<'_>, options: &command::Leaderboard) -> Result<Vec<Post>> {
    let locale = ctx.public_locale();
    let today = ctx.now.day();
    let own_try = queries::find(&mut ctx.tx, ctx.me.id, today).await?;
    let community = sharing::home_of(ctx, own_try.as_ref()).await?.community;
    let results = queries::results(&mut ctx.tx, community, today).await?;
    let page = Page::new(options.page, results.len(), ROWS_ON_A_PAGE);
    let on_page = page.skipped()..page.skipped() + page.slice(&results).len();
    let own = results.iter().position(|(player, _)| *player == ctx.me.id).filter(|own| !on_page.contains(own));
    let shown: Vec<usize> = on_page.chain(own).collect();
    let players = ctx.tx.members(community, &Vec::from_iter(shown.iter().map(|&index| results[index].0))).await?;
    let row = |(index, player): (usize, Player)| {
        let result = &results[index].1;
        let place = 1 + results.partition_point(|(_, other)| other.lead > result.lead);
        Row { index, place, player, result, is_apart: Some(index) == own }
    };
    let rows: Vec<Row> = shown.into_iter().zip(players).map(row).collect();

    let streak = queries::streak_of_community(&mut ctx.tx, community, today).await?;
    let streak = if streak > 1 { say!(locale, "daily-streak-here", days = streak) } else { Text::default() };
    let mut lines = vec![view::heading(locale, today)];
    lines.extend(rows.iter().map(|row| row.line(locale)));
    lines.extend(rows.is_empty().then(|| say!(locale, "daily-table-empty")));
    lines.extend([streak.clone(), page.footer(locale)]);

    let tab = |by, page| command::Leaderboard {
        game: Some(RACED_GAME),
        by: Some(by),
        period: Some(Period::All),
        page,
        season: None,
    };
    let check_wins = RankBy::Games(Ranking::CheckWins);
    let others =
        [buttons::daily(locale), Action::new(Role::Other, tab_name(locale, check_wins), tab(check_wins, None))];
    let captions = [tab_name(locale, RankBy::Daily), text::date(locale, today), streak];
    let entries = rows.iter().map(|row| row.entry(locale, &ctx.me)).collect();
    let message = with_chart(locale, Text::lines(lines), captions, entries)
        .with_buttons(others.into_iter().chain(page.buttons(locale, |page| tab(RankBy::Daily, page))));
    Ok(answer(ctx, options, message))
}
