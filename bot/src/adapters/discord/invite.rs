//! The bot's invite link, and the permissions that it asks for.

use serenity::all::{ApplicationId, Permissions};

/// Each permission, with its name in a server's settings.
const NEEDED: [(Permissions, &str); 7] = [
    (Permissions::VIEW_CHANNEL, "View Channels"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::ATTACH_FILES, "Attach Files"),
    (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
];

pub fn link(application: ApplicationId) -> String {
    let permissions = NEEDED.iter().fold(0, |all, (permission, _)| all | permission.bits());
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={permissions}"
    )
}

pub fn names(permissions: Permissions) -> Vec<&'static str> {
    NEEDED.iter().filter(|(permission, _)| permissions.contains(*permission)).map(|(_, name)| *name).collect()
}

/// The names of the permissions that the bot needs beyond those granted.
pub fn missing(granted: Permissions) -> Vec<&'static str> {
    if granted.administrator() { Vec::new() } else { names(!granted) }
}
