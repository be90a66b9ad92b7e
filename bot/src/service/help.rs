//! `/help` and `/rules`.

use saisho_render::Topic;
use saisho_rules::GameKind;

use super::call::Call;
use super::{board, computer, lesson};
use crate::chat::{Action, Message, Picture, Role};
use crate::command::{COMMANDS, HELP_TOPICS, Invocation};
use crate::model::Post;
use crate::text::{Text, Words, commands, games, say};

pub fn start_button(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-challenge"), format!("challenge game:{kind}"))
}

/// The ways for a newcomer to begin.
fn first_steps(words: Words, kind: GameKind) -> [Action; 3] {
    [lesson::button(words, kind), computer::play_button(words, kind), start_button(words, kind)]
}

fn list_of_commands(words: Words, kind: GameKind, topic: &'static str) -> Text {
    let listed = COMMANDS.iter().filter(|spec| spec.listed && spec.help_topic() == topic).map(|spec| {
        say!(
            words,
            "help-line",
            forms = Text::join(commands::forms(spec), ", "),
            description = commands::describe(words, spec)
        )
    });
    let heading = say!(words, "help-heading", topic = say!(words, "help-topic", topic = topic));
    let how_to_move = say!(words, "help-game", game = games::name(words, kind), how = games::how_to_move(words, kind));
    let advice = if topic == "playing" { Text::lines([how_to_move, say!(words, "help-ids")]) } else { Text::default() };
    Text::join([Text::lines([heading, Text::lines(listed)]), advice], "\n\n")
}

pub fn help(call: &Call<'_>, command: &Invocation) -> Vec<Post> {
    let (words, kind) = (call.words, call.game_kind(command));
    // Whoever names a game wants to know how to move in it.
    let asked = command.get("topic").or(command.get("game").map(|_| "playing"));
    let message = match HELP_TOPICS.into_iter().find(|topic| asked == Some(topic)) {
        Some(topic) => Message::private(list_of_commands(words, kind, topic)),
        None => Message::private(say!(words, "help-intro")).with_buttons(first_steps(words, kind).into_iter().chain([
            board::rules_button(words, kind),
            Action::new(Role::Other, say!(words, "button-my-games"), "games"),
        ])),
    };
    let others = HELP_TOPICS.into_iter().filter(|topic| asked != Some(topic));
    let button = |topic: &'static str| {
        Action::new(Role::Other, say!(words, "help-topic", topic = topic), format!("help topic:{topic}"))
    };
    call.answer(message.with_buttons(others.map(button)))
}

/// The rules in words on the first page, and a diagram on each of the others.
pub fn rules(call: &Call<'_>, command: &Invocation) -> Vec<Post> {
    let (words, kind) = (call.words, call.game_kind(command));
    let topics = Topic::of(kind);
    let page = command.number::<usize>("page").unwrap_or(1).min(topics.len() + 1);
    let title = |topic: Topic| say!(words, &format!("topic-{}", topic.name()));
    // The first diagram also stands beside the words.
    let topic = topics.get(page.saturating_sub(2)).copied();
    let caption = |topic: Topic| say!(words, &format!("topic-{}.text", topic.name()), game = kind.name());
    let mut message = Message::private(match topic.filter(|_| page > 1) {
        Some(topic) => Text::lines([
            say!(words, "rules-page", game = games::name(words, kind), topic = title(topic)),
            caption(topic),
        ]),
        None => games::rules(words, kind),
    });
    message.picture = topic.map(|topic| {
        let alt = match topic {
            Topic::Pieces | Topic::Promotions => games::piece_moves(words, kind, topic == Topic::Promotions),
            _ => caption(topic),
        };
        Picture::rules(words, kind, topic, call.me.preferences.international_pieces(), alt)
    });
    let labels = std::iter::once(say!(words, "button-rules-text")).chain(topics.iter().copied().map(title));
    let pages = (1..).zip(labels).filter(|(number, _)| *number != page);
    let other_games = GameKind::ALL.iter().filter(|other| **other != kind).map(|other| {
        Action::new(
            Role::Other,
            say!(words, "button-rules-of", game = games::name(words, *other)),
            format!("rules game:{other}"),
        )
    });
    let message = message
        .with_buttons(
            pages.map(|(number, label)| Action::new(Role::Other, label, format!("rules game:{kind} page:{number}"))),
        )
        .with_buttons(first_steps(words, kind))
        .with_buttons(other_games);
    call.answer(message)
}
