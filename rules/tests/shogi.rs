//! Standard and Void Shogi, against the tables of right answers and the published counts.

mod support;

use saisho_rules::shogi::{
    PieceKind, Position, PositionFault, START_SFEN, SfenError, Shogi, ShogiMove, Square, Variant,
};
use saisho_rules::{Game, GameKind, MoveError, Setup, Side};
use support::{result_text, rows};

fn play(kind: GameKind, sfen: &str, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.sfen = Some(sfen.into());
    Game::replay(&setup, moves.split_whitespace()).unwrap()
}

#[test]
fn every_void_case_has_its_moves_and_counts() {
    for [name, sfen, moves, counts @ ..] in rows::<7>(include_str!("cases/void.tsv")) {
        let game = play(GameKind::Void, sfen, "");
        let mut legal: Vec<_> = game.legal_moves().iter().map(ToString::to_string).collect();
        legal.sort();
        assert_eq!(legal.join(" "), moves.trim_matches('-'), "{name}");
        for (depth, count) in (1..).zip(counts).filter(|(_, count)| *count != "-") {
            assert_eq!(game.perft(depth).to_string(), count, "{name} at depth {depth}");
        }
        if legal.is_empty() {
            let reason = if name.starts_with("checkmate") { "checkmate" } else { "no-move" };
            assert_eq!(result_text(game.outcome()), format!("{} {reason}", game.turn().opponent()), "{name}");
        }
    }
}

#[test]
fn repetition_ends_a_game_on_its_last_move_and_the_perpetual_checker_loses() {
    for [name, sfen, moves, result] in rows::<4>(include_str!("cases/void-repetition.tsv")) {
        assert_eq!(play(GameKind::Void, sfen, moves.rsplit_once(' ').unwrap().0).outcome(), None, "{name}");
        assert_eq!(result_text(play(GameKind::Void, sfen, moves).outcome()), result, "{name}");
    }
}

#[test]
fn standard_perft_matches_the_published_counts() {
    for (sfen, counts) in [
        (START_SFEN, &[30, 900, 25_470, 719_731, 19_861_490][..]),
        ("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", &[207, 28_684, 4_809_015]),
        ("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", &[593, 105_677, 53_393_368]),
    ] {
        let game = play(GameKind::Shogi, sfen, "");
        assert_eq!((1..).zip(counts).map(|(depth, _)| game.perft(depth)).collect::<Vec<_>>(), counts, "{sfen}");
    }
}

#[test]
fn a_refused_move_names_its_rule() {
    let void = "4k4/9/9/4p4/4+G4/9/9/9/4K4 b - 1";
    for (sfen, attempt, rule) in [
        (START_SFEN, "5e5d", "no piece on 5e"),
        (START_SFEN, "3c3d", "no piece on 3c"),
        (START_SFEN, "7g7e", "does not move so as to reach 7e"),
        (START_SFEN, "8h2b", "way to 2b is blocked"),
        (START_SFEN, "2h2g", "own piece is on 2g"),
        (START_SFEN, "7g7f+", "far three ranks"),
        (START_SFEN, "5i5h+", "cannot promote"),
        (START_SFEN, "P*5e", "no pawn in hand"),
        (START_SFEN, "pass", "needs a void general"),
        (START_SFEN, "7g7f7e", "does not move so"),
        (void, "5e5d5b", "does not move so"),
        ("4k4/9/9/9/4+G4/9/9/9/4K4 b - 1", "5e5d5c", "nothing to capture on 5d"),
        ("4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "9b9a", "must promote"),
        ("4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "N*1b", "could never move"),
        ("4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "P*9e", "pawn on file 9"),
        ("4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "N*5a", "empty square"),
        ("4k4/4r4/9/9/9/9/9/4S4/4K4 b - 1", "5h4g", "put the mover's king in check"),
        ("4k4/4r4/9/9/9/9/9/+G8/4K4 b P 1", "pass", "out of check"),
        ("4k4/4r4/9/9/9/9/9/9/4K4 b P 1", "P*1e", "out of check"),
    ] {
        let error = play(GameKind::Void, sfen, "").read_move(attempt).unwrap_err();
        assert!(matches!(error, MoveError::Shogi(_)) && error.to_string().contains(rule), "{attempt}: {error}");
    }
}

#[test]
fn pawn_drop_mate_sees_pins_and_blocked_lines() {
    for kind in [GameKind::Shogi, GameKind::Void] {
        let pinned_capturer = play(kind, "R6gk/9/7G1/9/9/9/9/9/K8 b P 1", "");
        assert!(pinned_capturer.read_move("P*1b").unwrap_err().to_string().contains("to give checkmate"));
        assert!(play(kind, "7gk/9/7G1/9/9/9/9/9/K8 b P 1", "").read_move("P*1b").is_ok());
        // The pawn on 2b cuts the bishop off from 1a, where the king escapes.
        assert!(play(kind, "6lk1/6p1p/7G1/5B3/9/9/9/9/K8 b P 1", "").read_move("P*2b").is_ok());
        assert!(play(kind, "6lkl/6p1p/7G1/5B3/9/9/9/9/K8 b P 1", "").read_move("P*2b").is_err());
    }
}

#[test]
fn impasse_needs_the_king_ten_pieces_and_the_points() {
    let declare = |sfen: &str| {
        let mut game = play(GameKind::Shogi, sfen, "");
        game.enter("declare").map(|()| result_text(game.outcome())).map_err(|error| error.to_string())
    };
    let black = "K8/+R+B7/+P+P+P+P+P+P+P+P1/9/9/9/9/9/8k b";
    // Black holds the rest of the set, since a missing piece would count for White.
    let white = "K8/9/9/9/9/9/1+p+p+p+p+p+p+p+p/7+b+r/8k w B4G4S4N4L6P";
    assert_eq!(declare(&format!("{black} RB")), Ok("black impasse".into()));
    assert_eq!(declare(&format!("{white}r4p")), Ok("white impasse".into()));
    for (sfen, shortfall) in [
        (format!("{black} R4P"), "27 of 28 points"),
        (format!("{white}Pr3p"), "26 of 27 points"),
        (format!("{black} RB4P").replace("+P1/", "2/"), "9 of 10 pieces"),
        (format!("{black} RB").replace("K8", "Kg7"), "in check"),
        (START_SFEN.into(), "not in the zone"),
    ] {
        assert!(declare(&sfen).unwrap_err().contains(shortfall), "{sfen}");
    }
}

#[test]
fn an_sfen_is_read_as_pasted() {
    let board = START_SFEN.strip_suffix(" b - 1").unwrap();
    for typed in ["startpos".into(), format!("position sfen  {board} b"), format!("`{board}\u{a0}Ｂ – 1`")] {
        assert_eq!(play(GameKind::Shogi, &typed, "").position(), START_SFEN);
    }
}

#[test]
fn a_bad_sfen_is_refused_with_all_its_faults() {
    let kings = "4k4/9/9/9/9/9/9/9/4K4";
    let at = |name| Square::from_name(name).unwrap();
    for (sfen, expected) in [
        (String::new(), SfenError::RankCount(1)),
        (kings.replace("4K4", "4K5 b"), SfenError::RankLength { rank: 9, squares: 10 }),
        (kings.replace("4K4", "4K3Q b"), SfenError::Piece('Q')),
        (kings.replace("4K4", "4K4+ b"), SfenError::Piece('+')),
        (kings.into(), SfenError::Turn),
        (format!("{kings} b K"), SfenError::Hands),
        (format!("{kings} b 999P"), SfenError::Hands),
        (format!("{kings} b P2"), SfenError::Hands),
        (format!("{kings} b - 1 2"), SfenError::MoveNumber),
        (
            "N3k4/9/P8/P3R4/9/+G8/9/9/9 b 2R 1".into(),
            SfenError::Impossible(vec![
                PositionFault::Kings(Side::Black, 0),
                PositionFault::TooMany(PieceKind::Rook, 3),
                PositionFault::TwoPawns(Side::Black, 9),
                PositionFault::DeadPiece(PieceKind::Knight, at("9a")),
                PositionFault::NoSuchPromotion(PieceKind::Gold, at("9f")),
                PositionFault::InCheckOutOfTurn(Side::White),
            ]),
        ),
    ] {
        assert_eq!(Position::from_sfen(Variant::Standard, &sfen), Err(expected), "{sfen}");
    }
}

#[test]
fn a_game_from_the_highest_move_number_still_has_an_sfen_that_reads() {
    let mut game = Shogi::new(Variant::Standard, "4k4/9/9/9/9/9/9/9/4K4 b - 65534").unwrap();
    for usi in ["5i5h", "5a5b"] {
        game.play(ShogiMove::from_usi(usi).unwrap()).unwrap();
        assert_eq!(Shogi::new(Variant::Standard, &game.sfen()).unwrap().move_number(), 65_535);
    }
}
