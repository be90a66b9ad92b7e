//! Builds the content of the bot's events. Matrix has no buttons, so the text lists what to type instead.

use serde_json::{Value, json};

use super::incoming::{OFFER_FIELD, Offer};
use super::markup::Markup;
use super::next_steps::{self, shortest};
use crate::chat::{Action, Anchor, Message, MessageKind, Post, QueuedPost, Role, Strip};
use crate::command::Command;
use crate::domain::Timestamp;
use crate::games;
use crate::text::{self, Locale, Span, Text, either, say};

/// A turn's message that is longer than this, in characters, leaves out its optional parts.
const LONGEST_TURN: usize = 300;

/// Quotes the label, since it may contain a player's name.
fn label(action: &Action) -> Text {
    Text(vec![Span::Quote(action.label.clone())])
}

/// An action's command without the game's id, which a player need not type under its board.
fn short(action: &Action) -> Text {
    let words = action.command.split(' ').filter(|word| !word.starts_with("id:") && !word.starts_with("exercise:"));
    Text::command(shortest(&Vec::from_iter(words).join(" ")))
}

fn moves(message: &Message) -> Vec<&Action> {
    message.actions().filter(|action| action.role == Role::Move).collect()
}

pub struct Composer<'a> {
    pub queued: &'a QueuedPost,
    pub markup: Markup<'a>,
    pub now: Timestamp,
}

impl Composer<'_> {
    fn post(&self) -> &Post {
        &self.queued.post
    }

    fn message(&self) -> &Message {
        &self.queued.post.message
    }

    fn locale(&self) -> Locale {
        Locale::new(self.post().place.language)
    }

    /// Whether the post is a game's board that is waiting for a move.
    fn is_turn(&self) -> bool {
        self.message().kind == MessageKind::Turn && self.post().board_of().is_some()
    }

    fn example(&self) -> Option<Text> {
        self.message().example_move.as_ref().map(|example| Text::command(format!("move {example}")))
    }

    /// What to draw under the picture. With `with_words` that includes all that the message says.
    pub fn strip(&self, with_words: bool) -> Strip {
        let title = self.post().about.map(|game| say!(self.locale(), "matrix-game-number", id = game).plain());
        let words = with_words.then(|| self.for_picture(&self.with_times_left(self.message().text.clone())));
        let takes_moves = self.post().board_of().is_some() || !moves(self.message()).is_empty();
        Strip { title, words, prompt: takes_moves.then(|| self.prompt()) }
    }

    /// Plain text in which each command stays on one line, by no-break spaces.
    fn for_picture(&self, text: &Text) -> String {
        let write = |span: &Span| {
            let plain = self.markup.plain(&Text(vec![span.clone()]));
            if matches!(span, Span::Command(_)) { plain.replace(' ', "\u{a0}") } else { plain }
        };
        text.0.iter().map(write).collect()
    }

    /// A line that says what to type.
    fn prompt(&self) -> String {
        let locale = self.locale();
        let moves = moves(self.message());
        self.for_picture(&match (self.example(), moves.first()) {
            (Some(example), _) => say!(locale, "matrix-type-move", example = example),
            (None, Some(first)) if first.emoji.is_none() => match first.command.command() {
                Ok(Command::Drop(_)) => say!(locale, "matrix-type-drop", example = short(first)),
                _ => say!(locale, "matrix-type-move", example = short(first)),
            },
            (None, Some(_)) => {
                say!(locale, "matrix-type-one-of", commands = either(locale, moves.into_iter().map(short)))
            }
            (None, None) => Text::default(),
        })
    }

    fn labelled(&self, action: &Action) -> Text {
        let command = match action.command.command() {
            // A player has only one exercise here.
            Ok(Command::Solution(_)) => short(action),
            _ => Text::command(shortest(&action.command)),
        };
        let tap = Offer::tap_for(self.message(), action).map(Text::words).unwrap_or_default();
        Text::sentences([tap, say!(self.locale(), "matrix-choice", label = label(action), command = command)])
    }

    /// Matrix cannot show a time in its reader's zone, so each time is also given as the time until then.
    fn with_times_left(&self, text: Text) -> Text {
        let locale = self.locale();
        let left = |at: Timestamp| text::time_left(locale, at.since(self.now));
        let spell_out = |span| match span {
            Span::TimeLeft(at) => left(at).0,
            Span::Time(at) if at > self.now => say!(locale, "matrix-time", at = Text::time(at), left = left(at)).0,
            other => vec![other],
        };
        Text(text.0.into_iter().flat_map(spell_out).collect()).in_zone(&self.post().place.zone)
    }

    fn how_to_move(&self) -> Text {
        let locale = self.locale();
        let message = self.message();
        match (self.example(), &moves(message)[..], &message.numbered_choices()[..]) {
            (Some(example), ..) => say!(locale, "matrix-type-or-pick", example = example),
            (_, [], _) => Text::default(),
            (_, moves @ [first, ..], _) if first.emoji.is_some() => {
                let reactions = moves.iter().map(|action| {
                    let choice =
                        Text::sentences([Text::words(action.emoji.clone().unwrap_or_default()), short(action)]);
                    games::marked_command(locale, choice, action.is_trap, action.card)
                });
                say!(locale, "matrix-react", choices = Text::join(reactions, " · "))
            }
            (_, moves @ [first, ..], []) => {
                say!(locale, "matrix-many-choices", count = moves.len(), example = self.labelled(first))
            }
            (.., numbered) => {
                let numbered = (1_usize..)
                    .zip(numbered)
                    .map(|(number, action)| Text::sentences([Text::command(number.to_string()), label(action)]));
                say!(locale, "matrix-numbered", choices = Text::join(numbered, " · "))
            }
        }
    }

    fn text(&self) -> Text {
        let message = self.message();
        let needed = Text::lines([self.with_times_left(message.text.clone()), self.how_to_move()]);
        let steps = next_steps::of(message);
        if !self.is_turn() {
            return Text::lines([needed].into_iter().chain(steps.into_iter().map(|action| self.labelled(action))));
        }
        let also = (!steps.is_empty())
            .then(|| say!(self.locale(), "matrix-also", commands = Text::join(steps.into_iter().map(short), " · ")));
        let whole = Text::lines([needed.clone(), also.unwrap_or_default()]);
        if message.is_requested || self.markup.plain(&whole).chars().count() < LONGEST_TURN { whole } else { needed }
    }

    /// Where the post belongs: in its game's thread, unless somebody asked for it elsewhere.
    fn anchor(&self) -> Option<Anchor> {
        let message = self.message();
        let asked = message.delivery.anchor.clone();
        let Some(root) = self.queued.thread.as_ref().filter(|_| !message.is_private() && !message.is_requested) else {
            return asked;
        };
        let at_root = || Anchor { message: root.clone(), thread: Some(root.clone()), is_reply: false };
        Some(asked.filter(|asked| asked.thread.as_ref() == Some(root)).unwrap_or_else(at_root))
    }

    /// An answer goes into the thread of its command. A refusal is also a reply, to show whom it is for.
    fn relation(&self, may_reply: bool) -> Option<Value> {
        let Anchor { message, thread, is_reply } = &self.anchor()?;
        let is_addressed = self.message().is_private() && (thread.is_none() || self.message().picture.is_none());
        let is_reply = may_reply && (*is_reply || is_addressed);
        let reply = json!({"event_id": message});
        match thread {
            Some(root) => Some(
                json!({"rel_type": "m.thread", "event_id": root, "is_falling_back": !is_reply, "m.in_reply_to": reply}),
            ),
            None => is_reply.then(|| json!({"m.in_reply_to": reply})),
        }
    }

    /// Adds the offer and the relation. The picture and the text both carry the offer, so either can be answered.
    fn finish(&self, mut content: Value, may_reply: bool) -> Value {
        if let Some(offer) = Offer::of(self.message()) {
            content[OFFER_FIELD] = json!(offer);
        }
        if let Some(relation) = self.relation(may_reply) {
            content["m.relates_to"] = relation;
        }
        content
    }

    /// The text event, which may become a caption. With `in_full` it also describes the picture.
    pub fn with_words(&self, in_full: bool) -> Value {
        let (message, markup) = (self.message(), self.markup);
        let text = self.text();
        let (mut body, mut html) = (markup.plain(&text), markup.html(&text));
        if let Some(picture) = message.picture.as_ref().filter(|_| in_full) {
            let alt = Text(vec![Span::Quote(picture.alt_beside_message().to_owned())]);
            let summary = markup.html(&say!(self.locale(), "matrix-in-words"));
            body = format!("{body}\n{}", markup.plain(&alt));
            html = format!("{html}<details><summary>{summary}</summary> {}</details>", markup.html(&alt));
        }
        let mentioned: Vec<&str> = message.text.mentions().collect();
        let content = json!({
            // Other bots ignore a notice, but it cannot ping, so a message with mentions is sent as text.
            "msgtype": if mentioned.is_empty() { "m.notice" } else { "m.text" },
            "body": body,
            "format": "org.matrix.custom.html",
            "formatted_body": html,
            "m.mentions": {"user_ids": mentioned},
        });
        self.finish(content, true)
    }

    /// The line in the room under which a game's thread hangs.
    pub fn thread_root(&self, title: &str) -> Value {
        let title = self.markup.plain(&Text(vec![Span::Quote(title.to_owned())]));
        json!({"msgtype": "m.notice", "body": title, "m.mentions": {}})
    }

    /// The event of a file whose words follow. A game's position is in words in the answer to `/board`.
    pub fn without_words(&self, file_name: &str) -> Value {
        let is_in_words = self.post().board_of().is_some() || self.message().kind == MessageKind::Report;
        let content = match self.message().picture.as_ref().filter(|_| !is_in_words) {
            // With a file name beside it, clients would show this text for screen readers as a caption.
            Some(picture) => {
                json!({"body": self.markup.plain(&Text(vec![Span::Quote(picture.alt.clone())])), "m.mentions": {}})
            }
            None => json!({"body": file_name, "filename": file_name, "m.mentions": {}}),
        };
        self.finish(content, false)
    }

    pub fn is_position_long(&self) -> bool {
        let is_long = |alt: &str| alt.chars().count() > LONGEST_TURN;
        self.post().board_of().is_some()
            && (self.message().example_move.is_some()
                || self.message().picture.iter().any(|picture| is_long(picture.alt_beside_message())))
    }
}
