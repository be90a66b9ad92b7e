//! Slash commands, made from the shared definitions.

use serenity::all::{CommandOptionType, CreateCommand, CreateCommandOption, InteractionContext};

use crate::command::{COMMANDS, CommandSpec, OptionKind, OptionSpec};
use crate::text::{Words, commands};

fn option(words: Words, spec: &OptionSpec) -> CreateCommandOption {
    let of_type = |kind| {
        CreateCommandOption::new(kind, spec.name, commands::describe_option(words, spec).plain())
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
        OptionKind::Text | OptionKind::Time => of_type(CommandOptionType::String),
        OptionKind::Flag => of_type(CommandOptionType::Boolean),
        OptionKind::Number => of_type(CommandOptionType::Integer).min_int_value(1),
        OptionKind::GameId => of_type(CommandOptionType::Integer).min_int_value(1).set_autocomplete(true),
        OptionKind::Cube | OptionKind::Move => of_type(CommandOptionType::String).set_autocomplete(true),
    }
}

fn command(words: Words, spec: &CommandSpec) -> CreateCommand {
    let plain_options =
        || spec.listed_options().filter(|option| Some(*option) != spec.subcommand()).map(|spec| option(words, spec));
    let options = match spec.subcommand() {
        Some(subcommand) => {
            let one = |name| {
                CreateCommandOption::new(
                    CommandOptionType::SubCommand,
                    name,
                    commands::describe_subcommand(words, spec, name).plain(),
                )
                .set_sub_options(plain_options())
            };
            subcommand.kind.choices().into_iter().map(one).collect()
        }
        None => plain_options().collect(),
    };
    CreateCommand::new(spec.word)
        .description(commands::describe(words, spec).plain())
        .contexts(vec![InteractionContext::Guild, InteractionContext::BotDm])
        .set_options(options)
}

pub fn all() -> Vec<CreateCommand> {
    COMMANDS.iter().filter(|spec| spec.listed).map(|spec| command(Words::english(), spec)).collect()
}
