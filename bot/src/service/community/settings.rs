//! `/settings`.

use crate::chat::Post;
use crate::domain::PlayerSettings;
use crate::service::call::{Call, Result};
use crate::{command, view};

pub async fn change(call: &mut Call<'_>, asked: &command::Settings) -> Result<Vec<Post>> {
    let before = call.me.settings;
    call.me.settings = PlayerSettings {
        pieces: asked.pieces.or(before.pieces),
        notation: asked.notation.or(before.notation),
        pings: asked.pings.or(before.pings),
        challenges: asked.challenges.or(before.challenges),
        automove: asked.automove.or(before.automove),
    };
    let has_changed = call.me.settings != before;
    if has_changed {
        call.tx.save_player_settings(&call.me).await?;
    }
    Ok(call.answer(view::settings::of_player(call.words, &call.me.settings, has_changed)))
}
