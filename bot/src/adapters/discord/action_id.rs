//! The id of a button, or the value of a menu's option: `7|roll left id:3`, with the game's revision if it matters.
//!
//! Posted buttons never expire, so this format must stay readable.

/// The id of an action with this command.
pub fn write_action_id(revision: Option<u32>, command: &str) -> String {
    format!("{}|{command}", revision.map(|revision| revision.to_string()).unwrap_or_default())
}

/// The revision and the command in an action's id.
pub fn read_action_id(id: &str) -> Option<(Option<u32>, &str)> {
    match id.split_once('|')? {
        ("", command) => Some((None, command)),
        (revision, command) => Some((Some(revision.parse().ok()?), command)),
    }
}
