//! The time allowed for a move.
#![no_main]

use saisho::fuzzing::TimeLimit;

libfuzzer_sys::fuzz_target!(|typed: &str| {
    if let Some(limit) = TimeLimit::read(typed) {
        assert_eq!(TimeLimit::read(&limit.to_string()), Some(limit));
    }
});
