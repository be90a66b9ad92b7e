//! `MATRIX_ALLOW`: who may invite the bot to a room.

use matrix_sdk::ruma::{OwnedServerName, ServerName, UserId};

const ANYONE: &str = "*";

pub struct AllowList {
    /// User ids and server names. If there are none, only the bot's own server is allowed.
    entries: Vec<String>,
    own_server: OwnedServerName,
}

impl AllowList {
    pub fn new(entries: &[String], own_server: &ServerName) -> Self {
        Self { entries: entries.to_vec(), own_server: own_server.to_owned() }
    }

    fn allows_anyone(&self) -> bool {
        self.entries.iter().any(|entry| entry == ANYONE)
    }

    pub fn allows(&self, user: &UserId) -> bool {
        if self.entries.is_empty() {
            return user.server_name() == self.own_server;
        }
        let names = [user.as_str(), user.server_name().as_str()];
        self.allows_anyone()
            || self.entries.iter().any(|entry| names.iter().any(|name| name.eq_ignore_ascii_case(entry)))
    }

    /// Whether specific users or servers are listed. Only then does the bot leave rooms that have none of them.
    pub fn is_explicit(&self) -> bool {
        !self.entries.is_empty() && !self.allows_anyone()
    }

    /// Who may invite the bot, for the host to read.
    pub fn describe(&self) -> String {
        match &self.entries[..] {
            [] => format!("users of {} may invite the bot; MATRIX_ALLOW changes that", self.own_server),
            _ if self.allows_anyone() => "anyone on any server may invite the bot".to_owned(),
            entries => format!("{} may invite the bot", entries.join(", ")),
        }
    }

    /// A warning for each entry that is read as a server name but looks like an incomplete user id.
    pub fn warnings(&self) -> Vec<String> {
        let own_server = self.own_server.as_str();
        let is_suspect = |entry: &&String| !entry.contains(['.', ':', '*']) && !entry.eq_ignore_ascii_case(own_server);
        let explain = |entry: &String| {
            format!("“{entry}” in MATRIX_ALLOW is taken for a server's name; a user is written @{entry}:{own_server}")
        };
        self.entries.iter().filter(is_suspect).map(explain).collect()
    }
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::{server_name, user_id};

    use super::*;

    #[test]
    fn unset_it_is_the_bot_s_own_server_and_a_star_is_anyone() {
        let users = [user_id!("@ann:home.org"), user_id!("@bob:away.org"), user_id!("@eve:home.org.evil.org")];
        for (entries, allowed, is_explicit) in [
            ("", [true, false, false], false),
            ("*", [true, true, true], false),
            ("AWAY.org", [false, true, false], true),
            ("@ann:home.org @ann:away.org", [true, false, false], true),
        ] {
            let entries = Vec::from_iter(entries.split_whitespace().map(str::to_owned));
            let list = AllowList::new(&entries, server_name!("home.org"));
            assert_eq!((users.map(|user| list.allows(user)), list.is_explicit()), (allowed, is_explicit));
            assert!(list.warnings().is_empty());
        }
    }
}
