//! `/accept`, `/decline` and `/join`.

use saisho_rules::Side;

use super::board::{self, Occasion};
use super::call::{Audience, Call, Result, name_of};
use super::lookup::prefer;
use super::{finish, lesson, offers};
use crate::chat::Message;
use crate::command::{Invocation, fold};
use crate::model::{Contest, Phase, Post, Seat};
use crate::text::{Text, games, say};

/// For one player in one community.
pub const MOST_RUNNING_GAMES: usize = 100;

/// The challenge, or the game with an offer, that is being answered. One put to the caller comes before any other.
async fn find(call: &mut Call<'_>, command: &Invocation, open_ones: bool) -> Result<Contest> {
    let me = call.me.id;
    let contest = match command.game_id() {
        Some(id) => call.contest_by_id(id).await?,
        None => {
            let mut found = call.my_contests_here().await?;
            if open_ones {
                let open = call.tx.live_contests_seating(None, call.here.id).await?;
                found
                    .extend(open.into_iter().filter(|contest| contest.side_of(me).is_none() && contest.code.is_none()));
            }
            found.retain(|contest| contest.phase == Phase::Challenge || contest.offer.is_some());
            prefer(&mut found, |contest| contest.asks(me));
            prefer(&mut found, |contest| contest.side_of(me).is_none());
            call.the_only(command, found, say!(call.words, "no-challenge"))?
        }
    };
    // A challenge's old button must not answer an offer made later in its game.
    let means_offer = command.get("offer").is_some() || contest.offer.is_some() && !call.was_pressed();
    call.expect_phase(&contest, if means_offer { Phase::Running } else { Phase::Challenge })?;
    let invited = contest.challenger.opponent();
    let is_reserved = contest.player(invited).is_some() || contest.code.is_some();
    if !means_offer && is_reserved && contest.side_of(me).is_none() {
        return Err(say!(call.words, "challenge-not-yours", opponent = name_of(call.words, &contest, invited)).into());
    }
    Ok(contest)
}

fn refuse_own(call: &Call<'_>, contest: &Contest) -> Result<()> {
    match contest.side_of(call.me.id) == Some(contest.challenger) {
        true => Err(say!(call.words, "accept-own", opponent = call.opponent_in(contest)).into()),
        false => Ok(()),
    }
}

pub async fn accept(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = find(call, command, true).await?;
    if contest.phase == Phase::Running {
        return offers::accept(call, command, contest).await;
    }
    refuse_own(call, &contest)?;
    start(call, contest).await
}

pub async fn join(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    call.expect_allowed_channel()?;
    let code: String = fold(command.get("code").unwrap_or_default())
        .to_uppercase()
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    // The clock that would expire it may belong to a network that is down.
    let is_open = |contest: &Contest| contest.alarms.deadline.is_some_and(|expiry| call.now < expiry);
    let mut contest =
        call.tx.contest_by_code(&code).await?.filter(is_open).ok_or_else(|| say!(call.words, "no-such-code"))?;
    refuse_own(call, &contest)?;
    contest.seats[contest.challenger.opponent().index()].place = call.here.clone();
    start(call, contest).await
}

/// Seats the caller and starts the game.
pub async fn start(call: &mut Call<'_>, mut contest: Contest) -> Result<Vec<Post>> {
    call.expect_in_time(&contest).await?;
    if contest.level.is_none() {
        contest.seats[contest.challenger.opponent().index()].player = Some(call.me.clone());
    }
    for side in Side::BOTH {
        let Seat { player: Some(player), place, .. } = contest.seat(side) else { continue };
        if call.tx.running_games_of(player.id, place.community).await? >= MOST_RUNNING_GAMES {
            let player = name_of(call.words, &contest, side);
            return Err(say!(call.words, "too-many-games", player = player, most = MOST_RUNNING_GAMES).into());
        }
    }
    (contest.phase, contest.code) = (Phase::Running, None);
    call.tx.save_seats(&contest).await?;
    finish::save(&mut call.tx, &mut contest, call.now).await?;

    let mut newcomers = Vec::new();
    for Seat { player, place, .. } in &contest.seats {
        if let Some(player) = player
            && !call.tx.has_played(player.id, contest.game.kind(), contest.id).await?
        {
            newcomers.push(place.id);
        }
    }
    let mut posts = Vec::new();
    for mut post in call.announce(&contest, |audience| board::message(audience, Occasion::Started)) {
        let (place, audience) = (&post.place, Audience::new(&contest, &post.place));
        if newcomers.contains(&place.id) {
            let (words, kind) = (audience.words, contest.game.kind());
            let offer = say!(words, "lesson-offer", game = games::name(words, kind), name = kind.name());
            post.message.text = Text::lines([post.message.text, offer]);
            post.message = post.message.with_buttons([lesson::button(words, kind)]);
        }
        let is_a_seat = Side::BOTH.into_iter().any(|side| audience.is_place_of(side));
        if is_a_seat
            && place.address.may_have_threads()
            && call.tx.community_preferences(place.community).await?.wants_threads()
        {
            let (words, id) = (audience.words, contest.id);
            let [black, white] = Side::BOTH.map(|side| audience.name(side));
            let title = say!(
                words,
                "thread-title",
                id = id,
                game = games::name(words, contest.game.kind()),
                black = black,
                white = white
            );
            let notice = audience.post(|_| Message::public(say!(words, "game-has-thread", id = id)));
            post.message.new_thread = Some(title.plain());
            posts.push(notice);
        }
        posts.push(post);
    }
    Ok(posts)
}

pub async fn decline(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let mut contest = find(call, command, false).await?;
    if contest.phase == Phase::Running {
        return offers::decline(call, command, contest).await;
    }
    let (id, challenger) = (contest.id, contest.challenger);
    let Some(my_side) = contest.side_of(call.me.id) else {
        return Err(say!(call.words, "decline-open", challenger = name_of(call.words, &contest, challenger)).into());
    };
    finish::cancel(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| {
        let words = audience.words;
        Message::public(if my_side == challenger {
            say!(words, "challenge-withdrawn", challenger = audience.name(challenger), id = id)
        } else {
            say!(
                words,
                "challenge-declined",
                challenger = audience.ping(challenger),
                opponent = audience.name(my_side),
                id = id
            )
        })
    }))
}
