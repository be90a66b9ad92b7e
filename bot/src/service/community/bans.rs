//! Barring a player from a community's games.

use crate::chat::{Message, Post};
use crate::domain::User;
use crate::service::club::lifecycle;
use crate::service::context::{Context, Result};
use crate::service::play::{resign, turn};
use crate::text::{Text, say};
use crate::view::audience::{announce, player_name};
use crate::view::board::{self, Occasion};

/// More names would not fit in the message that lists the settings.
const MOST_LISTED: usize = 10;

/// Also ends what the player has going on here, so that no opponent is left waiting.
pub async fn ban(ctx: &mut Context<'_>, user: &User) -> Result<Vec<Post>> {
    let (locale, community, name) = (ctx.locale, ctx.here.community, Text::quote(&user.name));
    if user.is_bot || ctx.request.names_the_bot || user.id == ctx.me.user.id {
        return Err(say!(locale, "ban-impossible").into());
    } else if ctx.tx.is_banned(community, &user.id).await? {
        return Err(say!(locale, "already-banned", player = name).into());
    }
    let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
    ctx.tx.ban(community, &player).await?;
    lifecycle::withdraw_everywhere(&mut ctx.tx, player.id, Some(community)).await?;
    ctx.tx.leave_ladder(community, None, player.id).await?;
    let (mut boards, mut ended) = (Vec::new(), 0_usize);
    for mut hosted in ctx.tx.live_games_of(player.id, community).await? {
        match hosted.side_of(player.id).filter(|_| hosted.is_running()) {
            Some(side) => {
                resign::give_up(&mut ctx.tx, &mut hosted, side, ctx.now).await?;
                let occasion = Occasion::Forfeited(side);
                boards.extend(announce(&hosted, |audience| board::message(audience, occasion)));
                ended += 1;
            }
            None => turn::cancel(&mut ctx.tx, &mut hosted, ctx.now).await?,
        }
    }
    let mut posts = ctx.answer(Message::private(say!(locale, "banned", player = name, games = ended)));
    posts.extend(boards);
    Ok(posts)
}

pub async fn unban(ctx: &mut Context<'_>, user: &User) -> Result<Vec<Post>> {
    let name = Text::quote(&user.name);
    match ctx.tx.unban(ctx.here.community, &user.id).await? {
        true => Ok(ctx.answer(Message::private(say!(ctx.locale, "unbanned", player = name)))),
        false => Err(say!(ctx.locale, "not-banned", player = name).into()),
    }
}

/// A line that names who is banned, if anybody is.
pub async fn list(ctx: &mut Context<'_>) -> Result<Text> {
    let (locale, community) = (ctx.locale, ctx.here.community);
    let (bans, mut names) = (ctx.tx.bans(community).await?, Vec::new());
    for ban in bans.iter().take(MOST_LISTED) {
        names.push(match ban {
            Some(player) => player_name(locale, &ctx.tx.member(community, *player).await?),
            None => say!(locale, "former-player"),
        });
    }
    let line =
        || say!(locale, "admin-bans", names = Text::join(names, ", "), more = bans.len().saturating_sub(MOST_LISTED));
    Ok((!bans.is_empty()).then(line).unwrap_or_default())
}
