//! The time allowed for a move.
#![no_main]
#![allow(dead_code, reason = "only part of each included module is called")]

mod shims;
#[path = "../../bot/src/timing.rs"]
mod timing;

use shims::clock;
use timing::TimeLimit;

libfuzzer_sys::fuzz_target!(|typed: &str| {
    if let Some(limit) = TimeLimit::read(typed) {
        assert_eq!(TimeLimit::read(&limit.to_string()), Some(limit));
    }
});
