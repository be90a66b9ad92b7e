//! Striking games from the record, and putting them back.

use saisho_rules::{Outcome, Side};

use crate::chat::{Capabilities, Message, Post};
use crate::domain::{Chore, Contest, GameId, Phase, Player, Stage, record};
use crate::service::call::{Call, Result};
use crate::service::play::turn;
use crate::service::records::results;
use crate::store::Gain;
use crate::text::say;
use crate::view::audience::{announce, player_name};
use crate::view::board::{self, Occasion};
use crate::view::questions;

async fn our_game(call: &mut Call<'_>, id: GameId) -> Result<Contest> {
    let found = call.tx.visible_contest(&call.viewer(), id).await?;
    let is_ours = |contest: &Contest| {
        call.may_mean(contest) && contest.places().any(|place| place.community == call.here.community)
    };
    let ours = found.filter(is_ours);
    Ok(ours.ok_or_else(|| say!(call.words, "no-such-game", id = id))?)
}

async fn strike(call: &mut Call<'_>, contest: &mut Contest, boards: &mut Vec<Post>) -> Result<()> {
    let was_running = contest.is_running();
    contest.stage = match contest.phase() {
        Phase::Offered | Phase::Cancelled => {
            turn::cancel(&mut call.tx, contest, call.now).await?;
            Stage::Cancelled { annulled: true }
        }
        Phase::Running => {
            turn::conclude(&mut call.tx, contest, Outcome::Aborted, call.now).await.map(|()| Stage::over(true))?
        }
        Phase::Over => return Ok(results::set_annulled(&mut call.tx, contest, true, call.here.address.network).await?),
    };
    if was_running {
        boards.extend(announce(contest, |audience| Message {
            replaces_latest: Capabilities::at(audience.place).edits,
            ..board::message(audience, Occasion::Annulled)
        }));
    }
    Ok(call.tx.save_progress(contest).await?)
}

/// False if the game was running and cannot go on: a player has been forgotten or banned, or its tournament has moved on.
async fn put_back(call: &mut Call<'_>, contest: &mut Contest, boards: &mut Vec<Post>) -> Result<bool> {
    if contest.game.outcome() != Some(Outcome::Aborted) {
        results::set_annulled(&mut call.tx, contest, false, call.here.address.network).await?;
        return Ok(true);
    }
    if contest.tournament().is_some() {
        return Ok(false);
    }
    for seat in Side::BOTH.map(|side| contest.seat(side)) {
        if let Some(player) = seat.player()
            && (player.is_forgotten() || call.tx.is_banned(seat.place.community, &player.user.id).await?)
        {
            return Ok(false);
        }
    }
    contest.game = record::rewound(&contest.game, 0).ok_or_else(|| say!(call.words, "apology"))?;
    contest.banks = [contest.limit.bank; 2];
    // Any review of it ends where it was annulled.
    call.tx.remove_review(contest.id).await?;
    turn::save(&mut call.tx, contest, call.now).await?;
    call.tx.save_seats(contest).await?;
    boards.extend(announce(contest, |audience| board::message(audience, Occasion::Restored)));
    Ok(true)
}

pub async fn annul(call: &mut Call<'_>, id: GameId, is_confirmed: bool) -> Result<Vec<Post>> {
    let (mut contest, mut boards) = (our_game(call, id).await?, Vec::new());
    if contest.is_annulled() {
        return Err(say!(call.words, "already-annulled", id = id).into());
    } else if contest.phase() == Phase::Cancelled {
        return Err(say!(call.words, "game-cancelled", id = id).into());
    } else if contest.game.outcome() == Some(Outcome::Aborted) {
        return Err(say!(call.words, "annul-aborted", id = id).into());
    } else if !is_confirmed {
        return Ok(call.answer(questions::really_annul(call.words, &contest)));
    }
    strike(call, &mut contest, &mut boards).await?;

    let news = call.announce(&contest, |audience| Message::public(say!(audience.words, "annulled", id = id)));
    Ok([news, boards].concat())
}

pub async fn restore(call: &mut Call<'_>, id: GameId) -> Result<Vec<Post>> {
    let (mut contest, mut boards) = (our_game(call, id).await?, Vec::new());
    if !contest.is_annulled() {
        return Err(say!(call.words, "restore-not-annulled", id = id).into());
    } else if contest.phase() == Phase::Cancelled {
        return Err(say!(call.words, "restore-challenge", id = id).into());
    } else if !put_back(call, &mut contest, &mut boards).await? {
        let key = if contest.tournament().is_some() { "restore-in-tournament" } else { "restore-player-gone" };
        return Err(say!(call.words, key, id = id).into());
    }
    call.tx.set_struck(id, None, false).await?;
    let news = call.announce(&contest, |audience| Message::public(say!(audience.words, "restored", id = id)));
    Ok([news, boards].concat())
}

/// The games among these that did not reach their end, whether or not the admin may see them.
async fn unfinished(call: &mut Call<'_>, games: &[(GameId, Gain)]) -> Result<Vec<Contest>> {
    let ids = games.iter().filter(|(_, gain)| *gain == Gain::Unfinished).map(|(id, _)| id.0);
    Ok(call.tx.contests(ids.collect()).await?)
}

/// Asks whether to strike these games, with the numbers of the latest that the admin may see.
async fn ask_about_all(call: &mut Call<'_>, player: &Player, games: &[(GameId, Gain)]) -> Result<Message> {
    let count = |wanted| games.iter().filter(|(_, gain)| *gain == wanted).count();
    let latest: Vec<i64> = games.iter().rev().take(questions::MOST_GAMES_NAMED).map(|(id, _)| id.0).collect();
    let named = call.tx.visible_games(&call.viewer(), &latest).await?;
    Ok(questions::really_annul_all(call.words, player, [Gain::Win, Gain::Draw, Gain::Unfinished].map(count), &named))
}

/// Strikes what a player has gained. The wins of others over them stand.
pub async fn annul_all_of(call: &mut Call<'_>, player: &Player, is_confirmed: bool) -> Result<Vec<Post>> {
    let ids = call.tx.games_to_moderate(player.id, call.here.community, false).await?;
    if ids.is_empty() {
        return Err(say!(call.words, "annul-player-none", player = player_name(call.words, player)).into());
    } else if !is_confirmed {
        let question = ask_about_all(call, player, &ids).await?;
        return Ok(call.answer(question));
    }
    let mut boards = Vec::new();
    // The finished games may be thousands, so they are left to a chore.
    let (community, up_to) = (call.here.community, ids.last().map_or(GameId(0), |(id, _)| *id));
    call.tx.add_chore(call.here.address.network, &Chore::Annul { community, player: player.id, up_to }).await?;
    for mut contest in unfinished(call, &ids).await? {
        if !contest.is_annulled() {
            strike(call, &mut contest, &mut boards).await?;
        }
        call.tx.set_struck(contest.id, Some(player.id), true).await?;
    }
    let words = call.public_words();
    let news = say!(words, "annulled-player", player = player_name(words, player), count = ids.len());
    let news = call.answer(Message::public(news));
    Ok([news, boards].concat())
}

pub async fn restore_all_of(call: &mut Call<'_>, player: &Player) -> Result<Vec<Post>> {
    let ids = call.tx.games_to_moderate(player.id, call.here.community, true).await?;
    if ids.is_empty() {
        return Err(say!(call.words, "restore-player-none", player = player_name(call.words, player)).into());
    }
    let (mut boards, mut left) = (Vec::new(), 0_usize);
    call.tx
        .add_chore(call.here.address.network, &Chore::Restore { community: call.here.community, player: player.id })
        .await?;
    // The finished games are put back by the chore. A game that is struck for both players stays annulled.
    for &(id, gain) in ids.iter().filter(|(_, gain)| *gain != Gain::Win) {
        if call.tx.struck_for(id).await?.len() > 1 {
            left += 1;
            call.tx.set_struck(id, Some(player.id), false).await?;
        } else if gain == Gain::Unfinished
            && let Some(mut contest) = call.tx.contest(id).await?
        {
            let goes_on = put_back(call, &mut contest, &mut boards).await?;
            left += usize::from(!goes_on);
            call.tx.set_struck(id, Some(player.id), !goes_on).await?;
        }
    }
    let (words, restored) = (call.public_words(), ids.len() - left);
    let news = say!(words, "restored-player", player = player_name(words, player), count = restored, left = left);
    let news = call.answer(Message::public(news));
    Ok([news, boards].concat())
}
