//! Answers that only their asker may read, on a network where a whole room reads every reply.

use crate::chat::{Message, Post, Visibility};
use crate::db;
use crate::domain::{Address, Place};
use crate::play::Context;
use crate::play::view::audience::player_name;
use crate::text::say;

/// The address of the caller's direct messages, set to the language that they are being answered in.
async fn inbox_of_caller(ctx: &mut Context<'_>) -> db::Result<Place> {
    let mut inbox = ctx.tx.find_or_add_place(&Address::of_user(ctx.here.address.network, &ctx.me.user.id)).await?;
    if inbox.language != ctx.here.language {
        let mut settings = ctx.tx.community_settings(inbox.community).await?;
        inbox.language = ctx.here.language;
        settings.language = Some(ctx.here.language);
        ctx.tx.save_community_settings(inbox.community, &settings).await?;
    }
    Ok(inbox)
}

/// If others would read the reply, sends each secret to the caller's direct chat, and leaves a line that says so.
pub async fn send_directly(ctx: &mut Context<'_>, posts: &mut Vec<Post>) -> db::Result<()> {
    if !ctx.request.is_reply_public() {
        return Ok(());
    }
    let mut secrets = Vec::new();
    for post in posts.iter_mut().filter(|post| post.message.delivery.visibility == Visibility::Secret) {
        let pointer = Message::private(say!(ctx.locale, "secret-sent", player = player_name(ctx.locale, &ctx.me)));
        let mut secret = std::mem::replace(&mut post.message, pointer).answering(None);
        secret.delivery.asked_in = Some(ctx.here.id);
        secrets.push(Post::new(inbox_of_caller(ctx).await?, secret));
    }
    posts.extend(secrets);
    Ok(())
}
