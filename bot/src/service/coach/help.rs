//! `/help` and `/rules`.

use crate::chat::Post;
use crate::command::{self, HelpTopic};
use crate::service::context::Context;
use crate::view;

pub fn help(ctx: &Context<'_>, options: &command::Help) -> Vec<Post> {
    // Whoever names a game wants to know how to move in it.
    let topic = options.topic.or(options.game.map(|_| HelpTopic::Playing));
    ctx.answer(view::help::help(ctx.locale, ctx.game_or_usual(options.game), topic))
}

pub fn rules(ctx: &Context<'_>, options: &command::Rules) -> Vec<Post> {
    if options.race == Some(true) {
        return ctx.answer(view::help::race_rules(ctx.locale));
    }
    ctx.answer(view::help::rules(ctx.locale, ctx.game_or_usual(options.game), options.page, &ctx.me))
}
