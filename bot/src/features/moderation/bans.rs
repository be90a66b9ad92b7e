//! Barring a player from a community's games.

use saisho_rules::Side;
use sqlx::query;

use crate::chat::{Message, Post};
use crate::db::{self, Tx};
use crate::domain::{CommunityId, Fingerprint, PlayerId, User};
use crate::play::view::audience::{announce, player_name};
use crate::play::view::board::{self, Occasion};
use crate::play::{Context, Hook, Result, Service, resign, turn};
use crate::text::{Text, say};

/// More names would not fit in the message that lists the settings.
const MOST_LISTED: usize = 10;

/// Ends a player's games, challenges and events in a community, so that no opponent is left waiting.
///
/// Returns the last boards, and how many games were running.
pub async fn forfeit_everything(
    service: &Service,
    tx: &mut Tx,
    player: PlayerId,
    community: CommunityId,
    occasion: fn(Side) -> Occasion,
) -> db::Result<(Vec<Post>, usize)> {
    service.notify(tx, Hook::PlayerBanned { player, community }).await?;
    let mut boards = Vec::new();
    let mut ended = 0;
    for mut hosted in tx.live_games_of(player, Some(community)).await? {
        match hosted.side_of(player).filter(|_| hosted.is_running()) {
            Some(side) => {
                resign::give_up(service, tx, &mut hosted, side, service.now()).await?;
                boards.extend(announce(&hosted, |audience| board::message(audience, occasion(side))));
                ended += 1;
            }
            None => turn::cancel(tx, &mut hosted, service.now()).await?,
        }
    }
    Ok((boards, ended))
}

pub async fn ban(ctx: &mut Context<'_>, user: &User) -> Result<Vec<Post>> {
    let community = ctx.here.community;
    if user.is_bot || ctx.request.names_the_bot() || user.id == ctx.me.user.id {
        return Err(say!(ctx.locale, "ban-impossible").into());
    } else if ctx.tx.is_banned(community, &user.id).await? {
        return Err(say!(ctx.locale, "already-banned", player = Text::name(user)).into());
    }
    let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
    let Fingerprint(hash) = Fingerprint::of(community, [&user.id]);
    ctx.tx.execute(query!("REPLACE INTO bans VALUES (?, ?, ?)", community, hash, player.id)).await?;
    let (boards, ended) =
        forfeit_everything(ctx.service, &mut ctx.tx, player.id, community, Occasion::Forfeited).await?;
    let done = say!(ctx.locale, "banned", player = Text::name(user), games = ended);
    Ok([ctx.answer(Message::private(done)), boards].concat())
}

pub async fn unban(ctx: &mut Context<'_>, user: &User) -> Result<Vec<Post>> {
    let Fingerprint(hash) = Fingerprint::of(ctx.here.community, [&user.id]);
    let lift = query!("DELETE FROM bans WHERE community_id = ? AND fingerprint = ?", ctx.here.community, hash);
    match ctx.tx.changes_any(lift).await? {
        true => Ok(ctx.answer(Message::private(say!(ctx.locale, "unbanned", player = Text::name(user))))),
        false => Err(say!(ctx.locale, "not-banned", player = Text::name(user)).into()),
    }
}

/// A line that names who is banned, if anybody is.
pub async fn list(ctx: &mut Context<'_>) -> Result<Text> {
    let bans = ctx.tx.bans(ctx.here.community).await?;
    let mut names = Vec::new();
    for ban in bans.iter().take(MOST_LISTED) {
        names.push(match ban {
            Some(player) => player_name(ctx.locale, &ctx.tx.member(ctx.here.community, *player).await?),
            None => say!(ctx.locale, "former-player"),
        });
    }
    let more = bans.len().saturating_sub(MOST_LISTED);
    let line = || say!(ctx.locale, "admin-bans", names = Text::join(names, ", "), more = more);
    Ok((!bans.is_empty()).then(line).unwrap_or_default())
}

/// Copies one community's bans to another. A ban is a hash of its community and its user, so it is made again from
/// the user's id. For a player who has been forgotten, that id is looked for among `users`.
pub async fn merge(tx: &mut Tx, from: CommunityId, into: CommunityId, users: &[String]) -> db::Result<()> {
    let bans = query! {
        "SELECT fingerprint, player_id, external_id FROM bans LEFT JOIN players ON id = player_id
         WHERE community_id = ?",
        from
    };
    for ban in bans.fetch_all(tx.conn()).await? {
        let matching = || users.iter().find(|user| Fingerprint::of(from, [user]).0 == ban.fingerprint);
        let Some(user) = ban.external_id.as_ref().or_else(matching) else { continue };
        let Fingerprint(hash) = Fingerprint::of(into, [user]);
        tx.execute(query!("INSERT OR IGNORE INTO bans VALUES (?, ?, ?)", into, hash, ban.player_id)).await?;
    }
    Ok(())
}
