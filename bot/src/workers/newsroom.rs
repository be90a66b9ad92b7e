//! Posts results, leaders, champions and the daily puzzle, where a community has asked for them.

use std::time::Duration;

use saisho_rules::{GameKind, Outcome};

use crate::chat::{Capabilities, Message, Post};
use crate::domain::{DueDuty, Duty, Grade, HostedGame, NewsItem, Place, Player, Puzzle, Season, Standing};
use crate::games;
use crate::service::Service;
use crate::service::records::news::post_soon;
use crate::service::records::standings::season_leaders;
use crate::store::{self, Tx};
use crate::text::{Locale, Text};
use crate::view::club::news;
use crate::view::page::in_messages;

/// The rest follow a few seconds later.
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
) -> store::Result<Option<(&'a HostedGame, &'a Player, Standing)>> {
    let season = Season::at(service.now());
    let results: Vec<&HostedGame> =
        results.iter().rev().filter(|hosted| hosted.game.kind() == kind && hosted.counts()).collect();
    let Some(community) = results.first().map(|hosted| hosted.community) else { return Ok(None) };
    let [leader] = season_leaders(service, tx, community, kind, season).await?[..] else { return Ok(None) };
    if tx.named_leader(community, kind, season).await? == Some(leader.player) {
        return Ok(None);
    }
    Ok(results.into_iter().find_map(|hosted| {
        let winner = hosted.player(hosted.game.outcome().and_then(Outcome::winner)?)?;
        (winner.id == leader.player).then_some((hosted, winner, leader))
    }))
}

pub async fn post_news(service: &Service, due: &DueDuty) -> store::Result<()> {
    let (place, locale, season) = (&due.place, Locale::new(due.place.language), Season::at(service.now()));
    let mut reading = service.store.read().await?;
    let items = reading.news(place.id, MOST_ITEMS_AT_A_TIME).await?;
    let (mut lines, mut results, mut leaders): (Vec<Text>, _, _) = (Vec::new(), Vec::new(), Vec::new());
    let viewer = service.everybody_in(place);

    for &(_, item) in &items {
        match item {
            NewsItem::Result(id) => {
                let hosted = reading.hosted_games(vec![id.0]).await?.pop();
                let hosted = hosted.filter(|hosted| !hosted.is_annulled() && viewer.may_see_game(hosted));
                lines.extend(hosted.as_ref().map(|hosted| news::result(locale, hosted, place.community)));
                results.extend(hosted);
            }
            NewsItem::Round(id, round) => {
                lines.extend(reading.visible_tournament(&viewer, id).await?.map(|it| news::round(locale, &it, round)))
            }
            NewsItem::TournamentWon(id) => {
                lines.extend(reading.visible_tournament(&viewer, id).await?.map(|it| news::tournament_won(locale, &it)))
            }
        }
    }
    // Just after a start, the network has yet to say who can read its channels.
    let must_wait = lines.len() < items.len() && viewer.readers.is_none() && Capabilities::at(place).channels;
    if reading.community_settings(place.community).await?.news == Some(place.id) {
        for &kind in GameKind::ALL {
            if let Some((hosted, leader, standing)) = new_leader(service, &mut reading, &results, kind).await? {
                lines.push(news::new_leader(locale, hosted, leader, &standing, season));
                leaders.push((kind, leader.id));
            }
        }
    }
    drop(reading);

    let mut tx = service.store.write_slice().await?.unprompted();
    if !tx.take_duty(due.id).await? {
        return Ok(());
    }
    if must_wait {
        post_soon(&mut tx, place, service.now()).await?;
        return tx.commit().await;
    }
    tx.remove_news(place.id, items.last().map_or(0, |(number, _)| *number)).await?;
    for (kind, leader) in leaders {
        tx.name_leader(place.community, kind, season, leader).await?;
    }
    if !tx.news(place.id, 1).await?.is_empty() {
        post_soon(&mut tx, place, service.now()).await?;
    }
    service.commit_with(tx, posted(place, in_messages(lines))).await
}

pub async fn post_champions(service: &Service, due: &DueDuty) -> store::Result<()> {
    let (place, locale, this_season) = (&due.place, Locale::new(due.place.language), Season::at(service.now()));
    let (mut reading, season, mut lines) = (service.store.read().await?, this_season.plus(-1), Vec::new());
    for &kind in GameKind::ALL {
        let (leaders, mut champions) =
            (season_leaders(service, &mut reading, place.community, kind, season).await?, Vec::new());
        for leader in leaders.iter().take(news::MOST_NAMES) {
            champions.push(reading.member(place.community, leader.player).await?.user.name);
        }
        lines.extend(
            leaders.first().map(|best| news::champions(locale, kind, season, (&champions, leaders.len()), best)),
        );
    }
    drop(reading);
    let mut tx = service.store.write_slice().await?.unprompted();
    if !tx.take_duty(due.id).await? {
        return Ok(());
    }
    tx.schedule(place, Duty::PostChampions, Some(this_season.end())).await?;
    service.commit_with(tx, posted(place, in_messages(lines))).await
}

pub async fn post_puzzle(service: &Service, due: &DueDuty) -> store::Result<()> {
    let (place, today) = (&due.place, service.now().day());
    let mut reading = service.store.read().await?;
    let kind = reading.community_settings(place.community).await?.game.unwrap_or(games::USUAL_GAME);
    let (mut puzzle, solvers) =
        (reading.daily_puzzle(today, kind).await?, reading.solvers(place.community, today - 1, kind).await?);
    drop(reading);
    if puzzle.is_none() {
        let make = move || saisho_engine::puzzle(kind, Grade::of_day(today).into(), today.cast_unsigned());
        puzzle =
            service.engine.questions.run(&place.owner(), Duration::MAX, make).await.ok().flatten().map(Puzzle::from);
    }

    let (mut tx, now) = (service.store.write_slice().await?.unprompted(), service.now());
    if !tx.take_duty(due.id).await? {
        return Ok(());
    }
    if let Some(next) = tx.community_settings(place.community).await?.puzzle.next_after(now) {
        tx.schedule(place, Duty::PostPuzzle, Some(next)).await?;
    }
    let mut message = None;
    // Once a day, however often an admin changes the hour.
    if let Some(puzzle) = puzzle
        && tx.claim_request(place.address.network, &format!("puzzle {} {today}", place.id), now).await?
    {
        tx.save_daily_puzzle(today, kind, &puzzle).await?;
        message = Some(news::daily_puzzle(
            place,
            &puzzle.start.replay()?,
            puzzle.moves_to_mate,
            Grade::of_day(today),
            &solvers,
        ));
    }
    service.commit_with(tx, posted(place, message)).await
}
