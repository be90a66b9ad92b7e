//! CSA as it is written.

use saisho_rules::record::{self, Details};
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

#[test]
fn a_game_has_its_names_dates_and_times() {
    let mut game = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]).unwrap();
    game.conclude(Outcome::Win(Side::Black, Reason::Resignation));
    let details = Details {
        names: ["Ito,\nAiko".to_owned(), "Ben".to_owned()],
        started: Some("2026/04/05 10:00:00".to_owned()),
        ended: Some("2026/04/05 10:02:00".to_owned()),
        seconds: vec![3, 5, 70, 0, 9],
    };
    let expected = "V2.2\nN+Ito Aiko\nN-Ben\n$START_TIME:2026/04/05 10:00:00\n$END_TIME:2026/04/05 10:02:00\nPI\n+\n\
                    +7776FU\nT3\n-3334FU\nT5\n+8822UM\nT70\n-3122GI\nT0\n+0045KA\nT9\n%TORYO\n'black wins by resignation\n";
    assert_eq!(record::csa(&game, &details).unwrap(), expected);
}

#[test]
fn a_set_position_has_its_ranks_and_hands() {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some("+s7k/9/9/9/9/9/9/9/K8 w G2Lp 1".to_owned());
    let text = record::csa(&Game::new(&setup).unwrap(), &Details::default()).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[3], "P1-NG *  *  *  *  *  *  * -OU");
    assert_eq!(lines[11..], ["P9+OU *  *  *  *  *  *  *  * ", "P+00KI00KY00KY", "P-00FU", "-"]);
}

#[test]
fn only_standard_shogi_has_csa() {
    for &kind in GameKind::ALL {
        let game = Game::new(&Setup::new(kind)).unwrap();
        assert_eq!(record::csa(&game, &Details::default()).is_some(), kind == GameKind::Shogi);
    }
}
