//! What Discord's client does with a typed command: checks it against the registered ones and gives it types.

use serde_json::{Value, json};

use crate::{Channel, User, id_in, items, text};
use option_type::{ATTACHMENT, BOOLEAN, CHANNEL, GROUP, INTEGER, NUMBER, STRING, SUBCOMMAND, USER};

pub(crate) mod option_type {
    pub const SUBCOMMAND: u64 = 1;
    pub const GROUP: u64 = 2;
    pub const STRING: u64 = 3;
    pub const INTEGER: u64 = 4;
    pub const BOOLEAN: u64 = 5;
    pub const USER: u64 = 6;
    pub const CHANNEL: u64 = 7;
    pub const NUMBER: u64 = 10;
    pub const ATTACHMENT: u64 = 11;
}

/// No command takes two files.
pub(crate) const ATTACHMENT_ID: &str = "700";

/// What somebody enters for an option. Make one with `.into()`.
#[derive(Clone, Debug)]
pub enum Argument {
    /// Typed text, which becomes whatever type the option has. It may be the name or the value of a choice.
    Text(String),
    /// A user picked from the list.
    User(User),
    /// A channel picked from the list.
    Channel(Channel),
    /// A file, by its name and its bytes.
    File(String, Vec<u8>),
}

macro_rules! typed_as_text {
    ($($source:ty),*) => {$(
        impl From<$source> for Argument {
            fn from(value: $source) -> Self {
                Self::Text(value.to_string())
            }
        }
    )*};
}
typed_as_text!(&str, String, &String, bool, i32, i64, u64);

impl From<User> for Argument {
    fn from(user: User) -> Self {
        Self::User(user)
    }
}

impl From<&User> for Argument {
    fn from(user: &User) -> Self {
        Self::User(user.clone())
    }
}

impl From<&Channel> for Argument {
    fn from(channel: &Channel) -> Self {
        Self::Channel(*channel)
    }
}

pub(crate) struct CommandLine<'a> {
    pub user: &'a User,
    pub channel: &'a Channel,
    /// The command and any subcommands, such as `roll left`.
    pub name: &'a str,
    pub arguments: &'a [(&'a str, Argument)],
    /// For autocomplete: the option that is being typed, and its text so far.
    pub focused: Option<(&'a str, &'a str)>,
}

impl CommandLine<'_> {
    /// The interaction's `data`, or why the client would not send it.
    pub fn to_data(&self, commands: &[Value]) -> Result<Value, String> {
        let mut words = self.name.trim_start_matches('/').split_whitespace();
        let command = named(commands, words.next().unwrap_or_default())?;
        self.check_offered(command)?;
        let (mut leaf, mut path) = (command, Vec::new());
        for word in words {
            leaf = Some(named(items(&leaf["options"]), word)?)
                .filter(|option| is_nested(option))
                .ok_or(format!("{word} is an option, not a subcommand"))?;
            path.push(leaf);
        }
        let options = path.iter().rev().fold(self.options(items(&leaf["options"]))?, |options, level| {
            vec![json!({"name": level["name"], "type": level["type"], "options": options})]
        });
        Ok(json!({"id": command["id"], "name": command["name"], "type": 1, "options": options}))
    }

    fn check_offered(&self, command: &Value) -> Result<(), String> {
        let in_guild = self.channel.guild.is_some();
        let is_offered_here = match command["contexts"].as_array() {
            Some(contexts) => contexts.contains(&json!(if in_guild { 0 } else { 1 })),
            None => in_guild || command["dm_permission"] != false,
        };
        if !is_offered_here {
            return Err("it is not offered in this kind of channel".into());
        }
        match id_in(&command["default_member_permissions"]) {
            Some(needed) if in_guild && !self.user.may(needed) => Err(format!("it needs permissions {needed}")),
            _ => Ok(()),
        }
    }

    fn options(&self, declared: &[Value]) -> Result<Vec<Value>, String> {
        if declared.iter().any(is_nested) {
            return Err(format!("it needs one of the subcommands {:?}", names(declared)));
        }
        let mut options: Vec<Value> = Vec::new();
        for (name, argument) in self.arguments {
            if named(&options, name).is_ok() {
                return Err(format!("{name} is given twice"));
            }
            let option = named(declared, name)?;
            let value = typed_value(option, argument).ok_or(format!("{argument:?} does not fit {option}"))?;
            options.push(json!({"name": name, "type": option["type"], "value": value}));
        }
        if let Some((name, typed)) = self.focused {
            let option = named(declared, name)?;
            if option["autocomplete"] != true {
                return Err(format!("{name} has no autocomplete"));
            }
            options.push(json!({"name": name, "type": option["type"], "value": typed, "focused": true}));
        } else if let Some(missing) =
            declared.iter().find(|option| option["required"] == true && named(&options, text(&option["name"])).is_err())
        {
            return Err(format!("{} is required", missing["name"]));
        }
        Ok(options)
    }
}

fn is_nested(option: &Value) -> bool {
    option["type"] == SUBCOMMAND || option["type"] == GROUP
}

fn names(nodes: &[Value]) -> Vec<&str> {
    nodes.iter().map(|node| text(&node["name"])).collect()
}

fn named<'a>(nodes: &'a [Value], name: &str) -> Result<&'a Value, String> {
    nodes.iter().find(|node| node["name"] == name).ok_or_else(|| format!("{name:?} is not among {:?}", names(nodes)))
}

fn typed_value(option: &Value, argument: &Argument) -> Option<Value> {
    match (option["type"].as_u64()?, argument) {
        (USER, Argument::User(User { id, .. })) | (CHANNEL, Argument::Channel(Channel { id, .. })) => {
            Some(json!(id.to_string()))
        }
        (ATTACHMENT, Argument::File(..)) => Some(json!(ATTACHMENT_ID)),
        (kind, Argument::Text(typed)) => {
            let value = parse(option, kind, typed);
            let choices = items(&option["choices"]);
            if choices.is_empty() {
                return value;
            }
            let by_value = choices.iter().find(|choice| Some(&choice["value"]) == value.as_ref());
            Some(by_value.or(named(choices, typed).ok())?["value"].clone())
        }
        _ => None,
    }
}

fn parse(option: &Value, kind: u64, typed: &str) -> Option<Value> {
    let within = |amount: f64, least: &str, most: &str| {
        option[least].as_f64().is_none_or(|least| amount >= least)
            && option[most].as_f64().is_none_or(|most| amount <= most)
    };
    let length = typed.chars().count();
    match kind {
        STRING if (1..=6000).contains(&length) && within(length as f64, "min_length", "max_length") => {
            Some(json!(typed))
        }
        INTEGER => typed.parse::<i64>().ok().filter(|&n| within(n as f64, "min_value", "max_value")).map(Value::from),
        NUMBER => typed.parse::<f64>().ok().filter(|&n| within(n, "min_value", "max_value")).map(Value::from),
        BOOLEAN => typed.parse::<bool>().ok().map(Value::from),
        _ => None,
    }
}
