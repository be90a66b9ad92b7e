//! Turns a challenge into a game.

use saisho_rules::Side;
use sqlx::{query, query_scalar};

use super::view::audience::{Audience, announce, player_name};
use super::view::board::{self, Occasion};
use super::{Context, Result, Service, fair_play, posted_cards, turn};
use crate::chat::{Capabilities, Message, Placement, Post, may_have_threads};
use crate::db::{self, Tx};
use crate::domain::{
    Alarms, Deal, HostedGame, Occupant, PlayerId, Record, RecordError, Resolution, Stage, Switch, Timestamp,
};
use crate::text::say;

/// The limit for one player in one community.
pub const MOST_RUNNING_GAMES: usize = 100;

/// Seats the caller, unless the computer has the other seat, and posts the first board.
pub async fn start(ctx: &mut Context<'_>, mut hosted: HostedGame) -> Result<Vec<Post>> {
    ctx.ensure_in_time(&hosted).await?;
    if !hosted.is_against_computer() {
        hosted.invited_seat_mut().occupant = Occupant::Person(ctx.me.clone());
    }
    ctx.ensure_nobody_banned(&hosted).await?;
    ensure_room_for(ctx, &hosted).await?;
    posted_cards::close(&mut ctx.tx, &mut hosted, Resolution::Accepted).await?;
    let mut boards = begin(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    if !hosted.is_played_in(ctx.here.id) {
        boards.push(ctx.audience_elsewhere(&hosted).post(|audience| board::message(audience, Occasion::Started)));
    }
    Ok(with_thread_notices(&hosted, boards))
}

pub async fn ensure_room_for(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    for seat in &hosted.seats {
        let Some(player) = seat.player() else { continue };
        let running = query_scalar! {
            "SELECT count(*) FROM seats CROSS JOIN places ON places.id = place_id
             CROSS JOIN games ON games.id = game_id
             WHERE player_id = ? AND live = 1 AND places.community_id = ? AND phase = 'running'",
            player.id, seat.place.community
        };
        if running.fetch_one(ctx.tx.conn()).await? >= MOST_RUNNING_GAMES as i64 {
            let player = player_name(ctx.locale, player);
            return Err(say!(ctx.locale, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
    }
    Ok(())
}

/// A reply to a command cannot go into a new thread. So before each board that will, this puts a line for the reply.
pub fn with_thread_notices(hosted: &HostedGame, boards: Vec<Post>) -> Vec<Post> {
    let word = |audience: &Audience| Message::public(say!(audience.locale, "game-has-thread", id = hosted.id));
    let with_word = |board: Post| {
        let word = (matches!(board.message.delivery.placement, Placement::NewThread(_))
            && Capabilities::at(&board.place).channels)
            .then(|| Audience::new(hosted, &board.place).post(word));
        word.into_iter().chain([board])
    };
    boards.into_iter().flat_map(with_word).collect()
}

/// Whether a player has had a game of this kind before this one.
async fn has_played_before(tx: &mut Tx, player: PlayerId, hosted: &HostedGame) -> db::Result<bool> {
    let earlier = query! {
        "SELECT game_id FROM seats CROSS JOIN games ON games.id = game_id
         WHERE player_id = ? AND game_id <> ? AND kind = ? AND phase IN ('running', 'finished') LIMIT 1",
        player, hosted.id, hosted.game.kind().name()
    };
    Ok(earlier.fetch_optional(tx.conn()).await?.is_some())
}

/// Deals a race's opening, on a cube that neither player had last time. It also avoids the cubes of the community's
/// other races, since the computer keeps out of every game on the cube of a rated one.
async fn deal_race(service: &Service, tx: &mut Tx, hosted: &mut HostedGame) -> db::Result<()> {
    let [black, white] = Side::BOTH.map(|side| hosted.player(side).map(|player| player.id));
    let avoided = query_scalar! {
        "SELECT cube FROM games INDEXED BY live_games
         WHERE community_id = ? AND phase IN ('challenge', 'running') AND race
         UNION SELECT last_race_cube FROM players WHERE id IN (?, ?)",
        hosted.community, black, white
    };
    let avoided = Vec::from_iter(avoided.fetch_all(tx.conn()).await?.into_iter().filter_map(|code| code?.parse().ok()));
    let opened = service.deal_opening(&avoided).and_then(|opening| opening.game(hosted.game.setup().fog));
    hosted.game = opened.ok_or(RecordError::Field("opening", String::new()))?;
    let cube = Record::of(&hosted.game).cube;
    tx.execute(query!("UPDATE games SET cube = ? WHERE id = ?", cube, hosted.id)).await?;
    tx.execute(query!("UPDATE players SET last_race_cube = ? WHERE id IN (?, ?)", cube, black, white)).await
}

/// Starts a stored game whose seats are taken, and returns its first boards.
pub async fn begin(service: &Service, tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> db::Result<Vec<Post>> {
    let mut places_with_newcomer = Vec::new();
    for seat in &hosted.seats {
        if let Some(player) = seat.player()
            && !has_played_before(tx, player.id, hosted).await?
        {
            places_with_newcomer.push(seat.place.id);
        }
    }
    if hosted.deal == Deal::Race {
        deal_race(service, tx, hosted).await?;
    }
    // Set this before judging the start: a game that still has an invitation's code never counts.
    hosted.stage = Stage::Running { offer: None, alarms: Alarms::default() };
    fair_play::judge_start(tx, hosted, now).await?;
    // Whoever took an open challenge may have swapped the sides.
    tx.execute(query!("UPDATE games SET challenger = ? WHERE id = ?", hosted.challenger.name(), hosted.id)).await?;
    tx.save_seats(hosted).await?;
    turn::save(service, tx, hosted, now).await?;

    let mut boards = announce(hosted, |audience| match places_with_newcomer.contains(&audience.place.id) {
        true => board::first_for_newcomer(audience),
        false => board::message(audience, Occasion::Started),
    });
    for board in boards.iter_mut().filter(|board| may_have_threads(&board.place.address)) {
        let wanted = tx.community_settings(board.place.community).await?.threads.map(|switch| switch == Switch::On);
        // A room has one timeline for everything, which a tournament's boards would fill.
        let by_default = hosted.tournament().is_some() && !Capabilities::at(&board.place).channels;
        if wanted.unwrap_or(by_default) {
            let title = board::thread_title(&Audience::new(hosted, &board.place));
            board.message.delivery.placement = Placement::NewThread(title);
        }
    }
    Ok(boards)
}
