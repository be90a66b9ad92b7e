//! Builds the content of the bot's events. Matrix has no buttons, so the text lists what to type instead.

use serde_json::{Value, json};

use super::incoming::{OFFER_FIELD, Offer};
use super::markup::Markup;
use crate::chat::{Action, Anchor, Message, MessageKind, Post, Role};
use crate::command::Command;
use crate::games;
use crate::text::{Locale, Span, Text, either, say};

/// A turn's message that is longer than this, in characters, leaves out its optional parts.
const LONGEST_TURN: usize = 300;

/// Quotes the label, since it may contain a player's name.
fn label(action: &Action) -> Text {
    Text(vec![Span::Quote(action.label.clone())])
}

/// An action's command without the game's id, which a player need not type under its board.
fn short(action: &Action) -> Text {
    let words = action.command.split(' ').filter(|word| !word.starts_with("id:") && !word.starts_with("exercise:"));
    Text::command(words.map(|word| word.trim_start_matches("game:")).collect::<Vec<_>>().join(" "))
}

fn moves(message: &Message) -> Vec<&Action> {
    message.actions().filter(|action| action.role == Role::Move).collect()
}

pub struct Composer<'a> {
    pub post: &'a Post,
    pub markup: Markup<'a>,
}

impl Composer<'_> {
    fn locale(&self) -> Locale {
        Locale::new(self.post.place.language)
    }

    /// Whether the post is a game's board that is waiting for a move.
    fn is_turn(&self) -> bool {
        self.post.message.kind == MessageKind::Turn && self.post.board_of().is_some()
    }

    fn example(&self) -> Option<Text> {
        self.post.message.example_move.as_ref().map(|example| Text::command(format!("move {example}")))
    }

    /// A line to draw in the picture, which says what to type.
    pub fn prompt(&self) -> String {
        let locale = self.locale();
        let moves = moves(&self.post.message);
        self.markup.plain(&match (self.example(), moves.first()) {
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
        say!(self.locale(), "matrix-choice", label = label(action), command = Text::command(&*action.command))
    }

    fn how_to_move(&self) -> Text {
        let locale = self.locale();
        let message = &self.post.message;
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
        let message = &self.post.message;
        let others = message.actions().filter(|action| action.role != Role::Move);
        if !self.is_turn() {
            let is_short =
                message.picture.is_none() && moves(message).is_empty() && !message.text.plain().contains('\n');
            let is_one_line = message.is_private() && is_short;
            let choices = Text::join(others.map(|action| self.labelled(action)), " · ");
            return Text::join(
                [message.text.clone(), self.how_to_move(), choices],
                if is_one_line { " " } else { "\n" },
            );
        }
        // A typed resignation has no confirmation, so do not suggest it on every board.
        let is_offered =
            |action: &&Action| !matches!(action.command.command(), Ok(Command::Resign(_) | Command::Learn(_)));
        let also =
            say!(self.locale(), "matrix-also", commands = Text::join(others.filter(is_offered).map(short), " · "));
        let needed = Text::lines([message.text.clone(), self.how_to_move()]);
        let whole = Text::lines([needed.clone(), also]);
        if message.is_requested || self.markup.plain(&whole).chars().count() < LONGEST_TURN { whole } else { needed }
    }

    /// An answer goes into the thread of its command. A refusal is also a reply, to show whom it is for.
    fn relation(&self, may_reply: bool) -> Option<Value> {
        let Anchor { message, thread, is_reply } = self.post.message.delivery.anchor.as_ref()?;
        let is_addressed = self.post.message.is_private() && (thread.is_none() || self.post.message.picture.is_none());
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
        if let Some(offer) = Offer::of(&self.post.message) {
            content[OFFER_FIELD] = json!(offer);
        }
        if let Some(relation) = self.relation(may_reply) {
            content["m.relates_to"] = relation;
        }
        content
    }

    /// The text event, which may become a caption. With `in_full` it also describes the picture.
    pub fn with_words(&self, in_full: bool) -> Value {
        let Self { post: Post { message, .. }, markup } = self;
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

    /// The event of a picture with no caption. Its body is the alt text for screen readers. A long position is only
    /// summarised, since `/board` gives it in full, unless the turn has cube cards to describe.
    pub fn without_words(&self, file_name: &str) -> Value {
        let has_cards = self.post.message.actions().any(|action| action.card.is_some() && action.emoji.is_some());
        let alt = self.post.message.picture.as_ref().map(|picture| match self.is_position_long() && !has_cards {
            true => picture.summary(),
            false => &picture.alt,
        });
        let alt = Text(vec![Span::Quote(alt.unwrap_or(file_name).to_owned())]);
        self.finish(json!({"body": self.markup.plain(&alt), "m.mentions": {}}), false)
    }

    pub fn is_position_long(&self) -> bool {
        let is_long = |alt: &str| alt.chars().count() > LONGEST_TURN;
        self.post.board_of().is_some()
            && (self.post.message.example_move.is_some()
                || self.post.message.picture.iter().any(|picture| is_long(picture.alt_beside_message())))
    }
}
