//! A typed command.
#![no_main]

use saisho::fuzzing::{LONGEST_INPUT, parse};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let Ok(command) = parse(typed) else { return };
    let printed = command.to_string();
    // Printing adds the names of options, which may take a command past the limit.
    if printed.chars().count() <= LONGEST_INPUT {
        assert_eq!(parse(&printed), Ok(command), "{printed:?}");
    }
});
