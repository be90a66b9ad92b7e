//! Discord's limits on request bodies, as pure checks that give the first fault in words.

mod commands;
mod components;
mod messages;

pub(crate) use commands::{check_commands, check_suggestions};
pub(crate) use messages::{check_message, could_ping_anyone};

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::{items, text};

pub(crate) const FILE_BYTES: usize = 10 << 20;
pub(crate) const FILES: usize = 10;

type Verdict = Result<(), String>;

pub(crate) fn check_thread(body: &Value) -> Verdict {
    length(body, "name", 1..=100)?;
    let minutes = body["auto_archive_duration"].as_u64();
    require(matches!(minutes, None | Some(60 | 1440 | 4320 | 10080)), "auto_archive_duration is not one on offer")
}

pub(crate) fn check_modal(modal: &Value) -> Verdict {
    length(modal, "custom_id", 1..=100)?;
    length(modal, "title", 1..=45)?;
    list(modal, "components", 1..=5)?.iter().try_for_each(|label| {
        require(label["type"] == 18, "a modal has the deprecated layout, in which a field has no label around it")?;
        length(label, "label", 1..=45)?;
        let field = &label["component"];
        require(field["type"] == 4, "a label in a modal holds no text input")?;
        length(field, "custom_id", 1..=100)?;
        length(field, "label", 0..=0)?;
        length(field, "placeholder", 0..=100)
    })
}

fn require(holds: bool, fault: impl Into<String>) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn characters(value: &Value) -> usize {
    text(value).chars().count()
}

/// Checks the length of a string field. An absent one has length zero.
fn length(object: &Value, field: &str, allowed: RangeInclusive<usize>) -> Verdict {
    let value = &object[field];
    require(value.is_string() || value.is_null(), format!("{field} is not a string"))?;
    let length = characters(value);
    require(allowed.contains(&length), format!("{field} has {length} characters, outside {allowed:?}: {value}"))
}

/// The elements of a list field, once their number is checked. An absent list is empty.
fn list<'a>(object: &'a Value, field: &str, allowed: RangeInclusive<usize>) -> Result<&'a [Value], String> {
    let value = &object[field];
    require(value.is_array() || value.is_null(), format!("{field} is not a list"))?;
    let count = items(value).len();
    require(allowed.contains(&count), format!("{field} has {count} entries, outside {allowed:?}"))?;
    Ok(items(value))
}

fn distinct<'a>(objects: impl IntoIterator<Item = &'a Value>, field: &str) -> Verdict {
    let mut seen = HashSet::new();
    let repeated = objects.into_iter().filter_map(|object| object[field].as_str()).find(|value| !seen.insert(*value));
    repeated.map_or(Ok(()), |value| Err(format!("{field} {value:?} is repeated")))
}
