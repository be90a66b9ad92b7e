//! What is exported is imported as the same game.

use saisho_rules::record::{self, Details};
use saisho_rules::{Game, GameKind, Setup};

use crate::{read, samples};

/// KIF and CSA have no place for an SFEN's move number.
fn without_number(game: &Game) -> String {
    game.position().rsplit_once(' ').unwrap().0.to_owned()
}

#[test]
fn random_games_come_back_from_kif_and_csa() {
    for game in samples::games(GameKind::Shogi, 120, 200).into_iter().chain(samples::handicaps()) {
        let details = Details {
            names: ["愛子〜".to_owned(), "Ben".to_owned()],
            started: Some("2026/04/05 10:00:00".to_owned()),
            ended: None,
            seconds: (0..game.moves().len() as u64).map(|index| index * index).collect(),
        };
        for text in [record::kif_with(&game, &details).unwrap(), record::csa(&game, &details).unwrap()] {
            let record = read(&text);
            assert_eq!((record.game.moves(), record.game.outcome()), (game.moves(), game.outcome()), "{text}");
            assert_eq!(without_number(&record.game), without_number(&game));
            assert_eq!(record.names, details.names.clone().map(Some));
        }
    }
}

#[test]
fn a_name_cannot_add_a_move() {
    let game = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f"]).unwrap();
    for name in ["x\n1 ２六歩(27)", "x,+2726FU", "x,PI82HI", "▲２六歩", "Saisho record 1"] {
        let details = Details { names: [name.to_owned(), name.to_owned()], ..Details::default() };
        for text in [record::kif_with(&game, &details).unwrap(), record::csa(&game, &details).unwrap()] {
            assert_eq!(read(&text).game.position(), game.position(), "{text}");
        }
    }
}

#[test]
fn every_game_comes_back_from_its_plain_record() {
    for game in GameKind::ALL.iter().flat_map(|&kind| samples::games(kind, 8, 30)) {
        let record = read(&record::write(&game, ["Aiko_A", "Ben"]));
        assert_eq!((&record.setup, record.game.moves()), (game.setup(), game.moves()));
        assert_eq!((record.game.outcome(), record.nodes.len()), (game.outcome(), game.moves().len() + 1));
        assert_eq!(record.names, [Some("Aiko_A".to_owned()), Some("Ben".to_owned())]);
    }
}
