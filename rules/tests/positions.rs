//! Start positions: the texts that stand for an SFEN, and the handicaps.

use saisho_rules::record::{self, RecordFault};
use saisho_rules::shogi::{Handicap, START_SFEN, SfenError, Shogi, Variant};
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, SetupError, Side};

const BISHOP_TAKEN: &str = "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4";

fn game(sfen: &str) -> Result<Game, SetupError> {
    let mut setup = Setup::new(GameKind::Shogi);
    setup.sfen = Some(sfen.to_owned());
    Game::new(&setup)
}

#[test]
fn a_position_may_be_a_command_or_a_link() {
    let underscored = BISHOP_TAKEN.replace(' ', "_");
    let texts = [
        ("position startpos moves 7g7f 3c3d 8h2b+".to_owned(), 3),
        ("startpos moves P-76 ３四歩 +8822UM".to_owned(), 3),
        (format!("position sfen {START_SFEN} moves 7g7f 3c3d 8h2b+"), 3),
        (format!("{START_SFEN} moves 7g7f 3c3d 8h2b+"), 3),
        (format!("`sfen {BISHOP_TAKEN}`"), 0),
        (underscored.clone(), 0),
        (format!("https://lishogi.org/analysis/{underscored}"), 0),
        (format!("<https://lishogi.org/analysis/standard/{}?color=gote#0>", underscored.replace('+', "%2B")), 0),
        (format!("lishogi.org/editor/{}", BISHOP_TAKEN.replace(' ', "%20")), 0),
        ("https://lishogi.org/analysis?moves=7g7f,3c3d,8h2b%2B".to_owned(), 3),
    ];
    for (text, moves) in texts {
        // A game starts after the moves, and a record keeps them.
        let started = game(&text).unwrap();
        assert_eq!((started.setup().sfen.as_deref(), started.moves().len()), (Some(BISHOP_TAKEN), 0), "{text}");
        let imported = record::import(&text).unwrap().game;
        assert_eq!((imported.position().as_str(), imported.moves().len()), (BISHOP_TAKEN, moves), "{text}");
    }
}

#[test]
fn every_position_in_the_manual_is_read() {
    let (_, section) = include_str!("../../docs/notation.md").split_once("## Positions").unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|'));
    let examples: Vec<_> = rows.filter_map(|row| row.split('`').nth(1)).collect();
    assert!(!examples.is_empty());
    for text in examples {
        assert_eq!(game(text).unwrap().position(), record::import(text).unwrap().game.position(), "{text}");
    }
}

#[test]
fn a_link_to_a_game_is_not_followed() {
    let link = "https://lishogi.org/AbCd1234";
    assert_eq!(game(link).unwrap_err(), SfenError::Link.into());
    assert_eq!(record::import(link).unwrap_err().fault, RecordFault::Setup(SfenError::Link.into()));
}

#[test]
fn an_illegal_move_after_a_position_is_named() {
    let text = "position startpos moves 7g7f 7f7e";
    assert!(matches!(game(text), Err(SetupError::Sfen(SfenError::Move { number: 2, .. }))));
    assert!(matches!(record::import(text).unwrap_err().fault, RecordFault::BadMove { number: 2, .. }));
}

#[test]
fn handicaps_have_their_names_and_positions() {
    let table = [
        ("lance", "香落ち", "lnsgkgsn1/1r5b1"),
        ("bishop", "角落ち", "lnsgkgsnl/1r7"),
        ("rook", "飛車落ち", "lnsgkgsnl/7b1"),
        ("rook-lance", "飛香落ち", "lnsgkgsn1/7b1"),
        ("2-piece", "二枚落ち", "lnsgkgsnl/9"),
        ("4-piece", "四枚落ち", "1nsgkgsn1/9"),
        ("6-piece", "六枚落ち", "2sgkgs2/9"),
        ("8-piece", "八枚落ち", "3gkg3/9"),
        ("10-piece", "十枚落ち", "4k4/9"),
    ];
    assert_eq!(table.len(), Handicap::ALL.len());
    for ((name, japanese, ranks), handicap) in table.into_iter().zip(Handicap::ALL) {
        let sfen = format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
        assert_eq!((handicap.name(), handicap.japanese_name(), &handicap.sfen()), (name, japanese, &sfen));
        for found in [Handicap::from_name(name), Handicap::from_name(japanese), Handicap::of_sfen(&sfen)] {
            assert_eq!(found, Some(handicap));
        }
    }
    assert_eq!(Handicap::of_sfen(START_SFEN), None);
}

#[test]
fn a_handicap_may_be_typed_loosely() {
    for name in ["Two Pieces", "2 piece handicap", "２枚落", "飛車角落ち"] {
        assert_eq!(Handicap::from_name(name), Some(Handicap::TwoPiece), "{name}");
    }
    for name in ["", "piece", "queen", "3-piece"] {
        assert_eq!(Handicap::from_name(name), None, "{name}");
    }
}

#[test]
fn at_an_impasse_the_pieces_given_count_for_white_alone() {
    let white = "K8/9/9/9/9/9/+p+p+p+p+p+p+p+p+p/gg5ss/4k4 w RB2G2S4N4L5P4p 1";
    let points = |sfen: &str| Shogi::new(Variant::Standard, sfen).unwrap().position().impasse().points;
    assert_eq!(points(white), 27);
    assert_eq!(points(&white.replace("RB", "2R2B")), 17);
    assert_eq!(points("4K4/GG5SS/+P+P+P+P+P+P+P+P+P/9/9/9/9/9/k8 b 4Prb2g2s4n4l5p 1"), 17);

    let mut declared = game(white).unwrap();
    declared.enter("declare").unwrap();
    assert_eq!(declared.outcome(), Some(Outcome::Win(Side::White, Reason::Impasse)));
}
