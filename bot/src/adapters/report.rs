//! The doctor's findings, printed as they are made.

use std::fmt::Display;
use std::io::Write;

use secrecy::{ExposeSecret, SecretString};

/// Shorter secrets are not redacted: they could match parts of ordinary words, which would give them away.
const SHORTEST_CONCEALED: usize = 8;

/// Such as "1 game" or "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What to do about a server that gave no answer. `also` ends the list of things to check.
pub fn remedy_for_no_answer(error: &impl Display, also: &str) -> String {
    if error.to_string().contains("certificate") {
        "Install ca-certificates. If a proxy or a server has its own authority, add that to the system's, or name \
         its file in SSL_CERT_FILE."
            .to_owned()
    } else {
        format!("Check this machine's connection, firewall and HTTPS_PROXY, {also}.")
    }
}

#[derive(Default)]
pub struct Report {
    faults: u64,
    secrets: Vec<SecretString>,
}

impl Report {
    /// Redacts these from the output. No check prints a secret, but a server could echo one.
    pub fn conceal<'a>(&mut self, secrets: impl Iterator<Item = &'a SecretString>) {
        self.secrets.extend(secrets.cloned());
    }

    pub fn ok(&mut self, check: &str, finding: impl Display) {
        self.print(format!("ok     {check}: {finding}"));
    }

    pub fn fault(&mut self, check: &str, finding: impl Display, remedy: impl Display) {
        self.faults += 1;
        self.print(format!("FAULT  {check}: {finding}"));
        self.print(format!("       {remedy}"));
    }

    /// Returns the number of faults.
    pub fn finish(self) -> u64 {
        if self.faults == 0 {
            self.print("No faults found.".to_owned());
        }
        self.faults
    }

    fn print(&self, line: String) {
        let secrets = self.secrets.iter().map(|secret| secret.expose_secret().trim_start_matches("Bot "));
        let line = secrets
            .filter(|secret| secret.len() >= SHORTEST_CONCEALED)
            .fold(line, |line, secret| line.replace(secret, "[secret]"));
        // Server names are untrusted, so strip control characters. If stdout is closed, the exit status still reports.
        let _ = writeln!(std::io::stdout(), "{}", line.replace(char::is_control, " "));
    }
}
