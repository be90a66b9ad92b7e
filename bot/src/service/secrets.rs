//! Answers that only their asker may read, on a network where a whole room reads every reply.

use super::Service;
use super::context::Context;
use crate::chat::{Message, Post};
use crate::domain::{Address, Place, User};
use crate::store::{self, Tx};
use crate::text::{Locale, Text, say};
use crate::view::audience::player_name;

/// The address of the caller's direct messages, set to the language that they are being answered in.
async fn inbox_of_caller(ctx: &mut Context<'_>) -> store::Result<Place> {
    let mut inbox = ctx.tx.find_or_add_place(&Address::of_user(ctx.here.address.network, &ctx.me.user.id)).await?;
    if inbox.language != ctx.here.language {
        let mut settings = ctx.tx.community_settings(inbox.community).await?;
        (inbox.language, settings.language) = (ctx.here.language, Some(ctx.here.language));
        ctx.tx.save_community_settings(inbox.community, &settings).await?;
    }
    Ok(inbox)
}

/// If others would read the reply, sends each secret to the caller's direct chat, and leaves a line that says so.
pub async fn send_directly(ctx: &mut Context<'_>, posts: &mut Vec<Post>) -> store::Result<()> {
    if !ctx.request.is_overheard() {
        return Ok(());
    }
    let mut secrets = Vec::new();
    for post in posts.iter_mut().filter(|post| post.message.is_secret) {
        let pointer = Message::private(say!(ctx.locale, "secret-sent", player = player_name(ctx.locale, &ctx.me)));
        let secret = std::mem::replace(&mut post.message, pointer);
        let secret = Message { asked_in: Some(ctx.here.id), anchor: None, ..secret };
        secrets.push(Post::new(inbox_of_caller(ctx).await?, secret));
    }
    posts.extend(secrets);
    Ok(())
}

/// For each room in which a secret was asked for that cannot be delivered to `inbox`, a message that says so.
/// The secret itself never goes there.
pub async fn apologies(tx: &mut Tx, inbox: &Place) -> store::Result<Vec<Post>> {
    let mut posts = Vec::new();
    for room in tx.places_awaiting_secrets(inbox.id).await? {
        if let Some(room) = tx.place(room).await?
            && let Some(asker) = tx.find_player(&room, inbox.address.user().unwrap_or_default()).await?
        {
            let player = Text::mention(&asker.user.id, &asker.user.name);
            let text = say!(Locale::new(room.language), "secret-undelivered", player = player);
            posts.push(Post::new(room, Message::public(text)));
        }
    }
    Ok(posts)
}

impl Service {
    /// Records whose direct chat this is, so that `/forget-me` finds it even if they never write there.
    pub async fn note_direct_chat(&self, chat: &Address, user: &User) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let place = tx.find_or_add_place(chat).await?;
        // A player who has just been forgotten must not be recorded again.
        if tx.find_player(&place, &user.id).await?.is_none() {
            return Ok(());
        }
        tx.find_or_add_player(&place, user).await?;
        tx.commit().await
    }
}
