//! Lets sqlx's macros check every query against the migrations, with no database or tool to set up.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};

fn main() -> Result<()> {
    // `migrations` is a link to the workspace's folder, which `cargo package` follows.
    // A checkout without symbolic links, as on Windows, has a plain file there.
    let migrations = if Path::new("migrations").is_dir() { "migrations" } else { "../migrations" };
    println!("cargo::rerun-if-changed={migrations}");
    println!("cargo::rerun-if-changed=sqlx.toml");

    // The macros read each `.env` between a crate and its workspace, and fail on some that the bot accepts, such as
    // one with a byte order mark. So they are shown a workspace of their own, with only what they need in it.
    let workspace = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is not set")?).join("sqlx");
    if workspace.exists() {
        fs::remove_dir_all(&workspace)?;
    }
    fs::create_dir_all(workspace.join("migrations"))?;
    fs::write(workspace.join("Cargo.toml"), "[workspace]")?;
    fs::copy("sqlx.toml", workspace.join("sqlx.toml"))?;
    for file in fs::read_dir(migrations)? {
        let file = file?;
        fs::copy(file.path(), workspace.join("migrations").join(file.file_name()))?;
    }

    let schema = workspace.join("schema.db");
    let database = SqliteConnectOptions::new().filename(&schema).create_if_missing(true);
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        let mut connection = database.synchronous(SqliteSynchronous::Off).connect().await?;
        Migrator::new(Path::new(migrations)).await?.run(&mut connection).await?;
        anyhow::Ok(connection.close().await?)
    })?;

    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={}", workspace.display());
    println!(
        "cargo::rustc-env=SAISHO_SCHEMA_URL=sqlite:{}",
        schema.to_string_lossy().replace('%', "%25").replace('?', "%3F")
    );
    println!("cargo::rustc-env=SQLX_OFFLINE=false");
    // insta would otherwise look for its snapshots in that workspace.
    let package = env::current_dir()?;
    println!("cargo::rustc-env=INSTA_WORKSPACE_ROOT={}", package.parent().unwrap_or(&package).display());
    Ok(())
}
