//! A cube code, or a cube's move.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use saisho_rules::cube::{Cube, CubeMove};

fn check<T: FromStr<Err: Display> + Display + Debug + PartialEq>(typed: &str) {
    match typed.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse().ok(), Some(value)),
        Err(error) => drop(error.to_string()),
    }
}

libfuzzer_sys::fuzz_target!(|typed: &str| {
    check::<Cube>(typed);
    check::<CubeMove>(typed);
});
