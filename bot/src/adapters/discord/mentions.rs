//! Clickable command mentions, which need the ids that Discord gave the commands.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::command::{self, COMMANDS};

/// Command ids by name. A global is enough, since a process registers its commands once.
static IDS: OnceLock<HashMap<String, String>> = OnceLock::new();

/// Stores the ids from Discord's response to the registration.
pub fn learn(registered: &[u8]) {
    #[derive(Deserialize)]
    struct Registered {
        id: String,
        name: String,
    }
    let commands: Vec<Registered> = serde_json::from_slice(registered).unwrap_or_default();
    let _ = IDS.set(commands.into_iter().map(|command| (command.name, command.id)).collect());
}

/// The mention of a command. `None` if it has options, which a click would not fill in.
pub fn of(text: &str) -> Option<String> {
    let mut forms = COMMANDS.iter().flat_map(|spec| command::words::forms(spec));
    let id = IDS.get()?.get(text.split(' ').next()?)?;
    forms.any(|form| form.plain().strip_prefix('/') == Some(text)).then(|| format!("</{text}:{id}>"))
}
