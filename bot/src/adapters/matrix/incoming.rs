//! Decides what an event means to the bot. Most mean nothing.

use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::ruma::events::room::message::FileMessageEventContent;
use matrix_sdk::ruma::{OwnedEventId, OwnedUserId, UserId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::listening::{Form, Listener, Said};
use super::markup;
use super::timing::Sighting;
use crate::chat::{Action, Anchor, Message, MessageKind, Role};
use crate::command::{self, Analyse, Command, FileName, Subject};
use crate::domain::{ExerciseId, GameId, StudyId, Timestamp};
use crate::games;
use crate::text::{Text, fold};

const LONGEST_ID: usize = 255;

/// The field in which the bot's own messages carry an [`Offer`].
pub const OFFER_FIELD: &str = "saisho.offer";

const ACCEPT: &str = "✅";
const REMATCH: &str = "🔁";

/// Clients differ on whether an emoji ends in a variation selector.
fn is_emoji(key: &str, emoji: &str) -> bool {
    key.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) == emoji
}

/// The choices that one of the bot's messages offers. They are stored in the event, so a reply needs no database.
///
/// Posted messages never expire, so this format must stay readable.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub game: Option<i64>,
    pub exercise: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<StudyId>,
    /// The revision that the moves are for, even where they are too many to be listed as choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    pub choices: Vec<Action>,
    /// What a reaction does that is no move, such as accepting.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taps: Vec<Action>,
}

impl Offer {
    pub fn of(message: &Message) -> Option<Self> {
        if let MessageKind::Study(board) = message.kind {
            return Some(Self { study: Some(board), ..Self::default() });
        }
        let tap = |action: &Action| {
            Some(Action { emoji: Some(Self::tap_for(message, action)?.to_owned()), ..action.clone() })
        };
        let taps: Vec<Action> = message.actions().filter_map(tap).collect();
        let (game, exercise) = match message.subject() {
            Some(Subject::Game(id)) => (Some(id.0), None),
            Some(Subject::Exercise(id)) => (None, Some(id.0)),
            None if taps.is_empty() => return None,
            None => (None, None),
        };
        Some(Self {
            game,
            exercise,
            study: None,
            revision: message.revision(),
            choices: message.numbered_choices(),
            taps,
        })
    }

    /// The reaction that stands for an action of this message, if it is no move.
    pub fn tap_for(message: &Message, action: &Action) -> Option<&'static str> {
        match (message.kind, action.command.command().ok()?) {
            (MessageKind::Question(_), Command::Accept(_)) => Some(ACCEPT),
            (MessageKind::FinalBoard, Command::Rematch(rematch)) if rematch.level.is_none() => Some(REMATCH),
            _ => None,
        }
    }

    /// The reactions that do something here, with the moves in the order of their cards.
    pub fn reaction_keys(&self) -> Vec<String> {
        self.choices.iter().chain(&self.taps).filter_map(|action| action.emoji.clone()).collect()
    }

    pub fn tapped(&self, key: &str) -> Option<&Action> {
        self.taps.iter().find(|tap| tap.emoji.as_deref().is_some_and(|emoji| is_emoji(key, emoji)))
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
#[expect(clippy::large_enum_variant, reason = "nearly all are things said")]
pub enum Meaning {
    /// The bot has joined the room.
    Joined,
    /// Somebody else may have come or gone.
    MemberChanged(OwnedUserId),
    Upgraded,
    /// The bot has shown the moves of a game.
    Showed {
        game: GameId,
        revision: u32,
    },
    Undecryptable {
        session: String,
    },
    Said(Said),
}

/// An event, parsed leniently, since anyone can send any content.
#[derive(Deserialize)]
pub struct Event {
    pub event_id: OwnedEventId,
    pub sender: OwnedUserId,
    #[serde(rename = "type")]
    kind: String,
    state_key: Option<String>,
    #[serde(rename = "origin_server_ts")]
    stamped_at: Option<Timestamp>,
    #[serde(default)]
    content: Value,
    #[serde(default)]
    unsigned: Value,
}

/// Parses an event id. `None` if it is not fit to be put in a request.
fn event_id(id: &str) -> Option<OwnedEventId> {
    (id.len() <= LONGEST_ID && id.chars().all(|c| c.is_ascii_graphic())).then(|| id.try_into().ok())?
}

impl Event {
    pub fn of(event: &TimelineEvent) -> Option<Self> {
        serde_json::from_str(event.raw().json().get()).ok()
    }

    /// When the event counts as sent. `me` is the bot's user id.
    pub fn sent_at(&self, me: &UserId, sighting: &Sighting) -> Timestamp {
        match self.sender.server_name() == me.server_name() {
            true => sighting.time_of_local(self.stamped_at, self.unsigned["age"].as_u64().map(Duration::from_millis)),
            false => sighting.time_of_remote(self.stamped_at),
        }
    }

    fn relation(&self) -> &Value {
        &self.content["m.relates_to"]
    }

    fn replied_to(&self) -> Option<&str> {
        // In a thread, clients add a fallback reply to the latest event for older clients. It is not a real reply.
        self.relation()["m.in_reply_to"]["event_id"].as_str().filter(|_| self.relation()["is_falling_back"] != true)
    }

    /// The event that this one replies or reacts to, or that it follows in a thread.
    pub fn target_or_previous(&self) -> Option<OwnedEventId> {
        self.target().or_else(|| event_id(self.relation()["m.in_reply_to"]["event_id"].as_str()?))
    }

    /// The event that this one replies or reacts to.
    pub fn target(&self) -> Option<OwnedEventId> {
        let reacted_to = self.relation()["event_id"].as_str().filter(|_| self.relation()["rel_type"] == "m.annotation");
        event_id(reacted_to.or(self.replied_to())?)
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

    pub fn file(&self) -> Option<FileMessageEventContent> {
        FileMessageEventContent::deserialize(&self.content).ok().filter(|_| self.content["msgtype"] == "m.file")
    }

    /// Whether it is still encrypted, because its key is missing.
    pub fn is_unreadable(&self) -> bool {
        self.kind == "m.room.encrypted" && self.content.get("ciphertext").is_some()
    }

    pub fn meaning(&self, listener: &Listener<'_>) -> Option<Meaning> {
        let me = listener.me;
        let is_edit = self.relation()["rel_type"] == "m.replace";
        match (self.kind.as_str(), self.state_key.as_deref()) {
            // The sender matters: inside an encrypted message, anyone can claim any type and state key.
            ("m.room.member", Some(member)) if member == me && self.sender == me => {
                // A change of display name is also a join event, but its previous membership is "join".
                let was_here = self.unsigned["prev_content"]["membership"] == "join";
                (self.content["membership"] == "join" && !was_here).then_some(Meaning::Joined)
            }
            ("m.room.member", Some(member)) if member != me => UserId::parse(member).ok().map(Meaning::MemberChanged),
            ("m.room.tombstone", Some("")) => Some(Meaning::Upgraded),
            ("m.room.message", None) if self.sender == me => {
                let offer = self.offer()?;
                Some(Meaning::Showed { game: GameId(offer.game?), revision: offer.revision? })
            }
            _ if self.sender == me || is_edit => None,
            ("m.room.encrypted", None) => {
                // A deleted message has no content left to decrypt.
                self.content.get("ciphertext")?;
                let session = self.content["session_id"].as_str().unwrap_or_default().to_owned();
                Some(Meaning::Undecryptable { session })
            }
            ("m.reaction", None) => {
                let key = self.relation()["key"].as_str()?;
                let is_tap = [ACCEPT, REMATCH].iter().any(|emoji| is_emoji(key, emoji));
                (is_tap || games::command_of_reaction(key).is_some())
                    .then(|| Meaning::Said(Said::Reaction(key.to_owned())))
            }
            ("m.room.message", None) if self.content["msgtype"] == "m.text" => self.said(listener).map(Meaning::Said),
            ("m.room.message", None) => self.said_with_file(listener).map(Meaning::Said),
            _ => None,
        }
    }

    /// Whether a line is part of the quote with which older clients start a reply.
    fn is_quote(&self, line: &str) -> bool {
        self.relation().get("m.in_reply_to").is_some() && line.starts_with('>')
    }

    fn said(&self, listener: &Listener<'_>) -> Option<Said> {
        // The plain body has only the display name of a pill (a mention). The user id is in the HTML.
        let with_ids = self.content["formatted_body"].as_str().and_then(markup::text_with_user_ids);
        let mut lines = with_ids.as_deref().or(self.content["body"].as_str())?.lines();
        let line = fold(lines.find(|line| !line.trim().is_empty() && !self.is_quote(line))?);
        let mentioned = self.content["m.mentions"]["user_ids"].as_array();
        let mentions_me = mentioned.is_some_and(|users| users.iter().any(|user| user == listener.me.as_str()));
        let is_addressed = mentions_me && self.replied_to().is_none();
        let mut said = listener.hear(line.trim(), is_addressed, self.target_or_previous().is_some())?;
        if let Said::Command { input: Ok(Command::Analyse(analyse)), .. } = &mut said {
            let lines = self.content["body"].as_str()?.lines().skip_while(|line| self.is_quote(line));
            *analyse = command::analysis_in(&Vec::from_iter(lines).join("\n")).unwrap_or_else(|| analyse.clone());
        }
        Some(said)
    }

    /// A file is for the bot if its caption says `analyse`, or if it is a record and sent in a direct chat.
    fn said_with_file(&self, listener: &Listener<'_>) -> Option<Said> {
        let file = self.file()?;
        let name = FileName(file.filename().to_owned());
        let caption = file.caption().and_then(|_| self.said(listener));
        let is_asked_for = matches!(caption, Some(Said::Command { input: Ok(Command::Analyse(_)), .. }));
        (is_asked_for || listener.is_direct && name.is_of_a_record()).then(|| Said::Command {
            input: Ok(Analyse { file: Some(name), ..Analyse::default() }.into()),
            only_if_expected: false,
            form: Form::Exact,
        })
    }
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::user_id;
    use serde_json::json;

    use super::*;

    fn listener(prefix: &str, is_direct: bool) -> Listener<'_> {
        Listener { me: user_id!("@bot:x"), name: "Saisho".into(), prefix, is_direct }
    }

    fn heard(prefix: &str, content: Value) -> String {
        heard_by(&listener(prefix, false), content)
    }

    fn heard_by(listener: &Listener<'_>, content: Value) -> String {
        let event = json!({"event_id": "$1", "sender": "@ann:x", "type": "m.room.message", "content": content});
        match Event::deserialize(event).unwrap().meaning(listener) {
            Some(Meaning::Said(Said::Command { input: Ok(command), only_if_expected: true, .. })) => {
                format!("{command} from the mover")
            }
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
            ("!3", "choose 3 from the mover"),
            ("!7g7f", "move 7g7f from the mover"),
            ("!2e", "move 2e from the mover"),
            ("! move 7g7f", "move 7g7f from the mover"),
            ("! well played", "nothing"),
            ("left", "nothing"),
            ("saisho: help", "help"),
            ("@bot:x !games", "games"),
            ("Saisho:", "help"),
            ("Saisho is fun", "nothing"),
            ("Saisho, the game, is fun", "nothing"),
            ("!rol left", "a hint for the mover"),
            ("!roll lfet", "a hint for the mover"),
            ("!left", "move left from the mover"),
            ("!challenge length:30", "a hint"),
            ("roll left", "nothing"),
            ("try !roll left", "nothing"),
            ("> !roll left", "nothing"),
            ("! rotate", "rotate from the mover"),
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
    fn a_reply_a_mention_and_a_direct_chat_need_no_prefix() {
        let text = |body| json!({"msgtype": "m.text", "body": body});
        for (body, expected) in [
            ("left", "move left from the mover"),
            ("1", "choose 1 from the mover"),
            ("🔃", "rotate from the mover"),
            ("nice move", "nothing"),
            ("resign", "nothing"),
        ] {
            let mut reply = text(body);
            reply["m.relates_to"] = json!({"m.in_reply_to": {"event_id": "$0"}});
            assert_eq!(heard("!", reply), expected, "{body}");
        }
        let mut pill = text("Dice: games");
        pill["formatted_body"] = json!("<a href=\"https://matrix.to/#/@bot:x\">Dice</a>: games");
        let mut listed = text("Saisho games");
        listed["m.mentions"] = json!({"user_ids": ["@bot:x"]});
        assert_eq!([pill, listed].map(|content| heard("!", content)), ["games"; 2]);
        for (body, expected) in
            [("play", "play"), ("!play", "play"), ("7g7f", "move 7g7f"), ("hello", "a hint"), ("!poll", "a hint")]
        {
            assert_eq!(heard_by(&listener("!", true), text(body)), expected, "{body}");
        }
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
            Event::deserialize(event).unwrap()
        };
        for (sender, expected) in [("@bot:x", Some(Meaning::Joined)), ("@eve:x", None)] {
            assert_eq!(event(sender, json!({"membership": "join"})).meaning(&listener("!", false)), expected);
        }
        for (target, is_taken) in
            [("$abc".to_owned(), true), (format!("${}", "a".repeat(30_000)), false), ("$a\n".to_owned(), false)]
        {
            let reply = event("@eve:x", json!({"m.relates_to": {"m.in_reply_to": {"event_id": target}}}));
            assert_eq!(reply.target().is_some(), is_taken);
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
