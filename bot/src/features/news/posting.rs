//! Posts results, leaders, champions and the daily post, where a community has asked for them.

use std::time::Duration;

use saisho_rules::{GameKind, Outcome};
use sqlx::{query, query_scalar};

use super::queue::{self, NewsItem, NewsTask, post_soon};
use super::view;
use crate::chat::{Capabilities, Message, Post};
use crate::db::{self, Tx};
use crate::domain::{Grade, HostedGame, Place, Player, PlayerId, Season};
use crate::features::coach::puzzle;
use crate::features::daily;
use crate::features::exercise::Puzzle;
use crate::features::leaderboard::standings::{Standing, season_leaders};
use crate::features::tournament::queries::load_visible;
use crate::games::{self, Descriptor};
use crate::play::Service;
use crate::play::view::buttons;
use crate::play::view::page::in_messages;
use crate::tasks::{self, Job};
use crate::text::Locale;

/// The most items posted by one run of the task. The rest follow a few seconds later.
const MOST_ITEMS_AT_A_TIME: u32 = 40;

fn posted(place: &Place, messages: impl IntoIterator<Item = Message>) -> Vec<Post> {
    messages.into_iter().map(|message| Post::new(place.clone(), message)).collect()
}

/// The winner of one of these games who now leads its season alone, unless the news has said so already.
async fn new_leader<'a>(
    service: &Service,
    tx: &mut Tx,
    results: &'a [HostedGame],
    kind: GameKind,
) -> db::Result<Option<(&'a HostedGame, &'a Player, Standing)>> {
    let season = Season::at(service.now());
    let results: Vec<&HostedGame> =
        results.iter().rev().filter(|hosted| hosted.game.kind() == kind && hosted.counts()).collect();
    let Some(community) = results.first().map(|hosted| hosted.community) else { return Ok(None) };
    let [leader] = season_leaders(tx, community, kind, season).await?[..] else { return Ok(None) };
    let named = query_scalar! {
        "SELECT player_id FROM leaders WHERE (community_id, kind, season) = (?, ?, ?)",
        community, kind.name(), season.to_string()
    };
    if named.fetch_optional(tx.conn()).await? == Some(leader.player) {
        return Ok(None);
    }
    Ok(results.into_iter().find_map(|hosted| {
        let winner = hosted.player(hosted.game.outcome().and_then(Outcome::winner)?)?;
        (winner.id == leader.player).then_some((hosted, winner, leader))
    }))
}

pub async fn run(service: &Service, job: &Job) -> db::Result<()> {
    match job.task()? {
        NewsTask::Items => post_items(service, job).await,
        NewsTask::Puzzle => post_daily(service, job).await,
        NewsTask::Champions => post_champions(service, job).await,
    }
}

async fn post_items(service: &Service, job: &Job) -> db::Result<()> {
    let place = &job.place;
    let locale = Locale::new(place.language);
    let season = Season::at(service.now());
    let mut reading = service.store.read().await?;
    let items = queue::waiting(&mut reading, place.id, MOST_ITEMS_AT_A_TIME).await?;
    let mut lines = Vec::new();
    let mut results = Vec::new();
    let viewer = service.everybody_in(place);

    for &(_, item) in &items {
        match item {
            NewsItem::Result(id) => {
                let hosted = reading.hosted_games(vec![id]).await?.pop();
                let hosted = hosted.filter(|hosted| !hosted.is_annulled() && viewer.may_see_game(hosted));
                lines.extend(hosted.as_ref().map(|hosted| view::result(locale, hosted, place.community)));
                results.extend(hosted);
            }
            NewsItem::Round(id, round) => {
                lines.extend(load_visible(&mut reading, &viewer, id).await?.map(|it| view::round(locale, &it, round)))
            }
            NewsItem::TournamentWon(id) => {
                lines.extend(load_visible(&mut reading, &viewer, id).await?.map(|it| view::tournament_won(locale, &it)))
            }
        }
    }
    // Just after start-up, the network has not yet said who can read its channels.
    let must_wait = lines.len() < items.len() && viewer.readers.is_none() && Capabilities::at(place).channels;
    let mut leaders = Vec::new();
    if reading.community_settings(place.community).await?.news == Some(place.id) {
        for &kind in GameKind::ALL {
            if let Some((hosted, leader, standing)) = new_leader(service, &mut reading, &results, kind).await? {
                lines.push(view::new_leader(locale, hosted, leader, &standing, season));
                leaders.push((kind, leader.id));
            }
        }
    }
    drop(reading);

    let mut tx = service.store.write_slice().await?.low_priority();
    if !job.finish(&mut tx).await? {
        return Ok(());
    }
    if must_wait {
        post_soon(&mut tx, place, service.now()).await?;
        return tx.commit().await;
    }
    let last = items.last().map(|(number, _)| number);
    tx.execute(query!("DELETE FROM news WHERE place_id = ? AND id <= ?", place.id, last)).await?;
    for (kind, leader) in leaders {
        let name_leader = query! {
            "REPLACE INTO leaders (community_id, player_id, kind, season)
             SELECT community_id, player_id, ?, ? FROM members WHERE community_id = ? AND player_id = ?",
            kind.name(), season.to_string(), place.community, leader
        };
        tx.execute(name_leader).await?;
    }
    if !queue::waiting(&mut tx, place.id, 1).await?.is_empty() {
        post_soon(&mut tx, place, service.now()).await?;
    }
    service.commit_with(tx, posted(place, in_messages(lines))).await
}

async fn post_champions(service: &Service, job: &Job) -> db::Result<()> {
    let place = &job.place;
    let this_season = Season::at(service.now());
    let season = this_season.plus(-1);
    let locale = Locale::new(place.language);
    let mut reading = service.store.read().await?;
    let mut lines = Vec::new();
    for &kind in GameKind::ALL {
        let leaders = season_leaders(&mut reading, place.community, kind, season).await?;
        let ids: Vec<PlayerId> = leaders.iter().map(|leader| leader.player).collect();
        let champions = reading.members(place.community, &ids).await?;
        lines.extend(leaders.first().map(|best| view::champions(locale, kind, season, &champions, best)));
    }
    drop(reading);
    let mut tx = service.store.write_slice().await?.low_priority();
    if !job.finish(&mut tx).await? {
        return Ok(());
    }
    tasks::schedule(&mut tx, place, &NewsTask::Champions, Some(this_season.end())).await?;
    service.commit_with(tx, posted(place, in_messages(lines))).await
}

/// Today's puzzle for a game, made now if nobody has asked for it yet.
async fn todays_puzzle(service: &Service, place: &Place, kind: GameKind, today: i64) -> db::Result<Option<Puzzle>> {
    let stored = puzzle::stored_daily(&mut service.store.read().await?, today, kind).await?;
    if stored.is_some() {
        return Ok(stored);
    }
    let make = move || saisho_engine::puzzle(kind, Grade::of_day(today).into(), today.cast_unsigned());
    Ok(service.engine.questions.run(&place.owner(), Duration::MAX, make).await.ok().flatten().map(Puzzle::from))
}

/// Posts yesterday's winners and today's race. Where the usual game has no races, its puzzle goes above them.
async fn post_daily(service: &Service, job: &Job) -> db::Result<()> {
    let place = &job.place;
    let today = service.now().day();
    let mut reading = service.store.read().await?;
    let kind = reading.community_settings(place.community).await?.game.unwrap_or(games::DEFAULT_GAME);
    let solvers = puzzle::solvers(&mut reading, place.community, today - 1, kind).await?;
    let winners = daily::table::winners(&mut reading, place.community, today - 1).await?;
    let streak = daily::queries::streak_of_community(&mut reading, place.community, today).await?;
    drop(reading);
    let puzzle =
        if Descriptor::of(kind).has_races() { None } else { todays_puzzle(service, place, kind, today).await? };

    let mut tx = service.store.write_slice().await?.low_priority();
    let now = service.now();
    if !job.finish(&mut tx).await? {
        return Ok(());
    }
    if let Some(next) = tx.community_settings(place.community).await?.puzzle.next_after(now, &place.zone) {
        tasks::schedule(&mut tx, place, &NewsTask::Puzzle, Some(next)).await?;
    }
    let mut message = None;
    // Once a day, however often an admin changes the hour.
    let note_day = query!("UPDATE places SET puzzle_day = ?1 WHERE id = ?2 AND puzzle_day IS NOT ?1", today, place.id);
    if tx.changes_any(note_day).await? {
        let race = view::daily_race(Locale::new(place.language), today, winners, streak);
        message = Some(match puzzle {
            Some(puzzle) => {
                puzzle::store_daily(&mut tx, today, kind, &puzzle).await?;
                let game = puzzle.start.replay()?;
                view::daily_puzzle(place, &game, puzzle.moves_to_mate, Grade::of_day(today), &solvers, race)
            }
            None => Message::public(race).with_buttons([buttons::daily(Locale::new(place.language))]),
        });
    }
    service.commit_with(tx, posted(place, message)).await
}
