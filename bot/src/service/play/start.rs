//! Turns a challenge into a game.

use super::turn;
use crate::chat::{Message, Post, may_have_threads};
use crate::domain::{Alarms, Contest, Fate, Occupant, RecordError, Stage, Timestamp};
use crate::service::call::{Call, Result};
use crate::service::records::fair_play;
use crate::service::{Service, cards};
use crate::store::{self, Tx};
use crate::text::say;
use crate::view::audience::{Audience, announce, player_name};
use crate::view::board::{self, Occasion};

/// For one player in one community.
pub const MOST_RUNNING_GAMES: usize = 100;

/// Seats the caller, unless the computer has the other seat, and posts the first board.
pub(super) async fn start(call: &mut Call<'_>, mut contest: Contest) -> Result<Vec<Post>> {
    call.expect_in_time(&contest).await?;
    if !contest.is_against_computer() {
        contest.invited_seat_mut().occupant = Occupant::Person(call.me.clone());
    }
    call.expect_nobody_banned(&contest).await?;
    expect_room_for(call, &contest).await?;
    cards::close(&mut call.tx, &mut contest, Fate::Accepted).await?;
    let mut boards = begin(call.service, &mut call.tx, &mut contest, call.now).await?;
    if !contest.is_played_in(call.here.id) {
        boards.push(call.audience_elsewhere(&contest).post(|audience| board::message(audience, Occasion::Started)));
    }
    Ok(with_word_of_threads(&contest, boards))
}

pub(in crate::service) async fn expect_room_for(call: &mut Call<'_>, contest: &Contest) -> Result<()> {
    for seat in &contest.seats {
        if let Some(player) = seat.player()
            && call.tx.running_games_of(player.id, seat.place.community).await? >= MOST_RUNNING_GAMES
        {
            let player = player_name(call.words, player);
            return Err(say!(call.words, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
    }
    Ok(())
}

/// Puts a line before each board that is to go into a new thread, since the reply to a command cannot.
pub(in crate::service) fn with_word_of_threads(contest: &Contest, boards: Vec<Post>) -> Vec<Post> {
    let word = |audience: &Audience| Message::public(say!(audience.words, "game-has-thread", id = contest.id));
    let with_word = |board: Post| {
        let word = board.message.new_thread.as_ref().map(|_| Audience::new(contest, &board.place).post(word));
        word.into_iter().chain([board])
    };
    boards.into_iter().flat_map(with_word).collect()
}

/// Starts a stored contest whose seats are taken, and returns its first boards.
pub async fn begin(service: &Service, tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<Vec<Post>> {
    let (mut places_with_newcomer, mut avoided_cubes) = (Vec::new(), Vec::new());
    for seat in &contest.seats {
        let Some(player) = seat.player() else { continue };
        avoided_cubes.extend(tx.last_race_cube(player.id).await?);
        if !tx.has_played(player.id, contest.game.kind(), contest.id).await? {
            places_with_newcomer.push(seat.place.id);
        }
    }
    if contest.is_race() {
        // The computer keeps out of every game on the cube of a rated race, so no two should share one.
        avoided_cubes.extend(tx.cubes_in_play(contest.community).await?);
        let opened = service.deal_opening(&avoided_cubes).and_then(|opening| opening.game(contest.game.setup().fog));
        contest.game = opened.ok_or(RecordError::Field("opening", String::new()))?;
    }
    // An invitation's code must go first: while it has one, a game counts nowhere.
    contest.stage = Stage::Running { offer: None, alarms: Alarms::default() };
    fair_play::judge_start(tx, contest, now).await?;
    tx.save_start(contest).await?;
    turn::save(tx, contest, now).await?;

    let mut boards = announce(contest, |audience| match places_with_newcomer.contains(&audience.place.id) {
        true => board::first_for_newcomer(audience),
        false => board::message(audience, Occasion::Started),
    });
    for board in &mut boards {
        if may_have_threads(&board.place.address) && tx.community_settings(board.place.community).await?.wants_threads()
        {
            board.message.new_thread = Some(board::thread_title(&Audience::new(contest, &board.place)));
        }
    }
    Ok(boards)
}
