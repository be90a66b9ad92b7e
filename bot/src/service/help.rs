//! `/help` and `/rules`.

use saisho_rules::GameKind;

use super::call::Call;
use super::{board, computer};
use crate::chat::{Action, Message, Role};
use crate::command::{COMMANDS, Invocation};
use crate::model::Post;
use crate::text::{Text, Words, commands, games, say};

fn rules_buttons(words: Words, kinds: impl Iterator<Item = GameKind>) -> Vec<Action> {
    let button = |kind| {
        Action::new(
            Role::Other,
            say!(words, "button-rules-of", game = games::name(words, kind)),
            format!("rules game:{kind}"),
        )
    };
    kinds.map(button).collect()
}

pub fn start_button(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-challenge"), format!("challenge game:{kind}"))
}

pub fn help(call: &Call<'_>, command: &Invocation) -> Vec<Post> {
    let (words, kind) = (call.words, call.game_kind(command));
    let listed = COMMANDS.iter().filter(|spec| spec.listed).map(|spec| {
        say!(
            words,
            "help-line",
            forms = Text::join(commands::forms(spec), ", "),
            description = commands::describe(words, spec)
        )
    });
    let how_to_move = say!(words, "help-game", game = games::name(words, kind), how = games::how_to_move(words, kind));
    let text = Text::join(
        [say!(words, "help-intro"), Text::lines(listed), Text::lines([how_to_move, say!(words, "help-ids")])],
        "\n\n",
    );
    let message = Message::private(text)
        .with_buttons([
            start_button(words, kind),
            computer::play_button(words, kind),
            Action::new(Role::Other, say!(words, "button-my-games"), "games"),
        ])
        .with_buttons(rules_buttons(words, GameKind::ALL.iter().copied()));
    call.answer(message)
}

pub fn rules(call: &Call<'_>, command: &Invocation) -> Vec<Post> {
    let (words, kind) = (call.words, call.game_kind(command));
    let mut message = Message::private(games::rules(words, kind))
        .with_buttons([start_button(words, kind), computer::play_button(words, kind)])
        .with_buttons(rules_buttons(words, GameKind::ALL.iter().copied().filter(|other| *other != kind)));
    message.picture = games::example(kind).map(|game| board::picture(words, &game, game.turn(), Some(&call.me), ""));
    call.answer(message)
}
