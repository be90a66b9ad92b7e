//! Slash commands, made from the shared definitions.

use serenity::all::{
    CommandOptionType, CommandType, CreateCommand, CreateCommandOption, InstallationContext, InteractionContext,
    Permissions,
};

use crate::command::{self, CommandSpec, OptionKind, OptionSpec};
use crate::domain::{Language, Named};
use crate::text::{Locale, Text, say};

/// `/play` is a newcomer's first command, so it shows only these. The rest are behind its card's Options button.
const OPTIONS_OF_PLAY: [&str; 4] = ["opponent", "game", "time", "level"];

/// A description in English, and in each other language with its locale.
fn descriptions(describe: impl Fn(Locale) -> Text) -> (String, impl Iterator<Item = (&'static str, String)>) {
    let english = describe(Locale::new(Language::English)).plain();
    let others = Language::ALL.iter().copied().filter(|language| *language != Language::English);
    (english, others.map(move |language| (language.code(), describe(Locale::new(language)).plain())))
}

fn described_option(kind: CommandOptionType, name: &str, describe: impl Fn(Locale) -> Text) -> CreateCommandOption {
    let (english, others) = descriptions(describe);
    others.fold(CreateCommandOption::new(kind, name, english), |option, (locale, text)| {
        option.description_localized(locale, text)
    })
}

fn option(command: &CommandSpec, spec: &OptionSpec) -> CreateCommandOption {
    let of_type = |kind| {
        described_option(kind, spec.name, |locale| command::words::describe_option(locale, command, spec))
            .required(spec.required)
    };
    match spec.kind {
        OptionKind::Subcommand(_) | OptionKind::Choice(_) | OptionKind::Game => {
            let choices = spec.kind.choices();
            match choices.iter().map(|choice| choice.parse()).collect::<Result<Vec<i32>, _>>() {
                Ok(numbers) => numbers.into_iter().fold(of_type(CommandOptionType::Integer), |option, number| {
                    option.add_int_choice(number.to_string(), number)
                }),
                Err(_) => choices.into_iter().fold(of_type(CommandOptionType::String), |option, choice| {
                    option.add_string_choice(choice, choice)
                }),
            }
        }
        OptionKind::Player => of_type(CommandOptionType::User),
        OptionKind::Text
        | OptionKind::Phrase
        | OptionKind::Paste
        | OptionKind::Time
        | OptionKind::Byoyomi
        | OptionKind::Delay
        | OptionKind::Hour
        | OptionKind::Season => of_type(CommandOptionType::String),
        OptionKind::File => of_type(CommandOptionType::Attachment),
        OptionKind::Days => of_type(CommandOptionType::Integer).min_int_value(0),
        OptionKind::Flag => of_type(CommandOptionType::Boolean),
        OptionKind::Number => of_type(CommandOptionType::Integer).min_int_value(1),
        OptionKind::GameId => of_type(CommandOptionType::Integer).min_int_value(1).set_autocomplete(true),
        OptionKind::Cube | OptionKind::Move | OptionKind::Start | OptionKind::Zone => {
            of_type(CommandOptionType::String).set_autocomplete(true)
        }
    }
}

fn plain_options(spec: &CommandSpec) -> impl Iterator<Item = CreateCommandOption> {
    let is_shown = move |listed: &&OptionSpec| {
        Some(*listed) != spec.subcommand() && (spec != command::Play::SPEC || OPTIONS_OF_PLAY.contains(&listed.name))
    };
    spec.listed_options().filter(is_shown).map(|listed| option(spec, listed))
}

/// The options or subcommands that one definition adds to its slash command.
fn options(spec: &CommandSpec) -> Vec<CreateCommandOption> {
    let subcommand = |name, describe: &dyn Fn(Locale) -> Text| {
        described_option(CommandOptionType::SubCommand, name, describe).set_sub_options(plain_options(spec))
    };
    match (spec.second_word(), spec.subcommand()) {
        (Some(name), _) => vec![subcommand(name, &|locale| command::words::describe(locale, spec))],
        (None, Some(choice)) => {
            let one = |name| subcommand(name, &|locale| command::words::describe_subcommand(locale, spec, name));
            choice.kind.choices().into_iter().map(one).collect()
        }
        (None, None) => plain_options(spec).collect(),
    }
}

/// `group` is one definition, or all those that have the same first word.
fn slash_command(group: &[&CommandSpec]) -> CreateCommand {
    let spec = group[0];
    let options = group.iter().flat_map(|spec| options(spec)).collect();
    let (english, others) = descriptions(|locale| command::words::describe_group(locale, spec));
    let mut slash = CreateCommand::new(spec.first_word()).description(english);
    if spec == command::Admin::SPEC {
        // This only hides it from other members. The service still checks, since a server can open it to anyone.
        slash = slash.default_member_permissions(Permissions::MANAGE_GUILD);
    }
    others.fold(slash, |command, (locale, text)| command.description_localized(locale, text)).set_options(options)
}

/// "Challenge" in a user's context menu, which runs `/play` with that opponent.
fn user_command() -> CreateCommand {
    let (english, others) = descriptions(|locale| say!(locale, "menu-challenge"));
    others.fold(CreateCommand::new(english).kind(CommandType::User), |command, (locale, name)| {
        command.name_localized(locale, name)
    })
}

fn with_contexts(command: CreateCommand, allows_user_installs: bool) -> CreateCommand {
    let mut installs = vec![InstallationContext::Guild];
    let mut contexts = vec![InteractionContext::Guild, InteractionContext::BotDm];
    if allows_user_installs {
        installs.push(InstallationContext::User);
        contexts.push(InteractionContext::PrivateChannel);
    }
    command.integration_types(installs).contexts(contexts)
}

/// Every command to register. Settings, tournaments and ladders are not offered through user installs.
pub fn all(allows_user_installs: bool) -> Vec<CreateCommand> {
    let slash = command::listed_groups()
        .map(|group| with_contexts(slash_command(group), allows_user_installs && !group[0].needs_membership()));
    slash.chain([with_contexts(user_command(), allows_user_installs)]).collect()
}
