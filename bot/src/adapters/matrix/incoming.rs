//! Decides what an event means to the bot. Most mean nothing.

use matrix_sdk::ruma::{OwnedEventId, OwnedUserId, UserId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::markup;
use crate::chat::{Action, Anchor, Message, Role};
use crate::command::{self, Command, Draft, ParseError, Subject};
use crate::domain::{ExerciseId, GameId, Timestamp};
use crate::games;
use crate::text::{Text, fold};

const LONGEST_ID: usize = 255;

/// The field in which the bot's own messages carry an [`Offer`].
pub const OFFER_FIELD: &str = "saisho.offer";

/// What a message of the bot's offers, kept in the message so that an answer to it needs no other record.
///
/// Posted messages live for ever, so this format must always be read.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub game: Option<i64>,
    pub exercise: Option<i64>,
    pub choices: Vec<Action>,
}

impl Offer {
    pub fn of(message: &Message) -> Option<Self> {
        let (game, exercise) = match message.subject()? {
            Subject::Game(id) => (Some(id.0), None),
            Subject::Exercise(id) => (None, Some(id.0)),
        };
        Some(Self { game, exercise, choices: message.numbered_choices() })
    }

    /// What the choices are for.
    pub fn subject(&self) -> Option<Subject> {
        self.game.map(GameId).map(Subject::Game).or(self.exercise.map(ExerciseId).map(Subject::Exercise))
    }

    pub fn numbered(&self, number: usize) -> Option<&Action> {
        self.choices.get(number.checked_sub(1)?)
    }

    /// The move that a reaction stands for, legal or not, if this is a board that takes reactions.
    pub fn reacted(&self, key: &str) -> Option<Action> {
        let revision = self.choices.iter().find(|choice| choice.emoji.is_some())?.revision;
        let command = games::command_of_reaction(key)?.about(self.subject()?);
        Some(Action { revision, ..Action::new(Role::Move, Text::default(), command) })
    }
}

#[derive(Debug, PartialEq)]
pub enum Meaning {
    /// The bot has joined the room.
    Joined,
    Upgraded,
    Undecryptable {
        session: String,
    },
    Said(Said),
}

#[derive(Debug, PartialEq)]
pub enum Said {
    Command { input: Result<Command, ParseError>, only_if_expected: bool },
    Number(usize),
    Reaction(String),
}

/// An event, read loosely: anyone can send any content.
#[derive(Deserialize)]
pub struct Event {
    pub event_id: OwnedEventId,
    pub sender: OwnedUserId,
    #[serde(rename = "type")]
    kind: String,
    state_key: Option<String>,
    #[serde(rename = "origin_server_ts")]
    pub sent_at: Option<Timestamp>,
    #[serde(default)]
    content: Value,
    #[serde(default)]
    unsigned: Value,
}

impl Event {
    pub fn read(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    fn relation(&self) -> &Value {
        &self.content["m.relates_to"]
    }

    fn replied_to(&self) -> Option<&str> {
        // In a thread, clients name the latest event for the sake of older clients. That is no reply.
        self.relation()["m.in_reply_to"]["event_id"].as_str().filter(|_| self.relation()["is_falling_back"] != true)
    }

    /// The event that this one replies or reacts to.
    pub fn target(&self) -> Option<OwnedEventId> {
        let reacted_to = self.relation()["event_id"].as_str().filter(|_| self.relation()["rel_type"] == "m.annotation");
        // Anything else could not even be asked for.
        let is_fit_for_a_path = |id: &&str| id.len() <= LONGEST_ID && id.chars().all(|c| c.is_ascii_graphic());
        reacted_to.or(self.replied_to()).filter(is_fit_for_a_path)?.try_into().ok()
    }

    /// Where an answer to this event belongs.
    pub fn anchor(&self) -> Anchor {
        let thread = self.relation()["event_id"].as_str().filter(|_| self.relation()["rel_type"] == "m.thread");
        let thread = thread.and_then(|root| OwnedEventId::try_from(root).ok()).map(String::from);
        Anchor { message: self.event_id.to_string(), thread, is_reply: self.replied_to().is_some() }
    }

    pub fn offer(&self) -> Option<Offer> {
        Offer::deserialize(self.content.get(OFFER_FIELD)?).ok()
    }

    pub fn meaning(&self, me: &UserId, prefix: &str) -> Option<Meaning> {
        let is_edit = self.relation()["rel_type"] == "m.replace";
        match (self.kind.as_str(), self.state_key.as_deref()) {
            // The sender matters: inside an encrypted message, anyone can claim any type and state key.
            ("m.room.member", Some(member)) if member == me && self.sender == me => {
                // A change of name is a join too, from one who had joined already.
                let was_here = self.unsigned["prev_content"]["membership"] == "join";
                (self.content["membership"] == "join" && !was_here).then_some(Meaning::Joined)
            }
            ("m.room.tombstone", Some("")) => Some(Meaning::Upgraded),
            _ if self.sender == me || is_edit => None,
            ("m.room.encrypted", None) => {
                // A deleted message has no content left to decrypt.
                self.content.get("ciphertext")?;
                Some(Meaning::Undecryptable {
                    session: self.content["session_id"].as_str().unwrap_or_default().to_owned(),
                })
            }
            ("m.reaction", None) => {
                let key = self.relation()["key"].as_str().filter(|key| games::command_of_reaction(key).is_some())?;
                Some(Meaning::Said(Said::Reaction(key.to_owned())))
            }
            ("m.room.message", None) if self.content["msgtype"] == "m.text" => self.said(prefix).map(Meaning::Said),
            _ => None,
        }
    }

    /// The first line of `body`, without its prefix, if it has one.
    fn command_line(&self, body: &str, prefix: &str) -> Option<String> {
        // Older clients start a reply by quoting what it answers.
        let is_reply = self.relation().get("m.in_reply_to").is_some();
        let line = fold(body.lines().find(|line| !(line.trim().is_empty() || is_reply && line.starts_with('>')))?);
        let line = line.trim();
        let after_prefix = line
            .get(..prefix.len())
            .filter(|start| start.eq_ignore_ascii_case(prefix))
            .and_then(|_| line.get(prefix.len()..));
        after_prefix.or(line.strip_prefix('/')).map(str::to_owned)
    }

    fn said(&self, prefix: &str) -> Option<Said> {
        let plain = self.command_line(self.content["body"].as_str()?, prefix)?;
        // The plain body has a pill's display name; only the HTML has its user id.
        let with_ids = self.content["formatted_body"].as_str().and_then(markup::text_with_user_ids);
        let text = with_ids.and_then(|text| self.command_line(&text, prefix)).unwrap_or(plain);
        // "! roll" is an exclamation, but "!shogi roll" is a command if the prefix is a word.
        if text.starts_with(' ') && !prefix.ends_with(char::is_alphanumeric) {
            return None;
        }
        if let Ok(number) = text.trim().parse() {
            return Some(Said::Number(number));
        }
        let input = command::parse(&text);
        let only_if_expected = match &input {
            // Other bots have such words too.
            Ok(command) => matches!(command, Command::Next(_) | Command::Solution(_)),
            Err(error) => !is_surely_for_this_bot(&text, error)?,
        };
        Some(Said::Command { input, only_if_expected })
    }
}

/// A room may have other bots with the same prefix. `None` if a faulty command is surely for one of them,
/// and `false` if it could be a slip by a player.
fn is_surely_for_this_bot(text: &str, error: &ParseError) -> Option<bool> {
    let (first_word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    match (error, Draft::new(first_word).ok().map(|bare| bare.spec)) {
        (ParseError::UnknownCommand { typed, guess: Some(guess) }, _) => {
            // `!poll` is one letter from `!roll`, but is no whole command even so.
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

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::user_id;
    use serde_json::json;

    use super::*;

    fn heard(prefix: &str, content: Value) -> String {
        let event = json!({"event_id": "$1", "sender": "@ann:x", "type": "m.room.message", "content": content});
        match Event::read(&event.to_string()).unwrap().meaning(user_id!("@bot:x"), prefix) {
            Some(Meaning::Said(Said::Command { input: Ok(command), .. })) => command.to_string(),
            Some(Meaning::Said(Said::Command { only_if_expected: true, .. })) => "a hint for the mover".into(),
            Some(Meaning::Said(Said::Command { .. })) => "a hint".into(),
            Some(other) => format!("{other:?}"),
            None => "nothing".into(),
        }
    }

    #[test]
    fn only_commands_for_this_bot_are_heard() {
        for (body, expected) in [
            ("!roll left", "roll left"),
            (" /Roll  LEFT\nyour go", "roll left"),
            ("！ｒｏｔａｔｅ", "rotate"),
            ("!3", "Said(Number(3))"),
            ("!rol left", "a hint for the mover"),
            ("!roll lfet", "a hint for the mover"),
            ("!left", "a hint for the mover"),
            ("!challenge length:30", "a hint"),
            ("roll left", "nothing"),
            ("try !roll left", "nothing"),
            ("> !roll left", "nothing"),
            ("! rotate", "nothing"),
            ("!poll", "nothing"),
            ("!poll Lunch? yes no", "nothing"),
            ("!roll 2d6", "nothing"),
            ("!help weather", "nothing"),
            ("!choose tea coffee", "nothing"),
            ("!!!", "nothing"),
            ("!", "nothing"),
            ("é", "nothing"),
            ("/home/ann/notes", "nothing"),
        ] {
            assert_eq!(heard("!", json!({"msgtype": "m.text", "body": body})), expected, "{body}");
        }
        assert_eq!(heard("!shogi", json!({"msgtype": "m.text", "body": "!Shogi rotate"})), "rotate");
        assert_eq!(heard("?", json!({"msgtype": "m.text", "body": "!rotate"})), "nothing");
    }

    #[test]
    fn notices_edits_quotes_and_nonsense_are_not_heard() {
        let reply = json!({"m.in_reply_to": {"event_id": "$0"}});
        for (content, expected) in [
            (json!({"msgtype": "m.notice", "body": "!rotate"}), "nothing"),
            (
                json!({"msgtype": "m.text", "body": "!rotate", "m.relates_to": {"rel_type": "m.replace", "event_id": "$0"}}),
                "nothing",
            ),
            (json!({"msgtype": "m.text", "body": "> <@bob:x> !resign\n\nha", "m.relates_to": reply}), "nothing"),
            (json!({"msgtype": "m.text", "body": "> <@bob:x> !resign\n\n!rotate", "m.relates_to": reply}), "rotate"),
            (json!({"msgtype": "m.text", "body": 7, "m.relates_to": []}), "nothing"),
            (json!("text"), "nothing"),
        ] {
            assert_eq!(heard("!", content.clone()), expected, "{content}");
        }
    }

    #[test]
    fn a_forged_join_and_an_impossible_reply_target_mean_nothing() {
        let event = |sender, content| {
            let event = json!({"event_id": "$1", "sender": sender, "type": "m.room.member", "state_key": "@bot:x", "content": content});
            Event::read(&event.to_string()).unwrap()
        };
        for (sender, expected) in [("@bot:x", Some(Meaning::Joined)), ("@eve:x", None)] {
            assert_eq!(event(sender, json!({"membership": "join"})).meaning(user_id!("@bot:x"), "!"), expected);
        }
        for (target, is_taken) in
            [("$abc".to_owned(), true), (format!("${}", "a".repeat(30_000)), false), ("$a\n".to_owned(), false)]
        {
            assert_eq!(
                event("@eve:x", json!({"m.relates_to": {"m.in_reply_to": {"event_id": target}}})).target().is_some(),
                is_taken
            );
        }
    }

    #[test]
    fn a_pill_is_read_as_its_user_id() {
        for link in ["https://matrix.to/#/@bob:x.org", "https://matrix.to/#/%40bob%3Ax.org?via=y", "matrix:u/bob:x.org"]
        {
            let html = format!(
                "<mx-reply><a href=\"https://matrix.to/#/@cat:x\">cat</a></mx-reply><p>!challenge <a href='{link}'><b>Bob</b> side:white</a>&nbsp;bushi</p>"
            );
            let content =
                json!({"msgtype": "m.text", "body": "!challenge Bob side:white bushi", "formatted_body": html});
            assert_eq!(heard("!", content), "challenge opponent:@bob:x.org game:bushi");
        }
    }
}
