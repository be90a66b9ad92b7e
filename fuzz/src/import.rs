//! A file in any encoding and any format that can be imported.
#![no_main]

use saisho_rules::record::{self, Details, Imported};
use saisho_rules::{Game, Move};

/// Every line of play is legal, and the first children make up the game.
fn check_tree(record: &Imported) {
    let mut games = vec![Game::new(&record.setup).unwrap()];
    let mut last = 0;
    for (index, node) in record.nodes.iter().enumerate().skip(1) {
        let mut game = games[node.parent.unwrap()].clone();
        game.play(node.played.unwrap()).unwrap();
        games.push(game);
        if node.parent == Some(last) {
            last = index;
        }
    }
    assert_eq!(games[last].moves(), record.game.moves());
}

/// What KIF and CSA keep of a game. They have no place for an SFEN's move number.
fn kept(game: &Game) -> (String, &[Move]) {
    (game.position().rsplit_once(' ').unwrap().0.to_owned(), game.moves())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match record::import(&record::decode(bytes)) {
        Ok(record) => {
            check_tree(&record);
            let details = Details { names: record.names.map(Option::unwrap_or_default), ..Details::default() };
            for text in [record::kif_with(&record.game, &details), record::csa(&record.game, &details)].iter().flatten()
            {
                assert_eq!(kept(&record::import(text).unwrap().game), kept(&record.game));
            }
        }
        Err(error) => assert!((1..=bytes.len() + 1).contains(&error.line), "{error}"),
    }
});
