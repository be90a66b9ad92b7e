//! A typed command.
#![no_main]
#![allow(dead_code, unused_imports, reason = "only part of each included module is called")]

#[path = "../../bot/src/command/mod.rs"]
mod command;
mod shims;
#[path = "../../bot/src/timing.rs"]
mod timing;

use command::{LONGEST_INPUT, parse};
use shims::{clock, model, text};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let Ok(first) = parse(typed) else { return };
    let printed = first.to_string();
    // Printing adds the names of options, which may take a command past the limit.
    if printed.chars().count() > LONGEST_INPUT {
        return;
    }
    let second = parse(&printed).unwrap_or_else(|error| panic!("{printed:?}: {error:?}"));
    assert_eq!(second.spec.name, first.spec.name);
    for option in first.spec.options {
        assert_eq!(second.get(option.name), first.get(option.name), "{} in {printed:?}", option.name);
    }
});
