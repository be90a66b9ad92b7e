//! Picks the few commands that a message suggests, where Discord would show buttons.

use crate::chat::{Action, Message, MessageKind, Role};
use crate::command::{self, Command};
use crate::text::Span;

const MOST: usize = 3;
/// In characters. A longer command is suggested only if it is the likely next step.
const LONGEST: usize = 28;

/// The shortest way to type a command: each option loses its name if the command then still means the same.
pub fn shortest(line: &str) -> String {
    let meaning = command::parse(line);
    let mut words: Vec<&str> = line.split(' ').collect();
    for at in 0..words.len() {
        // These values would say nothing without their names.
        let is_telling = |value: &&str| value.parse::<u64>().is_err() && !matches!(*value, "yes" | "no");
        let Some(value) = words[at].split_once(':').map(|(_, value)| value).filter(is_telling) else { continue };
        let named = std::mem::replace(&mut words[at], value);
        if command::parse(&words.join(" ")) != meaning {
            words[at] = named;
        }
    }
    words.join(" ")
}

/// The likeliest of a message's actions that are not moves, in their own order.
pub fn of(message: &Message) -> Vec<&Action> {
    let is_in_text = |action: &Action| {
        let is_same = |line: &str| command::parse(line).is_ok_and(|named| Ok(named) == action.command.command());
        message.text.0.iter().any(|span| matches!(span, Span::Command(line) if is_same(line)))
    };
    let is_suggested = |action: &&Action| match (action.command.command(), action.role) {
        (_, Role::Move) => false,
        // A typed resignation has no confirmation, so do not suggest it on every board.
        (Ok(Command::Resign(_) | Command::Learn(_)), _) if message.kind == MessageKind::Turn => false,
        // These are only steps between buttons.
        (Ok(Command::EditChallenge(_)), _) => false,
        _ if is_in_text(action) && message.kind != MessageKind::FinalBoard => false,
        (_, Role::Main | Role::Irreversible) => true,
        (_, Role::Other) => shortest(&action.command).chars().count() <= LONGEST,
    };
    let mut steps = Vec::from_iter(message.actions().filter(is_suggested).enumerate());
    let is_minor = |action: &Action| matches!(action.command.command(), Ok(Command::Rules(_) | Command::Decline(_)));
    steps.sort_by_key(|(_, action)| (action.role == Role::Other, is_minor(action)));
    steps.truncate(MOST);
    steps.sort_by_key(|(at, _)| *at);
    steps.into_iter().map(|(_, action)| action).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_dropped_only_where_the_value_speaks_for_itself() {
        for (line, expected) in [
            ("leaderboard game:shogi by:rating period:week", "leaderboard shogi rating week"),
            ("play game:saisho level:2", "play saisho level:2"),
            ("forget-me confirm:yes", "forget-me confirm:yes"),
            ("review id:3", "review id:3"),
        ] {
            assert_eq!(shortest(line), expected);
        }
    }
}
