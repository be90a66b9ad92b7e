//! The engine alone, as `saisho usi` runs it. It builds in seconds, which suits matches between versions.

use std::io;

fn main() -> io::Result<()> {
    saisho_engine::shogi::usi(io::stdin().lock(), io::stdout())
}
