//! The id of a Discord button. The `command` target covers the command in it.
#![no_main]

use saisho::fuzzing::{read_action_id, write_action_id};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The text as an id, and as a command, which may hold the separator.
    for (revision, command) in read_action_id(text).into_iter().chain([(None, text), (Some(7), text)]) {
        assert_eq!(read_action_id(&write_action_id(revision, command)), Some((revision, command)));
    }
});
