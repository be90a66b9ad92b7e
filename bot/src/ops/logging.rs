//! Logs, on standard error.

use std::fmt;
use std::io::IsTerminal;

use anyhow::Context;
use tracing::Level;
use tracing::field::Field;
use tracing_subscriber::filter::{EnvFilter, Targets};
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::prelude::*;

use crate::text::for_terminal;

/// Escapes control characters, since a field may quote a player or a server.
fn write_field(line: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    let value = for_terminal(&format!("{value:?}"));
    if field.name() == "message" { line.write_str(&value) } else { write!(line, "{field}={value}") }
}

/// `filter` is in `RUST_LOG`'s syntax.
pub fn start(filter: &str, as_json: bool) -> anyhow::Result<()> {
    let wanted = EnvFilter::try_new(filter).context("RUST_LOG must be a level such as info or debug")?;
    // Libraries log whole requests, tokens included, so their logs are off whatever `RUST_LOG` says.
    let safe = Targets::new().with_target("saisho", Level::TRACE);
    let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let output = match as_json {
        true => output.json().flatten_event(true).boxed(),
        false => {
            output.fmt_fields(debug_fn(write_field).delimited(" ")).with_ansi(std::io::stderr().is_terminal()).boxed()
        }
    };
    tracing_subscriber::registry().with(output).with(wanted).with(safe).try_init()?;
    Ok(())
}
