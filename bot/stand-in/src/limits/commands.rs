//! Limits on slash commands and their suggestions.

use serde_json::Value;

use super::{Verdict, characters, distinct, length, list, require};
use crate::command_line::option_type::{GROUP, INTEGER, NUMBER, STRING, SUBCOMMAND};
use crate::{items, text};

/// What a list of options belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Command,
    Group,
    Subcommand,
    PlainOption,
}

pub(crate) fn check_commands(body: &Value) -> Verdict {
    let commands = body.as_array().ok_or("the commands are not a list")?;
    require(commands.len() <= 100, "more than 100 commands")?;
    distinct(commands, "name")?;
    commands.iter().try_for_each(|command| check_command(command).map_err(within(command)))
}

pub(crate) fn check_suggestions(data: &Value) -> Verdict {
    require(data.is_object(), "the suggestions are missing")?;
    check_choices(data)
}

fn within(node: &Value) -> impl Fn(String) -> String {
    move |fault| format!("{}: {fault}", text(&node["name"]))
}

fn check_command(command: &Value) -> Verdict {
    for (field, greatest) in [("contexts", 2), ("integration_types", 1)] {
        let is_known = |value: &Value| value.as_u64().is_some_and(|value| value <= greatest);
        require(items(&command[field]).iter().all(is_known), format!("unknown value in {field}"))?;
    }
    if command["type"] == 2 {
        require(
            text(&command["description"]).is_empty() && items(&command["options"]).is_empty(),
            "a user command has only a name",
        )?;
        return check_translated_length(command, "name", 32);
    }
    let is_known = command["type"].is_null() || command["type"] == 1 || command["type"] == 4;
    require(is_known, "the stand-in knows no commands on messages")?;
    check_wording(command)?;
    check_options(command, Owner::Command)?;
    require(size(command) <= 8000, "more than 8000 characters in all")
}

fn check_options(node: &Value, owner: Owner) -> Verdict {
    let options = list(node, "options", 0..=25)?;
    distinct(options, "name")?;
    require(
        options.is_sorted_by_key(|option| option["required"] != true),
        "a required option follows an optional one",
    )?;
    let nested = options.iter().filter(|option| option["type"] == SUBCOMMAND || option["type"] == GROUP).count();
    require(nested == 0 || nested == options.len(), "subcommands stand beside plain options")?;
    options.iter().try_for_each(|option| check_option(option, owner).map_err(within(option)))
}

fn check_option(option: &Value, owner: Owner) -> Verdict {
    let kind = option["type"].as_u64().unwrap_or(0);
    let role = match (owner, kind) {
        (Owner::Command, GROUP) => Owner::Group,
        (Owner::Command | Owner::Group, SUBCOMMAND) => Owner::Subcommand,
        (Owner::Command | Owner::Subcommand, STRING..=11) => Owner::PlainOption,
        _ => return Err(format!("an option of type {kind} cannot stand here")),
    };
    check_wording(option)?;
    check_choices(option)?;
    let choices = items(&option["choices"]);
    let autocompletes = option["autocomplete"] == true;
    require(choices.is_empty() || !autocompletes, "choices stand beside autocomplete")?;
    require(!autocompletes || matches!(kind, STRING | INTEGER | NUMBER), "this type has no autocomplete")?;
    let has_its_type = |choice: &Value| match kind {
        STRING => choice["value"].is_string(),
        INTEGER => choice["value"].is_i64(),
        NUMBER => choice["value"].is_number(),
        _ => false,
    };
    require(choices.iter().all(has_its_type), "a choice is not of the option's type")?;
    check_options(option, role)
}

fn check_choices(owner: &Value) -> Verdict {
    for choice in list(owner, "choices", 0..=25)? {
        check_translated_length(choice, "name", 100)?;
        if !choice["value"].is_number() {
            require(choice["value"].is_string(), "a choice has no value")?;
            length(choice, "value", 0..=100)?;
        }
    }
    Ok(())
}

fn check_wording(node: &Value) -> Verdict {
    check_translated_length(node, "name", 32)?;
    check_translated_length(node, "description", 100)?;
    translations(node, "name").map(text).try_for_each(|name| {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_'".contains(letter));
        require(is_plain && name == name.to_lowercase(), format!("{name:?} is not a valid name"))
    })
}

fn check_translated_length(node: &Value, field: &str, most: usize) -> Verdict {
    translations(node, field).try_for_each(|wording| {
        require((1..=most).contains(&characters(wording)), format!("{field} needs 1 to {most} characters: {wording}"))
    })
}

/// A field in its default language and in every other.
fn translations<'a>(node: &'a Value, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let localized = node[format!("{field}_localizations")].as_object();
    std::iter::once(&node[field]).chain(localized.into_iter().flat_map(|by_locale| by_locale.values()))
}

/// Only the longest translation of each field counts.
fn size(node: &Value) -> usize {
    let longest = |field| translations(node, field).map(characters).max().unwrap_or(0);
    let own: usize = ["name", "description", "value"].into_iter().map(longest).sum();
    own + items(&node["options"]).iter().chain(items(&node["choices"])).map(size).sum::<usize>()
}
