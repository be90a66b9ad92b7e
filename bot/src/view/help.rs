//! `/help` and `/rules`.

use saisho_render::Topic;
use saisho_rules::GameKind;

use super::buttons;
use crate::chat::{Action, Message, Picture, Role};
use crate::command::{self, HelpTopic};
use crate::domain::{Named, Player, USUAL_LEVEL};
use crate::games::{self, Descriptor};
use crate::text::{Text, Words, say};

/// The ways for a newcomer to begin.
fn first_steps(words: Words, kind: GameKind) -> [Action; 3] {
    [buttons::play_anyone(words, kind), buttons::play_computer(words, kind, USUAL_LEVEL), buttons::learn(words, kind)]
}

fn topic_name(words: Words, topic: HelpTopic) -> Text {
    say!(words, "help-topic", topic = topic.name())
}

fn list_of_commands(words: Words, kind: GameKind, topic: HelpTopic) -> Text {
    let listed = command::listed_groups().filter(|group| group[0].topic == Some(topic)).map(|group| {
        let forms = Text::join(group.iter().flat_map(|spec| command::words::forms(spec)), ", ");
        say!(words, "help-line", forms = forms, description = command::words::describe_group(words, group[0]))
    });
    let heading = say!(words, "help-heading", topic = topic_name(words, topic));
    let advice = (topic == HelpTopic::Playing).then(|| {
        let how = say!(words, "help-game", game = games::name(words, kind), how = games::how_to_move(words, kind));
        Text::lines([how, say!(words, "help-ids")])
    });
    Text::join([Text::lines([heading, Text::lines(listed)]), advice.unwrap_or_default()], "\n\n")
}

/// The commands of one topic, or without one a short introduction.
pub fn help(words: Words, kind: GameKind, asked: Option<HelpTopic>) -> Message {
    let message = match asked {
        Some(topic) => Message::private(list_of_commands(words, kind, topic)),
        None => Message::private(say!(words, "help-intro")).with_buttons(first_steps(words, kind).into_iter().chain([
            match Descriptor::of(kind).has_races {
                true => buttons::race_rules(say!(words, "button-rules")),
                false => buttons::rules(words, kind),
            },
            Action::new(Role::Other, say!(words, "button-my-games"), command::Games::default()),
        ])),
    };
    let others = HelpTopic::ALL.iter().copied().filter(|&topic| asked != Some(topic));
    message.with_buttons(others.map(|topic| {
        Action::new(Role::Other, topic_name(words, topic), command::Help { game: None, topic: Some(topic) })
    }))
}

fn caption(words: Words, kind: GameKind, topic: Topic) -> Text {
    say!(words, &format!("topic-{}.text", topic.name()), game = kind.name())
}

/// The rules in words on the first page, and a diagram on each of the others.
pub fn rules(words: Words, kind: GameKind, page: Option<usize>, reader: &Player) -> Message {
    let topics = Topic::of(kind);
    let page = page.unwrap_or(1).min(topics.len() + 1);
    let title = |topic: Topic| say!(words, &format!("topic-{}", topic.name()));
    // The first diagram also stands beside the words.
    let topic = topics.get(page.saturating_sub(2)).copied();

    let mut message = Message::private(match topic.filter(|_| page > 1) {
        Some(topic) => Text::lines([
            say!(words, "rules-page", game = games::name(words, kind), topic = title(topic)),
            caption(words, kind, topic),
        ]),
        None => games::rules(words, kind),
    });
    message.picture = topic.map(|topic| {
        let alt = games::topic_in_words(words, kind, topic).unwrap_or_else(|| caption(words, kind, topic));
        Picture::rules(words, kind, topic, reader.settings.wants_international_pieces(), alt)
    });
    let labels = std::iter::once(say!(words, "button-rules-text")).chain(topics.iter().copied().map(title));
    let other_pages = (1..).zip(labels).filter(|(number, _)| *number != page).map(|(number, label)| {
        Action::new(Role::Other, label, command::Rules { game: Some(kind), page: Some(number), race: None })
    });
    let other_games = GameKind::ALL.iter().filter(|other| **other != kind).map(|&other| {
        let label = say!(words, "button-rules-of", game = games::name(words, other));
        Action::new(Role::Other, label, command::Rules { game: Some(other), page: None, race: None })
    });
    let race = Descriptor::of(kind).has_races.then(|| buttons::race_rules(say!(words, "button-race-rules")));
    message.with_buttons(other_pages.chain(race)).with_buttons(first_steps(words, kind)).with_buttons(other_games)
}

pub fn race_rules(words: Words) -> Message {
    let kind = games::RACED_GAME;
    let picture = Picture::rules(words, kind, Topic::Checks, false, caption(words, kind, Topic::Checks));
    let classic = Action { label: say!(words, "button-classic-rules").plain(), ..buttons::rules(words, kind) };
    Message::private(say!(words, "rules-race"))
        .with_picture(picture)
        .with_buttons([buttons::learn(words, kind), classic])
}
