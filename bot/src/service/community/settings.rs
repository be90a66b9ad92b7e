//! `/settings`.

use crate::chat::Post;
use crate::domain::{Address, DAY, Duty, Notices, PlayerSettings};
use crate::service::call::{Call, Result};
use crate::text::{Text, say};
use crate::{command, view};

pub async fn change(call: &mut Call<'_>, asked: &command::Settings) -> Result<Vec<Post>> {
    let before = call.me.settings;
    call.me.settings = PlayerSettings {
        pieces: asked.pieces.or(before.pieces),
        notation: asked.notation.or(before.notation),
        pings: asked.pings.or(before.pings),
        challenges: asked.challenges.or(before.challenges),
        automove: asked.automove.or(before.automove),
        notices: asked.notices.or(before.notices),
        vacation: before.vacation,
    };
    let has_changed = call.me.settings != before;
    if has_changed {
        call.tx.save_player_settings(&call.me).await?;
    }
    if asked.notices == Some(Notices::Digest) && before.notices != asked.notices {
        let inbox = call.tx.find_or_add_place(&Address::of_user(call.here.address.network, &call.me.user.id)).await?;
        call.tx.schedule(&inbox, Duty::SendDigest(call.me.id), Some(call.now + DAY)).await?;
    }
    let mut message = view::settings::of_player(call.words, &call.me.settings, has_changed);
    if asked.notices.is_some_and(|notices| notices != Notices::Channel) && call.request.is_overheard() {
        message.text = Text::lines([message.text, say!(call.words, "notices-need-chat")]);
    }
    Ok(call.answer(message))
}
