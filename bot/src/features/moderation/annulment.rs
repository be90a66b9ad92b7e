//! Striking games from the record, and putting them back.

use saisho_rules::{Outcome, Side};
use sqlx::query_scalar;

use super::striking::{Gain, ModerationTask, games_of, set_annulled, set_struck, struck_for};
use super::view;
use crate::chat::{Capabilities, Control, Message, Placement, Post};
use crate::db::{self, Tx};
use crate::domain::{GameId, HostedGame, Phase, Player, Stage, Viewer, record};
use crate::play::view::audience::{announce, player_name};
use crate::play::view::board::{self, Occasion};
use crate::play::{Context, Hook, Result, turn};
use crate::tasks;
use crate::text::say;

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
        Phase::Running => turn::conclude(ctx.service, &mut ctx.tx, hosted, Outcome::Aborted, ctx.now)
            .await
            .map(|()| Stage::over(true))?,
        Phase::Over => return Ok(set_annulled(ctx.service, &mut ctx.tx, hosted, true).await?),
    };
    if was_running {
        boards.extend(announce(hosted, |audience| {
            let placement =
                if Capabilities::at(audience.place).edits { Placement::ReplaceLatestBoard } else { Placement::New };
            board::message(audience, Occasion::Annulled).placed(placement)
        }));
    }
    Ok(ctx.tx.save_progress(hosted).await?)
}

/// False if the game was running and cannot go on: a player has been forgotten or banned, or its tournament has moved on.
async fn put_back(ctx: &mut Context<'_>, hosted: &mut HostedGame, boards: &mut Vec<Post>) -> Result<bool> {
    if hosted.game.outcome() != Some(Outcome::Aborted) {
        set_annulled(ctx.service, &mut ctx.tx, hosted, false).await?;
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

    turn::save(ctx.service, &mut ctx.tx, hosted, ctx.now).await?;
    ctx.tx.save_seats(hosted).await?;
    if hosted.is_running() {
        ctx.service.notify(&mut ctx.tx, Hook::GameRestored(hosted)).await?;
    }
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
        return Ok(ctx.answer(view::really_annul(ctx.locale, &hosted)));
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
    set_struck(&mut ctx.tx, id, None, false).await?;
    let news = ctx.announce(&hosted, |audience| Message::public(say!(audience.locale, "restored", id = id)));
    Ok([news, boards].concat())
}

/// The games among these that did not reach their end, whether or not the admin may see them.
async fn unfinished(ctx: &mut Context<'_>, games: &[(GameId, Gain)]) -> Result<Vec<HostedGame>> {
    let ids = games.iter().filter(|(_, gain)| *gain == Gain::Unfinished).map(|(id, _)| *id);
    Ok(ctx.tx.hosted_games(ids.collect()).await?)
}

/// Asks whether to strike these games, with the numbers of the latest that the admin may see.
async fn ask_about_all(ctx: &mut Context<'_>, player: &Player, games: &[(GameId, Gain)]) -> Result<Message> {
    let count = |wanted| games.iter().filter(|(_, gain)| *gain == wanted).count();
    let latest: Vec<GameId> = games.iter().rev().take(view::MOST_GAMES_NAMED).map(|(id, _)| *id).collect();
    let named = ctx.tx.visible_games(&ctx.viewer(), &latest).await?;
    Ok(view::really_annul_all(ctx.locale, player, [Gain::Win, Gain::Draw, Gain::Unfinished].map(count), &named))
}

/// Strikes what a player has gained. The wins of others over them stand.
pub async fn annul_all_of(ctx: &mut Context<'_>, player: &Player, is_confirmed: bool) -> Result<Vec<Post>> {
    let ids = games_of(&mut ctx.tx, player.id, ctx.here.community, false).await?;
    if ids.is_empty() {
        return Err(say!(ctx.locale, "annul-player-none", player = player_name(ctx.locale, player)).into());
    } else if !is_confirmed {
        let question = ask_about_all(ctx, player, &ids).await?;
        return Ok(ctx.answer(question));
    }
    let mut boards = Vec::new();
    let up_to = ids.last().map_or(GameId(0), |(id, _)| *id);
    tasks::add(&mut ctx.tx, &ctx.here, &ModerationTask::Annul { player: player.id, up_to }).await?;
    for mut hosted in unfinished(ctx, &ids).await? {
        if !hosted.is_annulled() {
            strike(ctx, &mut hosted, &mut boards).await?;
        }
        set_struck(&mut ctx.tx, hosted.id, Some(player.id), true).await?;
    }
    let locale = ctx.public_locale();
    let news = say!(locale, "annulled-player", player = player_name(locale, player), count = ids.len());
    let news = ctx.answer(Message::public(news));
    Ok([news, boards].concat())
}

pub async fn restore_all_of(ctx: &mut Context<'_>, player: &Player) -> Result<Vec<Post>> {
    let ids = games_of(&mut ctx.tx, player.id, ctx.here.community, true).await?;
    if ids.is_empty() {
        return Err(say!(ctx.locale, "restore-player-none", player = player_name(ctx.locale, player)).into());
    }
    let (mut boards, mut left) = (Vec::new(), 0_usize);
    tasks::add(&mut ctx.tx, &ctx.here, &ModerationTask::Restore { player: player.id }).await?;
    // The finished games are put back by that task. A game that is struck for both players stays annulled.
    for &(id, gain) in ids.iter().filter(|(_, gain)| *gain != Gain::Win) {
        if struck_for(&mut ctx.tx, id).await?.len() > 1 {
            left += 1;
            set_struck(&mut ctx.tx, id, Some(player.id), false).await?;
        } else if gain == Gain::Unfinished
            && let Some(mut hosted) = ctx.tx.hosted_game(id).await?
        {
            let goes_on = put_back(ctx, &mut hosted, &mut boards).await?;
            left += usize::from(!goes_on);
            set_struck(&mut ctx.tx, id, Some(player.id), !goes_on).await?;
        }
    }
    let (locale, restored) = (ctx.public_locale(), ids.len() - left);
    let news = say!(locale, "restored-player", player = player_name(locale, player), count = restored, left = left);
    let news = ctx.answer(Message::public(news));
    Ok([news, boards].concat())
}

/// Of the latest games that the viewer may see, annulled or not, a menu's worth whose number or a player's name
/// has `typed` in it. An older game is still found by its whole number.
pub async fn search(tx: &mut Tx, viewer: &Viewer, annulled: bool, typed: &str) -> db::Result<Vec<HostedGame>> {
    let ids = query_scalar! {
        r#"SELECT id AS "id!: GameId" FROM (
               SELECT * FROM (SELECT id, annulled, phase FROM games WHERE community_id = ?1
               ORDER BY id DESC LIMIT 2000)
               UNION SELECT id, annulled, phase FROM games WHERE id = ?3 AND community_id = ?1) AS found
           WHERE annulled = ?2 AND phase IN ('running', 'finished') AND (instr(id, ?3) OR EXISTS (
               SELECT 1 FROM seats CROSS JOIN members ON members.community_id = ?1
                   AND members.player_id = seats.player_id
               WHERE game_id = found.id AND instr(lower(name), lower(?3))))
           ORDER BY id = CAST(?3 AS INTEGER) DESC, id DESC"#,
        viewer.here.community, annulled, typed
    };
    let ids = ids.fetch_all(tx.conn()).await?;
    let mut ids = tx.visible_games(viewer, &ids).await?;
    ids.truncate(Control::MENU_SIZE);
    tx.hosted_games(ids).await
}
