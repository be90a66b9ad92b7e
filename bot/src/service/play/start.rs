//! Turns a challenge into a game.

use saisho_rules::Side;

use super::turn;
use crate::chat::{Message, Post, may_have_threads};
use crate::domain::{Alarms, Contest, Fate, Occupant, Stage};
use crate::service::call::{Call, Result};
use crate::service::cards;
use crate::service::records::fair_play;
use crate::text::say;
use crate::view::audience::{Audience, player_name};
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
    let (mut places_with_newcomer, mut last_cubes) = (Vec::new(), Vec::new());
    for seat in &contest.seats {
        let Some(player) = seat.player() else { continue };
        if call.tx.running_games_of(player.id, seat.place.community).await? >= MOST_RUNNING_GAMES {
            let player = player_name(call.words, player);
            return Err(say!(call.words, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
        last_cubes.extend(call.tx.last_race_cube(player.id).await?);
        if !call.tx.has_played(player.id, contest.game.kind(), contest.id).await? {
            places_with_newcomer.push(seat.place.id);
        }
    }
    if contest.is_race() {
        let opened = call.deal_opening(&last_cubes)?.game(contest.game.setup().fog);
        contest.game = opened.ok_or_else(|| say!(call.words, "apology"))?;
    }
    cards::close(&mut call.tx, &mut contest, Fate::Accepted).await?;
    // An invitation's code must go first: while it has one, a game counts nowhere.
    contest.stage = Stage::Running { offer: None, alarms: Alarms::default() };
    fair_play::judge_start(&mut call.tx, &mut contest, call.now).await?;
    call.tx.save_start(&contest).await?;
    turn::save(&mut call.tx, &mut contest, call.now).await?;

    let first_board = |audience: &Audience| match board::message(audience, Occasion::Started) {
        board if places_with_newcomer.contains(&audience.place.id) => board::offering_lesson(audience, board),
        board => board,
    };
    let mut posts = Vec::new();
    for mut post in call.announce(&contest, first_board) {
        let audience = Audience::new(&contest, &post.place);
        if Side::BOTH.into_iter().any(|side| audience.is_place_of(side))
            && may_have_threads(&post.place.address)
            && call.tx.community_settings(post.place.community).await?.wants_threads()
        {
            posts.push(audience.post(|_| Message::public(say!(audience.words, "game-has-thread", id = contest.id))));
            post.message.new_thread = Some(board::thread_title(&audience));
        }
        posts.push(post);
    }
    Ok(posts)
}
