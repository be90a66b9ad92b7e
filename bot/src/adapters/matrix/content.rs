//! What the bot's events say: a message's words, with what to type in place of its buttons.

use serde_json::{Value, json};

use super::incoming::{OFFER_FIELD, Offer};
use super::markup::Markup;
use crate::chat::{Action, Anchor, Message, MessageKind, Post, Role};
use crate::command::Command;
use crate::games;
use crate::text::{Locale, Span, Text, either, say};

/// Beyond this many characters, a turn leaves out what it can do without.
const LONGEST_TURN: usize = 300;

/// A label may have a player's name in it.
fn label(action: &Action) -> Text {
    Text(vec![Span::Quote(action.label.clone())])
}

/// An action's command as a player would type it under its board, where it is plain which game is meant.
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

    /// Whether it is a game's own board, with its picture, and waits for a move.
    fn is_turn(&self) -> bool {
        self.post.message.kind == MessageKind::Turn && self.post.board_of().is_some()
    }

    fn example(&self) -> Option<Text> {
        self.post.message.example_move.as_ref().map(|example| Text::command(format!("move {example}")))
    }

    /// What to type, in a line for the picture.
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
        // Typed, a resignation does not ask first, so it is not put in front of a player on every board.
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

    /// Both events of a message carry its offer, so that either can be answered.
    fn finish(&self, mut content: Value, may_reply: bool) -> Value {
        if let Some(offer) = Offer::of(&self.post.message) {
            content[OFFER_FIELD] = json!(offer);
        }
        if let Some(relation) = self.relation(may_reply) {
            content["m.relates_to"] = relation;
        }
        content
    }

    /// The event with the words, which may become a caption. With `in_full` it tells the picture too.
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
            // Other bots ignore a notice, but it pings nobody either.
            "msgtype": if mentioned.is_empty() { "m.notice" } else { "m.text" },
            "body": body,
            "format": "org.matrix.custom.html",
            "formatted_body": html,
            "m.mentions": {"user_ids": mentioned},
        });
        self.finish(content, true)
    }

    /// The event of a picture that has no caption. Its body is what a screen reader says, and a game's whole position
    /// is left to `/board` where that is long. The cards of a cube's turn are always told.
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
