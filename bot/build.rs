//! Points sqlx's `migrate!` at the migrations, and rebuilds when one is added.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `migrations` is a link to the workspace's folder, which `cargo package` follows.
    // A checkout without symbolic links, as on Windows, has a plain file there.
    let folder = if Path::new("migrations").is_dir() { "./migrations" } else { "../migrations" };
    println!("cargo::rerun-if-changed={folder}");
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out_dir).join("migrator.rs"), format!("sqlx_macros::migrate!({folder:?})"))
}
