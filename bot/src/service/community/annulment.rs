//! Striking games from the record, and putting them back.

use saisho_rules::{Outcome, Side};

use crate::chat::{Capabilities, Message, Post};
use crate::domain::{Chore, GameId, HostedGame, Phase, Player, Stage, record};
use crate::service::context::{Context, Result};
use crate::service::play::turn;
use crate::service::records::results;
use crate::store::Gain;
use crate::text::say;
use crate::view::audience::{announce, player_name};
use crate::view::board::{self, Occasion};
use crate::view::questions;

async fn our_game(ctx: &mut Context<'_>, id: GameId) -> Result<HostedGame> {
    let found = ctx.tx.visible_game(&ctx.viewer(), id).await?;
    let is_ours = |hosted: &HostedGame| {
        ctx.may_mean(hosted) && hosted.places().any(|place| place.community == ctx.here.community)
    };
    let ours = found.filter(is_ours);
    Ok(ours.ok_or_else(|| say!(ctx.locale, "no-such-game", id = id))?)
}

async fn strike(ctx: &mut Context<'_>, hosted: &mut HostedGame, boards: &mut Vec<Post>) -> Result<()> {
    let was_running = hosted.is_running();
    hosted.stage = match hosted.phase() {
        Phase::Offered | Phase::Cancelled => {
            turn::cancel(&mut ctx.tx, hosted, ctx.now).await?;
            Stage::Cancelled { annulled: true }
        }
        Phase::Running => {
            turn::conclude(&mut ctx.tx, hosted, Outcome::Aborted, ctx.now).await.map(|()| Stage::over(true))?
        }
        Phase::Over => return Ok(results::set_annulled(&mut ctx.tx, hosted, true, ctx.here.address.network).await?),
    };
    if was_running {
        boards.extend(announce(hosted, |audience| Message {
            replaces_latest: Capabilities::at(audience.place).edits,
            ..board::message(audience, Occasion::Annulled)
        }));
    }
    Ok(ctx.tx.save_progress(hosted).await?)
}

/// False if the game was running and cannot go on: a player has been forgotten or banned, or its tournament has moved on.
async fn put_back(ctx: &mut Context<'_>, hosted: &mut HostedGame, boards: &mut Vec<Post>) -> Result<bool> {
    if hosted.game.outcome() != Some(Outcome::Aborted) {
        results::set_annulled(&mut ctx.tx, hosted, false, ctx.here.address.network).await?;
        return Ok(true);
    }
    if hosted.tournament().is_some() {
        return Ok(false);
    }
    for seat in Side::BOTH.map(|side| hosted.seat(side)) {
        if let Some(player) = seat.player()
            && (player.is_forgotten() || ctx.tx.is_banned(seat.place.community, &player.user.id).await?)
        {
            return Ok(false);
        }
    }
    hosted.game = record::rewound(&hosted.game, 0).ok_or_else(|| say!(ctx.locale, "apology"))?;
    hosted.banks = [hosted.limit.bank; 2];
    // Any review of it ends where it was annulled.
    ctx.tx.remove_review(hosted.id).await?;
    turn::save(&mut ctx.tx, hosted, ctx.now).await?;
    ctx.tx.save_seats(hosted).await?;
    boards.extend(announce(hosted, |audience| board::message(audience, Occasion::Restored)));
    Ok(true)
}

pub async fn annul(ctx: &mut Context<'_>, id: GameId, is_confirmed: bool) -> Result<Vec<Post>> {
    let (mut hosted, mut boards) = (our_game(ctx, id).await?, Vec::new());
    if hosted.is_annulled() {
        return Err(say!(ctx.locale, "already-annulled", id = id).into());
    } else if hosted.phase() == Phase::Cancelled {
        return Err(say!(ctx.locale, "game-cancelled", id = id).into());
    } else if hosted.game.outcome() == Some(Outcome::Aborted) {
        return Err(say!(ctx.locale, "annul-aborted", id = id).into());
    } else if !is_confirmed {
        return Ok(ctx.answer(questions::really_annul(ctx.locale, &hosted)));
    }
    strike(ctx, &mut hosted, &mut boards).await?;

    let news = ctx.announce(&hosted, |audience| Message::public(say!(audience.locale, "annulled", id = id)));
    Ok([news, boards].concat())
}

pub async fn restore(ctx: &mut Context<'_>, id: GameId) -> Result<Vec<Post>> {
    let (mut hosted, mut boards) = (our_game(ctx, id).await?, Vec::new());
    if !hosted.is_annulled() {
        return Err(say!(ctx.locale, "restore-not-annulled", id = id).into());
    } else if hosted.phase() == Phase::Cancelled {
        return Err(say!(ctx.locale, "restore-challenge", id = id).into());
    } else if !put_back(ctx, &mut hosted, &mut boards).await? {
        let key = if hosted.tournament().is_some() { "restore-in-tournament" } else { "restore-player-gone" };
        return Err(say!(ctx.locale, key, id = id).into());
    }
    ctx.tx.set_struck(id, None, false).await?;
    let news = ctx.announce(&hosted, |audience| Message::public(say!(audience.locale, "restored", id = id)));
    Ok([news, boards].concat())
}

/// The games among these that did not reach their end, whether or not the admin may see them.
async fn unfinished(ctx: &mut Context<'_>, games: &[(GameId, Gain)]) -> Result<Vec<HostedGame>> {
    let ids = games.iter().filter(|(_, gain)| *gain == Gain::Unfinished).map(|(id, _)| id.0);
    Ok(ctx.tx.hosted_games(ids.collect()).await?)
}

/// Asks whether to strike these games, with the numbers of the latest that the admin may see.
async fn ask_about_all(ctx: &mut Context<'_>, player: &Player, games: &[(GameId, Gain)]) -> Result<Message> {
    let count = |wanted| games.iter().filter(|(_, gain)| *gain == wanted).count();
    let latest: Vec<i64> = games.iter().rev().take(questions::MOST_GAMES_NAMED).map(|(id, _)| id.0).collect();
    let named = ctx.tx.visible_games(&ctx.viewer(), &latest).await?;
    Ok(questions::really_annul_all(ctx.locale, player, [Gain::Win, Gain::Draw, Gain::Unfinished].map(count), &named))
}

/// Strikes what a player has gained. The wins of others over them stand.
pub async fn annul_all_of(ctx: &mut Context<'_>, player: &Player, is_confirmed: bool) -> Result<Vec<Post>> {
    let ids = ctx.tx.games_to_moderate(player.id, ctx.here.community, false).await?;
    if ids.is_empty() {
        return Err(say!(ctx.locale, "annul-player-none", player = player_name(ctx.locale, player)).into());
    } else if !is_confirmed {
        let question = ask_about_all(ctx, player, &ids).await?;
        return Ok(ctx.answer(question));
    }
    let mut boards = Vec::new();
    // The finished games may be thousands, so they are left to a chore.
    let (community, up_to) = (ctx.here.community, ids.last().map_or(GameId(0), |(id, _)| *id));
    ctx.tx.add_chore(ctx.here.address.network, &Chore::Annul { community, player: player.id, up_to }).await?;
    for mut hosted in unfinished(ctx, &ids).await? {
        if !hosted.is_annulled() {
            strike(ctx, &mut hosted, &mut boards).await?;
        }
        ctx.tx.set_struck(hosted.id, Some(player.id), true).await?;
    }
    let locale = ctx.public_locale();
    let news = say!(locale, "annulled-player", player = player_name(locale, player), count = ids.len());
    let news = ctx.answer(Message::public(news));
    Ok([news, boards].concat())
}

pub async fn restore_all_of(ctx: &mut Context<'_>, player: &Player) -> Result<Vec<Post>> {
    let ids = ctx.tx.games_to_moderate(player.id, ctx.here.community, true).await?;
    if ids.is_empty() {
        return Err(say!(ctx.locale, "restore-player-none", player = player_name(ctx.locale, player)).into());
    }
    let (mut boards, mut left) = (Vec::new(), 0_usize);
    ctx.tx
        .add_chore(ctx.here.address.network, &Chore::Restore { community: ctx.here.community, player: player.id })
        .await?;
    // The finished games are put back by the chore. A game that is struck for both players stays annulled.
    for &(id, gain) in ids.iter().filter(|(_, gain)| *gain != Gain::Win) {
        if ctx.tx.struck_for(id).await?.len() > 1 {
            left += 1;
            ctx.tx.set_struck(id, Some(player.id), false).await?;
        } else if gain == Gain::Unfinished
            && let Some(mut hosted) = ctx.tx.hosted_game(id).await?
        {
            let goes_on = put_back(ctx, &mut hosted, &mut boards).await?;
            left += usize::from(!goes_on);
            ctx.tx.set_struck(id, Some(player.id), !goes_on).await?;
        }
    }
    let (locale, restored) = (ctx.public_locale(), ids.len() - left);
    let news = say!(locale, "restored-player", player = player_name(locale, player), count = restored, left = left);
    let news = ctx.answer(Message::public(news));
    Ok([news, boards].concat())
}
