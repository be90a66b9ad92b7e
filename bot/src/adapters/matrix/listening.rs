//! Decides whether a line of chat is meant for the bot.

use matrix_sdk::ruma::UserId;

use crate::command::{self, Command, Draft, MoveText, ParseError};
use crate::games;

/// No move, however it is written, is longer.
const LONGEST_MOVE: usize = 40;

#[derive(Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly all are commands")]
pub enum Said {
    Command { input: Result<Command, ParseError>, only_if_expected: bool, form: Form },
    Reaction(String),
}

/// How a command was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The prefix comes right before the command.
    Exact,
    /// It might also be ordinary words.
    Loose,
    /// It is a command only if what it replies to is the bot's.
    Reply,
}

/// How the bot is addressed in one room.
pub struct Listener<'a> {
    pub me: &'a UserId,
    /// The bot's display name in the room.
    pub name: String,
    pub prefix: &'a str,
    pub is_direct: bool,
}

fn strip_prefix_ignoring_case<'t>(line: &'t str, start: &str) -> Option<&'t str> {
    line.split_at_checked(start.len()).filter(|(found, _)| found.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// Parses a command, or else a bare number or move. The flag is true for a bare one.
fn read(text: &str) -> (Result<Command, ParseError>, bool) {
    let parsed = command::parse(text);
    let text = text.trim();
    let is_bare = matches!(parsed, Err(ParseError::UnknownCommand { .. })) && text.len() <= LONGEST_MOVE;
    let bare = match text.parse() {
        _ if !is_bare => None,
        Ok(number) => Some(command::Choose { number, id: None, exercise: None }.into()),
        Err(_) if games::reads_as_move(command::unalias(text)) => {
            Some(command::Move { notation: MoveText(text.to_owned()), id: None, exercise: None }.into())
        }
        Err(_) => games::command_of_reaction(text),
    };
    bare.map_or((parsed, false), |bare| (Ok(bare), true))
}

impl Listener<'_> {
    fn after_prefix<'t>(&self, line: &'t str) -> Option<&'t str> {
        strip_prefix_ignoring_case(line, self.prefix).or(line.strip_prefix('/'))
    }

    /// What follows the bot's name, if the line is addressed to it. The game has the same name, so this requires
    /// a real mention or a colon.
    fn after_name<'t>(&self, line: &'t str, mentions_me: bool) -> Option<&'t str> {
        let by_name = [&*self.name, self.me.localpart()].into_iter().filter(|name| !name.is_empty()).find_map(|name| {
            let rest = strip_prefix_ignoring_case(line.trim_start_matches('@'), name)?;
            let is_whole_word = rest.is_empty() || rest.starts_with([' ', ',', ':']);
            (is_whole_word && (mentions_me || line.starts_with('@')) && !rest.starts_with(':')
                || rest == ":"
                || rest.starts_with(": "))
            .then_some(rest)
        });
        let by_id = strip_prefix_ignoring_case(line, self.me.as_str())
            .filter(|rest| rest.is_empty() || rest.starts_with([' ', ',', ':']));
        Some(by_id.or(by_name)?.trim_start_matches([' ', ',', ':']))
    }

    pub fn hear(&self, line: &str, mentions_me: bool, is_reply: bool) -> Option<Said> {
        let said = |input, only_if_expected, form| Some(Said::Command { input, only_if_expected, form });
        if let Some(line) = self.after_name(line, mentions_me).or(self.is_direct.then_some(line)) {
            let (text, form) = self.after_prefix(line).map_or((line, Form::Loose), |text| (text, Form::Exact));
            return said(read(if text.trim().is_empty() { "help" } else { text }).0, false, form);
        }
        let Some(text) = self.after_prefix(line) else {
            let is_move = |command: &Command| command.move_input().is_some() || matches!(command, Command::Choose(_));
            let step = command::StudyStep { step: Some(MoveText(line.to_owned())), ..Default::default() };
            let command = (is_reply && line.len() <= LONGEST_MOVE).then(|| read(line).0.ok().filter(is_move))?;
            let command = command.or_else(|| step.word().map(|_| step.into()))?;
            return said(Ok(command), true, Form::Reply);
        };
        // "! draw" may be an exclamation, but "!shogi draw" is a command if the prefix is a word.
        let is_loose = text.starts_with(' ') && !self.prefix.ends_with(char::is_alphanumeric);
        let (input, is_bare) = read(text);
        let is_doubtful = match &input {
            // Other bots have such words too.
            Ok(command) => is_bare || matches!(command, Command::Next(_) | Command::Solution(_) | Command::Stop(_)),
            Err(error) => !is_surely_for_this_bot(text, error)?,
        };
        said(input, is_doubtful || is_loose, if is_loose { Form::Loose } else { Form::Exact })
    }
}

/// Whether a command that failed to parse was for this bot, since others may share its prefix. `None` if it was
/// surely for another bot, and `Some(false)` if it could be a player's typo.
fn is_surely_for_this_bot(text: &str, error: &ParseError) -> Option<bool> {
    let (first_word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    match (error, Draft::new(first_word).ok().map(|bare| bare.spec)) {
        (_, Some(spec)) if spec.second_word().is_some() => Some(true),
        (ParseError::UnknownCommand { typed, guess: Some(guess) }, _) => {
            // `!poll` is one letter from `!roll`, but would not be a complete command even if corrected.
            (guess.starts_with(&typed.to_lowercase()) || command::parse(&format!("{guess} {rest}")).is_ok())
                .then_some(false)
        }
        (_, None) => None,
        (_, Some(spec)) if !spec.is_listed() => None,
        // Dice, as in `!roll 2d6`.
        (ParseError::BadValue { typed, .. }, Some(spec))
            if spec == command::Roll::SPEC && typed.contains(|c: char| c.is_ascii_digit()) =>
        {
            None
        }
        (ParseError::Stray { guess: None, .. }, Some(spec)) if spec == command::Help::SPEC => None,
        (
            ParseError::Stray { guess: Some(_), .. }
            | ParseError::BadValue { guess: Some(_), .. }
            | ParseError::UnknownOption { guess: Some(_), .. },
            Some(spec),
        ) => Some(spec == command::Challenge::SPEC),
        // Music bots have `!play` too.
        (_, Some(spec)) if spec == command::Play::SPEC => None,
        (ParseError::BadValue { .. } | ParseError::Repeated { .. }, Some(spec)) => Some(spec != command::Roll::SPEC),
        (_, Some(spec)) => Some(spec == command::Challenge::SPEC),
    }
}
