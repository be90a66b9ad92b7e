//! The arguments of USI's `setoption`, `position` and `go`, one command to a line. Nothing is searched.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| saisho_engine::shogi::check_usi_arguments(text));
