//! KIF as it is written. `scripts/check-kif.py` checks many more games with another program.

mod samples;

use saisho_rules::record::{self, Details, RecordFault};
use saisho_rules::shogi::Handicap;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

fn kif(game: &Game) -> String {
    record::kif_with(game, &Details { names: ["Aiko\nA".into(), "Ben".into()], ..Details::default() }).unwrap()
}

#[test]
fn moves_have_their_marks() {
    let mut game = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]).unwrap();
    game.conclude(Outcome::Win(Side::Black, Reason::Resignation));
    let expected = "手合割：平手\n先手：Aiko A\n後手：Ben\n手数----指手---------消費時間--\n   1 ７六歩(77)\n   2 ３四歩(33)\n   \
                    3 ２二角成(88)\n   4 同\u{3000}銀(31)\n   5 ４五角打\n   6 投了\nまで5手で先手の勝ち\n";
    assert_eq!(kif(&game), expected);
}

#[test]
fn a_handicap_game_has_its_name_dates_and_times() {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some(Handicap::Lance.sfen());
    let mut game = Game::replay(&setup, ["3c3d", "7g7f", "2b8h+"]).unwrap();
    game.conclude(Outcome::Win(Side::White, Reason::Resignation));
    let details = Details {
        names: ["Aiko".to_owned(), "Ben".to_owned()],
        started: Some("2026/04/05 10:00:00".to_owned()),
        ended: Some("2026/04/05 11:02:00".to_owned()),
        seconds: vec![3, 65, 3600],
    };
    let expected = [
        "開始日時：2026/04/05 10:00:00",
        "終了日時：2026/04/05 11:02:00",
        "手合割：香落ち",
        "下手：Aiko",
        "上手：Ben",
        "手数----指手---------消費時間--",
        "   1 ３四歩(33)   ( 0:03/00:00:03)",
        "   2 ７六歩(77)   ( 1:05/00:01:05)",
        "   3 ８八角成(22) (60:00/01:00:03)",
        "   4 投了",
        "まで3手で上手の勝ち",
    ];
    assert_eq!(record::kif_with(&game, &details).unwrap().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_usual_start_needs_no_diagram() {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some("startpos".to_owned());
    assert!(kif(&Game::new(&setup).unwrap()).starts_with("手合割：平手\n"));
}

#[test]
fn a_set_position_has_a_diagram() {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some("+s7k/9/9/9/9/9/9/9/K8 w G2L12p 1".to_owned());
    let text = kif(&Game::new(&setup).unwrap());
    let lines: Vec<_> = text.lines().collect();
    assert_eq!((lines[0], lines[3]), ("後手の持駒：歩十二", "|v全 ・ ・ ・ ・ ・ ・ ・v玉|一"));
    assert_eq!(lines[13..15], ["先手の持駒：金\u{3000}香二", "後手番"]);
}

#[test]
fn rare_endings_have_their_words() {
    let endings = [
        "詰み\nまで1手で先手の勝ち\n",
        "詰み\n*合法手なし\nまで1手で先手の勝ち\n",
        "千日手\nまで12手で千日手\n",
        "反則負け\n*連続王手の千日手\nまで12手で後手の反則勝ち\n",
        "反則勝ち\n*連続王手の千日手\nまで12手で後手の反則勝ち\n",
        "入玉勝ち\nまで0手で先手の入玉勝ち\n",
        "入玉勝ち\nまで1手で後手の入玉勝ち\n",
    ];
    let games = samples::games(GameKind::Shogi, 0, 0);
    assert_eq!(games.len(), endings.len());
    for (game, ending) in games.iter().zip(endings) {
        assert!(kif(game).ends_with(ending), "{}", kif(game));
    }
}

#[test]
fn a_resignation_out_of_turn_keeps_its_winner() {
    let mut game = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f"]).unwrap();
    game.conclude(Outcome::Win(Side::White, Reason::Resignation));
    assert!(kif(&game).ends_with("   2 中断\n*先手の投了\nまで1手で後手の勝ち\n"));
}

#[test]
fn only_standard_shogi_has_kif() {
    for &kind in GameKind::ALL {
        let game = Game::new(&Setup::new(kind)).unwrap();
        assert_eq!(record::kif_with(&game, &Details::default()).is_some(), kind == GameKind::Shogi);
    }
}

#[test]
fn the_reader_names_kif_as_such() {
    for game in samples::games(GameKind::Shogi, 8, 10) {
        assert_eq!(record::read(&kif(&game)).unwrap_err().fault, RecordFault::Kif);
    }
}
