//! `/settings`.

use crate::chat::{Action, Message, Post};
use crate::domain::{Address, DAY, Named, Notices, Pieces, PlayerSettings, Switch};
use crate::features::inbox::SendDigest;
use crate::play::view::panel;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};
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
        weekly: asked.weekly.or(before.weekly),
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
    let mut message = settings_message(ctx.locale, &ctx.me.settings, has_changed);
    if asked.notices.is_some_and(|notices| notices != Notices::Channel) && ctx.request.is_reply_public() {
        message.text = Text::lines([message.text, say!(ctx.locale, "notices-need-chat")]);
    }
    Ok(ctx.answer(message))
}

/// One setting's line, and an action for each of its other values. `set` puts a value into the command.
fn setting<T: Named>(
    locale: Locale,
    key: &str,
    current: T,
    set: fn(&mut command::Settings) -> &mut Option<T>,
) -> (Text, Vec<Action>) {
    let buttons = T::ALL.iter().filter(|value| **value != current).map(|&value| {
        let mut change = command::Settings::default();
        *set(&mut change) = Some(value);
        panel::choice(say!(locale, &format!("{key}.button"), value = value.name()), change)
    });
    (say!(locale, key, value = current.name()), buttons.collect())
}

fn settings_message(locale: Locale, settings: &PlayerSettings, has_changed: bool) -> Message {
    let switch = |is_on| if is_on { Switch::On } else { Switch::Off };
    let menus = [
        setting(locale, "setting-pieces", settings.pieces.unwrap_or(Pieces::Kanji), |change| &mut change.pieces),
        setting(locale, "setting-notation", settings.notation_in(locale.language), |change| &mut change.notation),
        setting(locale, "setting-notices", settings.notices.unwrap_or(Notices::Channel), |change| &mut change.notices),
    ];
    let switches = [
        setting(locale, "setting-pings", switch(settings.wants_pings()), |change| &mut change.pings),
        setting(locale, "setting-challenges", switch(settings.takes_challenges()), |change| &mut change.challenges),
        setting(locale, "setting-weekly", switch(settings.wants_weekly_invitations()), |change| &mut change.weekly),
        setting(locale, "setting-automove", switch(settings.wants_automove()), |change| &mut change.automove),
    ];
    let lines = Text::lines(menus.iter().chain(&switches).map(|(line, _)| line.clone()));
    let message = Message::private(Text::lines([say!(locale, "settings-heading", changed = has_changed), lines]));
    let message = menus.into_iter().fold(message, |message, (line, actions)| message.with_menu(line, actions));
    message.with_buttons(switches.into_iter().flat_map(|(_, actions)| actions))
}
