//! `/settings`.

use saisho_rules::shogi::Notation;

use super::call::{Call, Result};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::model::Post;
use crate::text::{Text, say};

pub async fn change(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let words = call.words;
    let before = call.me.preferences.clone();
    for option in command.spec.listed_options() {
        if let Some(value) = command.get(option.name) {
            call.me.preferences.set(option.name, value);
        }
    }
    let changed = call.me.preferences != before;
    if changed {
        call.tx.save_preferences(&call.me).await?;
    }

    let mut lines = vec![say!(words, "settings-heading", changed = changed)];
    let mut buttons = Vec::new();
    for option in command.spec.listed_options() {
        let current = match (option.name, call.me.preferences.notation(words.language)) {
            ("notation", Notation::Japanese) => "japanese",
            _ => call.me.preferences.value(option),
        };
        lines.push(say!(words, &format!("setting-{}", option.name), value = current));
        buttons.extend(option.kind.choices().into_iter().filter(|&value| value != current).map(|value| {
            let label = say!(words, &format!("setting-{}.button", option.name), value = value);
            Action::new(Role::Other, label, format!("settings {}:{value}", option.name))
        }));
    }
    Ok(call.answer(Message::private(Text::lines(lines)).with_buttons(buttons)))
}
