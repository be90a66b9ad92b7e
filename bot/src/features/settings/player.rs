//! `/settings`.

use super::view;
use crate::chat::Post;
use crate::domain::{Address, DAY, Notices, PlayerSettings};
use crate::features::inbox::SendDigest;
use crate::play::{Context, Result};
use crate::text::{Text, say};
use crate::{command, tasks};

pub async fn change(ctx: &mut Context<'_>, asked: &command::Settings) -> Result<Vec<Post>> {
    let before = ctx.me.settings;
    ctx.me.settings = PlayerSettings {
        pieces: asked.pieces.or(before.pieces),
        notation: asked.notation.or(before.notation),
        pings: asked.pings.or(before.pings),
        challenges: asked.challenges.or(before.challenges),
        automove: asked.automove.or(before.automove),
        notices: asked.notices.or(before.notices),
        vacation: before.vacation,
    };
    let has_changed = ctx.me.settings != before;
    if has_changed {
        ctx.tx.save_player_settings(&ctx.me).await?;
    }
    if asked.notices == Some(Notices::Digest) && before.notices != asked.notices {
        let inbox = ctx.tx.find_or_add_place(&Address::of_user(ctx.here.address.network, &ctx.me.user.id)).await?;
        tasks::schedule(&mut ctx.tx, &inbox, &SendDigest { player: ctx.me.id }, Some(ctx.now + DAY)).await?;
    }
    let mut message = view::of_player(ctx.locale, &ctx.me.settings, has_changed);
    if asked.notices.is_some_and(|notices| notices != Notices::Channel) && ctx.request.is_overheard() {
        message.text = Text::lines([message.text, say!(ctx.locale, "notices-need-chat")]);
    }
    Ok(ctx.answer(message))
}
