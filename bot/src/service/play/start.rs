//! Turns a challenge into a game.

use super::turn;
use crate::chat::{Message, Post, may_have_threads};
use crate::domain::{Alarms, Fate, HostedGame, Occupant, RecordError, Stage, Timestamp};
use crate::service::context::{Context, Result};
use crate::service::records::fair_play;
use crate::service::{Service, cards};
use crate::store::{self, Tx};
use crate::text::say;
use crate::view::audience::{Audience, announce, player_name};
use crate::view::board::{self, Occasion};

/// For one player in one community.
pub const MOST_RUNNING_GAMES: usize = 100;

/// Seats the caller, unless the computer has the other seat, and posts the first board.
pub(super) async fn start(ctx: &mut Context<'_>, mut hosted: HostedGame) -> Result<Vec<Post>> {
    ctx.expect_in_time(&hosted).await?;
    if !hosted.is_against_computer() {
        hosted.invited_seat_mut().occupant = Occupant::Person(ctx.me.clone());
    }
    ctx.expect_nobody_banned(&hosted).await?;
    expect_room_for(ctx, &hosted).await?;
    cards::close(&mut ctx.tx, &mut hosted, Fate::Accepted).await?;
    let mut boards = begin(ctx.service, &mut ctx.tx, &mut hosted, ctx.now).await?;
    if !hosted.is_played_in(ctx.here.id) {
        boards.push(ctx.audience_elsewhere(&hosted).post(|audience| board::message(audience, Occasion::Started)));
    }
    Ok(with_word_of_threads(&hosted, boards))
}

pub(in crate::service) async fn expect_room_for(ctx: &mut Context<'_>, hosted: &HostedGame) -> Result<()> {
    for seat in &hosted.seats {
        if let Some(player) = seat.player()
            && ctx.tx.running_games_of(player.id, seat.place.community).await? >= MOST_RUNNING_GAMES
        {
            let player = player_name(ctx.locale, player);
            return Err(say!(ctx.locale, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
    }
    Ok(())
}

/// Puts a line before each board that is to go into a new thread, since the reply to a command cannot.
pub(in crate::service) fn with_word_of_threads(hosted: &HostedGame, boards: Vec<Post>) -> Vec<Post> {
    let word = |audience: &Audience| Message::public(say!(audience.locale, "game-has-thread", id = hosted.id));
    let with_word = |board: Post| {
        let word = board.message.new_thread.as_ref().map(|_| Audience::new(hosted, &board.place).post(word));
        word.into_iter().chain([board])
    };
    boards.into_iter().flat_map(with_word).collect()
}

/// Starts a stored game whose seats are taken, and returns its first boards.
pub async fn begin(
    service: &Service,
    tx: &mut Tx,
    hosted: &mut HostedGame,
    now: Timestamp,
) -> store::Result<Vec<Post>> {
    let (mut places_with_newcomer, mut avoided_cubes) = (Vec::new(), Vec::new());
    for seat in &hosted.seats {
        let Some(player) = seat.player() else { continue };
        avoided_cubes.extend(tx.last_race_cube(player.id).await?);
        if !tx.has_played(player.id, hosted.game.kind(), hosted.id).await? {
            places_with_newcomer.push(seat.place.id);
        }
    }
    if hosted.is_race() {
        // The computer keeps out of every game on the cube of a rated race, so no two should share one.
        avoided_cubes.extend(tx.cubes_in_play(hosted.community).await?);
        let opened = service.deal_opening(&avoided_cubes).and_then(|opening| opening.game(hosted.game.setup().fog));
        hosted.game = opened.ok_or(RecordError::Field("opening", String::new()))?;
    }
    // An invitation's code must go first: while it has one, a game counts nowhere.
    hosted.stage = Stage::Running { offer: None, alarms: Alarms::default() };
    fair_play::judge_start(tx, hosted, now).await?;
    tx.save_start(hosted).await?;
    turn::save(tx, hosted, now).await?;

    let mut boards = announce(hosted, |audience| match places_with_newcomer.contains(&audience.place.id) {
        true => board::first_for_newcomer(audience),
        false => board::message(audience, Occasion::Started),
    });
    for board in &mut boards {
        if may_have_threads(&board.place.address) && tx.community_settings(board.place.community).await?.wants_threads()
        {
            board.message.new_thread = Some(board::thread_title(&Audience::new(hosted, &board.place)));
        }
    }
    Ok(boards)
}
