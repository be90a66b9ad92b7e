//! `/help` and `/rules`.

use crate::chat::Post;
use crate::command::{self, HelpTopic};
use crate::service::call::Call;
use crate::view;

pub fn help(call: &Call<'_>, options: &command::Help) -> Vec<Post> {
    // Whoever names a game wants to know how to move in it.
    let topic = options.topic.or(options.game.map(|_| HelpTopic::Playing));
    call.answer(view::help::help(call.words, call.game_or_usual(options.game), topic))
}

pub fn rules(call: &Call<'_>, options: &command::Rules) -> Vec<Post> {
    if options.race == Some(true) {
        return call.answer(view::help::race_rules(call.words));
    }
    call.answer(view::help::rules(call.words, call.game_or_usual(options.game), options.page, &call.me))
}
