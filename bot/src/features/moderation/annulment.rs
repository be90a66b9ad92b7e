//! Annulling games and restoring them, by id or for one player.

use saisho_rules::{Outcome, Side};
use sqlx::query_scalar;

use super::striking::{Gain, ModerationTask, games_of, set_annulled, set_struck, struck_for};
use crate::chat::{Action, Capabilities, Control, Message, Placement, Post, Role};
use crate::db::{self, Tx};
use crate::domain::{GameId, HostedGame, Named, Phase, Player, Stage, Viewer, record};
use crate::play::view::audience::{Audience, announce, names_in, player_name, title};
use crate::play::view::board::{self, Occasion};
use crate::play::{Context, Hook, Result, turn};
use crate::text::{Locale, Text, say};
use crate::{command, tasks};

/// The most games named when asking whether to annul a player's games. The rest are counted.
const MOST_GAMES_NAMED: usize = 20;

/// The game with this id, if it is played in the admin's community and they may see it.
async fn find_game(ctx: &mut Context<'_>, id: GameId) -> Result<HostedGame> {
    let found = ctx.tx.visible_game(&ctx.viewer(), id).await?;
    let is_ours = |hosted: &HostedGame| {
        ctx.may_be_about(hosted) && hosted.places().any(|place| place.community == ctx.here.community)
    };
    Ok(found.filter(is_ours).ok_or_else(|| say!(ctx.locale, "no-such-game", id = id))?)
}

/// Annuls a game in any phase, and returns its last boards if it was running.
async fn strike(ctx: &mut Context<'_>, hosted: &mut HostedGame) -> Result<Vec<Post>> {
    let was_running = hosted.is_running();
    hosted.stage = match hosted.phase() {
        Phase::Offered | Phase::Cancelled => {
            turn::cancel(&mut ctx.tx, hosted, ctx.now).await?;
            Stage::Cancelled { annulled: true }
        }
        Phase::Running => {
            turn::conclude(ctx.service, &mut ctx.tx, hosted, Outcome::Aborted, ctx.now).await?;
            Stage::over(true)
        }
        Phase::Over => {
            set_annulled(ctx.service, &mut ctx.tx, hosted, true).await?;
            return Ok(Vec::new());
        }
    };
    ctx.tx.save_progress(hosted).await?;
    let last_board = |audience: &Audience| {
        let can_edit = Capabilities::at(audience.place).edits;
        let placement = if can_edit { Placement::ReplaceLatestBoard } else { Placement::New };
        board::message(audience, Occasion::Annulled).placed(placement)
    };
    Ok(if was_running { announce(hosted, last_board) } else { Vec::new() })
}

/// Restores a game. Returns false if it was running and cannot go on, because it is a tournament's or a player has
/// been forgotten or banned.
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
    let mut hosted = find_game(ctx, id).await?;
    if hosted.is_annulled() {
        return Err(say!(ctx.locale, "already-annulled", id = id).into());
    } else if hosted.phase() == Phase::Cancelled {
        return Err(say!(ctx.locale, "game-cancelled", id = id).into());
    } else if hosted.game.outcome() == Some(Outcome::Aborted) {
        return Err(say!(ctx.locale, "annul-aborted", id = id).into());
    } else if !is_confirmed {
        return Ok(ctx.answer(confirm_annul(ctx.locale, &hosted)));
    }
    let boards = strike(ctx, &mut hosted).await?;
    let news = ctx.announce(&hosted, |audience| Message::public(say!(audience.locale, "annulled", id = id)));
    Ok([news, boards].concat())
}

pub async fn restore(ctx: &mut Context<'_>, id: GameId) -> Result<Vec<Post>> {
    let mut hosted = find_game(ctx, id).await?;
    let mut boards = Vec::new();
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

/// Asks whether to annul these games, and names the latest that the admin may see.
async fn ask_about_all(ctx: &mut Context<'_>, player: &Player, games: &[(GameId, Gain)]) -> Result<Message> {
    let count = |wanted| games.iter().filter(|(_, gain)| *gain == wanted).count();
    let latest: Vec<GameId> = games.iter().rev().take(MOST_GAMES_NAMED).map(|(id, _)| *id).collect();
    let named = ctx.tx.visible_games(&ctx.viewer(), &latest).await?;
    Ok(confirm_annul_all(ctx.locale, player, [Gain::Win, Gain::Draw, Gain::Unfinished].map(count), &named))
}

/// Annuls a player's wins, draws and running games. Their losses stand.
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
    // The task annuls the finished games. The others end now, whether or not the admin may see them.
    let unfinished = ids.iter().filter(|(_, gain)| *gain == Gain::Unfinished).map(|(id, _)| *id);
    for mut hosted in ctx.tx.hosted_games(unfinished.collect()).await? {
        if !hosted.is_annulled() {
            boards.extend(strike(ctx, &mut hosted).await?);
        }
        set_struck(&mut ctx.tx, hosted.id, Some(player.id), true).await?;
    }
    let locale = ctx.public_locale();
    let news = say!(locale, "annulled-player", player = player_name(locale, player), count = ids.len());
    Ok([ctx.answer(Message::public(news)), boards].concat())
}

pub async fn restore_all_of(ctx: &mut Context<'_>, player: &Player) -> Result<Vec<Post>> {
    let ids = games_of(&mut ctx.tx, player.id, ctx.here.community, true).await?;
    if ids.is_empty() {
        return Err(say!(ctx.locale, "restore-player-none", player = player_name(ctx.locale, player)).into());
    }
    let mut boards = Vec::new();
    let mut left = 0_usize;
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
    let locale = ctx.public_locale();
    let restored = ids.len() - left;
    let news = say!(locale, "restored-player", player = player_name(locale, player), count = restored, left = left);
    Ok([ctx.answer(Message::public(news)), boards].concat())
}

/// Suggests recent games that the viewer may see, whose id or a player's name contains `typed`. An older game is
/// found only by its exact id.
pub async fn search(tx: &mut Tx, viewer: &Viewer, annulled: bool, typed: &str) -> db::Result<Vec<HostedGame>> {
    let ids = query_scalar! {
        r#"SELECT id AS "id!: GameId" FROM (
               SELECT * FROM (SELECT id, annulled, phase FROM games WHERE community_id = ?1 ORDER BY id DESC LIMIT 2000)
               UNION SELECT id, annulled, phase FROM games WHERE id = ?3 AND community_id = ?1) AS found
           WHERE annulled = ?2 AND phase IN ('running', 'finished') AND (instr(id, ?3) OR EXISTS (
               SELECT 1 FROM seats
               CROSS JOIN members ON members.community_id = ?1 AND members.player_id = seats.player_id
               WHERE game_id = found.id AND instr(lower(name), lower(?3))))
           ORDER BY id = CAST(?3 AS INTEGER) DESC, id DESC"#,
        viewer.here.community, annulled, typed
    };
    let ids = ids.fetch_all(tx.conn()).await?;
    let mut ids = tx.visible_games(viewer, &ids).await?;
    ids.truncate(Control::MENU_SIZE);
    tx.hosted_games(ids).await
}

fn confirm_annul(locale: Locale, hosted: &HostedGame) -> Message {
    let id = hosted.id;
    let [black, white] = names_in(locale, hosted);
    let annul = command::Admin { annul: Some(id), confirm: Some(true), ..Default::default() };
    let is_for_good = hosted.is_running() && hosted.tournament().is_some();
    let game = title(locale, hosted);
    let phase = if is_for_good { "tournament" } else { hosted.phase().name() };
    Message::private(say!(locale, "annul-question", id = id, game = game, black = black, white = white, phase = phase))
        .with_buttons([Action::new(Role::Irreversible, say!(locale, "button-confirm-annul"), annul)])
        .marked_for(hosted)
}

/// `counts` has the numbers of wins, draws and running games, and `named` the ids of some of them.
fn confirm_annul_all(locale: Locale, player: &Player, counts: [usize; 3], named: &[GameId]) -> Message {
    let numbers = Text::join(named.iter().rev().map(|id| Text::words(id.to_string())), ", ");
    let more = counts.iter().sum::<usize>() - named.len();
    let games = (!named.is_empty()).then(|| say!(locale, "annul-player-games", numbers = numbers, more = more));
    let name = player_name(locale, player);
    let gains = ["win", "draw", "running"].into_iter().zip(counts).filter(|(_, count)| *count > 0);
    let gains = gains.map(|(kind, count)| say!(locale, "annul-player-gain", kind = kind, count = count));
    let question = say!(locale, "annul-player-question", player = name, gains = Text::join(gains, ", "));
    let annul = command::Admin { annul_member: Some(player.id), confirm: Some(true), ..Default::default() };
    let confirm = Action::new(Role::Irreversible, say!(locale, "button-confirm-annul"), annul);
    Message::private(Text::lines([question, games.unwrap_or_default()])).with_buttons([confirm])
}
