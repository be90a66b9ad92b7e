//! Prints what each record file holds: its start, the length of its main line, its last position and its result.

use std::error::Error;

use saisho_rules::{Game, record};

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let record = record::import(&record::decode(&std::fs::read(path)?)).map_err(|error| error.to_string())?;
        let (start, game) = (Game::new(&record.setup)?.position(), &record.game);
        let (moves, nodes) = (game.moves().len(), record.nodes.len());
        println!("{start}\t{moves}\t{}\t{:?}\t{nodes} nodes\t{:?}", game.position(), game.outcome(), record.names);
    }
    Ok(())
}
