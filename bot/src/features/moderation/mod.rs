//! What an admin can do about a game or a player: annul, restore, ban and unban.

pub mod annulment;
pub mod bans;
pub mod departures;
pub mod striking;

use sqlx::query;

use crate::chat::Post;
use crate::command;
use crate::db::{self, Tx};
use crate::play::{Context, Hook, Result};
use crate::text::say;

/// Does what the command asks about a game or a player, if it asks anything.
pub async fn moderate(ctx: &mut Context<'_>, asked: &command::Admin) -> Result<Option<Vec<Post>>> {
    let by_number = [asked.annul.is_some(), asked.restore.is_some(), asked.annul_member.is_some()];
    if asked.players().count() + by_number.into_iter().filter(|&given| given).count() > 1 {
        return Err(say!(ctx.locale, "admin-one-thing").into());
    }
    let is_confirmed = asked.confirm == Some(true);
    let posts = if let Some(id) = asked.annul {
        annulment::annul(ctx, id, is_confirmed).await
    } else if let Some(id) = asked.restore {
        annulment::restore(ctx, id).await
    } else if let Some(id) = asked.annul_member {
        // The id is not trusted. Only a member of this community has a name here.
        let player =
            ctx.tx.members(ctx.here.community, &[id]).await?.pop().filter(|player| !player.user.name.is_empty());
        let nothing = || say!(ctx.locale, "annul-player-none", player = say!(ctx.locale, "former-player"));
        annulment::annul_all_of(ctx, &player.ok_or_else(nothing)?, is_confirmed).await
    } else if let Some(user) = ctx.named_user(asked.ban.as_ref())? {
        bans::ban(ctx, user).await
    } else if let Some(user) = ctx.named_user(asked.unban.as_ref())? {
        bans::unban(ctx, user).await
    } else if let Some(user) = ctx.named_user(asked.annul_player.as_ref())? {
        // A user who is new here has no games, so the command is refused, which rolls this back.
        let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
        annulment::annul_all_of(ctx, &player, is_confirmed).await
    } else if let Some(user) = ctx.named_user(asked.restore_player.as_ref())? {
        let player = ctx.tx.find_or_add_player(&ctx.here, user).await?;
        annulment::restore_all_of(ctx, &player).await
    } else {
        return Ok(None);
    };
    posts.map(Some)
}

pub async fn on_hook(tx: &mut Tx, hook: &mut Hook<'_>) -> db::Result<()> {
    match *hook {
        // The ban stays as a hash, or `/forget-me` would lift it.
        Hook::PlayerForgotten { player, .. } => {
            departures::forget(tx, player).await?;
            tx.execute(query!("UPDATE bans SET player_id = NULL WHERE player_id = ?", player)).await
        }
        Hook::RoomsMerged { kept, absorbed, users } => bans::merge(tx, absorbed.community, kept.community, users).await,
        // A ban is deleted with its community.
        Hook::MemberErased { .. } | Hook::CommunityErased(_) | Hook::PlaceLost(_) | Hook::Tidying { .. } => Ok(()),
        Hook::HelpAsked { .. } => Ok(()),
        Hook::GameEnded { .. } | Hook::GameAnnulled(_) | Hook::GameRestored(_) => Ok(()),
        Hook::TournamentAdvanced { .. } | Hook::PlayerBanned { .. } => Ok(()),
    }
}
