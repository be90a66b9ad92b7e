//! `/help` and `/rules`.

use saisho_render::Topic;
use saisho_rules::GameKind;

use crate::chat::{Action, Message, Picture, Post, Role};
use crate::command::{self, HelpTopic};
use crate::domain::{DEFAULT_LEVEL, Named, Player};
use crate::games::{self, Descriptor};
use crate::play::Context;
use crate::play::view::buttons;
use crate::text::{Locale, Text, say};

pub fn help(ctx: &Context<'_>, options: &command::Help) -> Vec<Post> {
    // Naming a game without a topic shows how to move in that game.
    let topic = options.topic.or(options.game.map(|_| HelpTopic::Playing));
    ctx.answer(help_page(ctx.locale, ctx.game_or_default(options.game), topic))
}

pub fn rules(ctx: &Context<'_>, options: &command::Rules) -> Vec<Post> {
    if options.race == Some(true) {
        return ctx.answer(race_rules(ctx.locale));
    }
    ctx.answer(rules_page(ctx.locale, ctx.game_or_default(options.game), options.page, &ctx.me))
}

/// The ways for a newcomer to begin.
fn first_steps(locale: Locale, kind: GameKind) -> [Action; 3] {
    [
        buttons::play_anyone(locale, kind),
        buttons::play_computer(locale, kind, DEFAULT_LEVEL),
        buttons::learn(locale, kind),
    ]
}

fn topic_name(locale: Locale, topic: HelpTopic) -> Text {
    say!(locale, "help-topic", topic = topic.name())
}

fn list_of_commands(locale: Locale, kind: GameKind, topic: HelpTopic) -> Text {
    let listed = command::listed_groups().filter(|group| group[0].topic == Some(topic)).map(|group| {
        let forms = Text::join(group.iter().flat_map(|spec| command::words::forms(spec)), ", ");
        say!(locale, "help-line", forms = forms, description = command::words::describe_group(locale, group[0]))
    });
    let heading = say!(locale, "help-heading", topic = topic_name(locale, topic));
    let advice = (topic == HelpTopic::Playing).then(|| {
        let how = say!(locale, "help-game", game = games::name(locale, kind), how = games::how_to_move(locale, kind));
        Text::lines([how, say!(locale, "help-ids")])
    });
    Text::join([Text::lines([heading, Text::lines(listed)]), advice.unwrap_or_default()], "\n\n")
}

/// The commands of one topic, or without one a short introduction.
fn help_page(locale: Locale, kind: GameKind, asked: Option<HelpTopic>) -> Message {
    let rules = match Descriptor::of(kind).has_races() {
        true => buttons::race_rules(say!(locale, "button-rules")),
        false => buttons::rules(locale, kind),
    };
    let my_games = Action::new(Role::Other, say!(locale, "button-my-games"), command::Games::default());
    let starts = first_steps(locale, kind).into_iter().chain([buttons::daily(locale)]);
    let message = match asked {
        Some(topic) => Message::private(list_of_commands(locale, kind, topic)),
        None => Message::private(say!(locale, "help-intro")).with_buttons(starts).with_buttons([rules, my_games]),
    };
    let others = HelpTopic::ALL.iter().copied().filter(|&topic| asked != Some(topic));
    message.with_buttons(others.map(|topic| {
        Action::new(Role::Other, topic_name(locale, topic), command::Help { game: None, topic: Some(topic) })
    }))
}

fn caption(locale: Locale, kind: GameKind, topic: Topic) -> Text {
    say!(locale, &format!("topic-{}.text", topic.name()), game = kind.name())
}

/// The rules in words on the first page, and a diagram on each of the others.
fn rules_page(locale: Locale, kind: GameKind, page: Option<usize>, reader: &Player) -> Message {
    let topics = Topic::of(kind);
    let page = page.unwrap_or(1).min(topics.len() + 1);
    let title = |topic: Topic| say!(locale, &format!("topic-{}", topic.name()));
    // Page 1 also shows the first diagram.
    let topic = topics.get(page.saturating_sub(2)).copied();

    let mut message = Message::private(match topic.filter(|_| page > 1) {
        Some(topic) => Text::lines([
            say!(locale, "rules-page", game = games::name(locale, kind), topic = title(topic)),
            caption(locale, kind, topic),
        ]),
        None => games::rules(locale, kind),
    });
    message.picture = topic.map(|topic| {
        let alt = games::topic_in_words(locale, kind, topic).unwrap_or_else(|| caption(locale, kind, topic));
        Picture::rules(locale, kind, topic, reader.settings.wants_international_pieces(), alt)
    });
    let labels = std::iter::once(say!(locale, "button-rules-text")).chain(topics.iter().copied().map(title));
    let other_pages = (1..).zip(labels).filter(|(number, _)| *number != page).map(|(number, label)| {
        Action::new(Role::Other, label, command::Rules { game: Some(kind), page: Some(number), race: None })
    });
    let other_games = GameKind::ALL.iter().filter(|other| **other != kind).map(|&other| {
        let label = say!(locale, "button-rules-of", game = games::name(locale, other));
        Action::new(Role::Other, label, command::Rules { game: Some(other), page: None, race: None })
    });
    let race = Descriptor::of(kind).has_races().then(|| buttons::race_rules(say!(locale, "button-race-rules")));
    message.with_buttons(other_pages.chain(race)).with_buttons(first_steps(locale, kind)).with_buttons(other_games)
}

fn race_rules(locale: Locale) -> Message {
    let kind = games::RACED_GAME;
    let picture = Picture::rules(locale, kind, Topic::Checks, false, caption(locale, kind, Topic::Checks));
    let classic = Action { label: say!(locale, "button-classic-rules").plain(), ..buttons::rules(locale, kind) };
    Message::private(say!(locale, "rules-race")).with_picture(picture).with_buttons([
        buttons::learn(locale, kind),
        buttons::daily(locale),
        classic,
    ])
}
