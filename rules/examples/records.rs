//! Feeds outside checks of game records.
//!
//! `records kif FOLDER` writes sample games for `scripts/check-kif.py`: `N.kifu` and `N.csa`, and what they
//! should say in `N.txt`.
//! `records read FILE` reads a UTF-8 record, and prints it as it is written.

#[path = "../tests/samples/mod.rs"]
mod samples;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use saisho_rules::GameKind;
use saisho_rules::record::{self, Details};

const NAMES: [&str; 2] = ["羽生：表\n1 投了", "Zoë 🎲"];

fn write_samples(folder: &Path) -> Result<(), Box<dyn Error>> {
    for (number, game) in samples::games(GameKind::Shogi, 400, 300).iter().chain(&samples::handicaps()).enumerate() {
        let details = Details {
            names: NAMES.map(str::to_owned),
            started: Some("2026/04/05 10:00:00".to_owned()),
            ended: Some("2026/04/05 23:00:00".to_owned()),
            // Each move takes as many seconds as there were moves before it.
            seconds: (0..game.moves().len() as u64).collect(),
        };
        fs::write(folder.join(format!("{number}.kifu")), record::kif_with(game, &details).ok_or("no KIF")?)?;
        fs::write(folder.join(format!("{number}.csa")), record::csa(game, &details).ok_or("no CSA")?)?;
        fs::write(folder.join(format!("{number}.txt")), record::write(game, NAMES))?;
    }
    Ok(())
}

fn reprint(file: &str) -> Result<(), Box<dyn Error>> {
    print!("{}", record::write(&record::read(&fs::read_to_string(file)?)?, ["", ""]));
    Ok(())
}

fn main() -> ExitCode {
    let done = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, folder] if command == "kif" => write_samples(Path::new(folder)),
        [command, file] if command == "read" => reprint(file),
        _ => Err("usage: records kif FOLDER, or records read FILE".into()),
    };
    done.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
