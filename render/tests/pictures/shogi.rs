//! Standard and Void Shogi.

use rand::prelude::*;
use saisho_render::{PieceSet, View};
use saisho_rules::shogi::{Origin, PieceKind, START_SFEN, Square};
use saisho_rules::{Game, GameKind, Move, Outcome, Reason, Setup, Side};

use crate::support::{self, MAX_BOARD_BYTES};

const SETS: [PieceSet; 2] = [PieceSet::Kanji, PieceSet::International];

const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
const FULL_HANDS: &str = "4k4/9/4p4/9/9/9/9/9/2G1K4 b RBG2S2N2L2Prb2g2s2n2l15p 120";
const VOID_PIECES: &str = "k2g3nl/1+r1+g1+s+l+n1/p1+p4bp/3sp4/4+G4/9/P1+P2+B3/1+S1+N1+L3/LN1G1S1RK b 2P3p 57";
const STANDARD_PIECES: &str = "k2g1s1nl/1+r3+s+l+n1/p1+p4bp/9/9/9/P1+P2+B3/1+S1+N1+L3/LN1G1S1RK b G2Pg10p 57";

fn game(kind: GameKind, sfen: &str, moves: &str) -> Game {
    let mut setup = Setup::new(kind);
    setup.sfen = Some(sfen.to_owned());
    Game::replay(&setup, moves.split_whitespace()).unwrap_or_else(|error| panic!("{sfen} {moves}: {error:?}"))
}

fn view(pieces: PieceSet, seat: Option<Side>, selected: Option<Origin>) -> View {
    let mut view = View::default();
    (view.pieces, view.seat, view.selected) = (pieces, seat, selected);
    view
}

pub fn cases() -> Vec<(String, Game, View)> {
    let standard = |sfen, moves| game(GameKind::Shogi, sfen, moves);
    let void = |sfen, moves| game(GameKind::Void, sfen, moves);
    let [kanji, international] = SETS;
    let black = Some(Side::Black);
    let cases = [
        ("start", standard(START_SFEN, ""), kanji, None, ""),
        ("opening-international", standard(START_SFEN, "7g7f 3c3d 8h2b+"), international, None, "3a"),
        ("drop", standard(MIDDLE_GAME, "S*4g"), kanji, None, ""),
        ("check", standard(MIDDLE_GAME, "6f5g+ 2d2c+"), kanji, None, "2b"),
        ("selected-hand", standard(MOST_MOVES, ""), kanji, None, "N*"),
        ("full-hands-international", standard(FULL_HANDS, "7i7h"), international, None, "P*"),
        ("promotions", standard(STANDARD_PIECES, ""), kanji, None, ""),
        ("promotions-international", standard(STANDARD_PIECES, ""), international, None, ""),
        ("void-selected", void(VOID_PIECES, ""), kanji, None, "5e"),
        ("void-through-international", void(VOID_PIECES, "5e5d6d"), international, black, ""),
        ("void-in-place", void(VOID_PIECES, "5e5d5e"), kanji, None, ""),
        ("void-pass-international", void(VOID_PIECES, "pass"), international, None, "2c"),
        ("checkmate-international", standard("4k4/9/4P4/9/9/9/9/9/4K4 b G 99", "G*5b"), international, black, ""),
    ];
    let case = |(name, game, set, seat, selected)| {
        (format!("shogi-{name}"), game, view(set, seat, Origin::from_name(selected)))
    };
    cases.into_iter().map(case).collect()
}

#[test]
fn pictures_and_diagrams_match_their_snapshots() {
    support::assert_snapshots(&cases(), "shogi-diagrams");
}

#[test]
fn a_selection_with_no_legal_move_is_ignored() {
    let playing = game(GameKind::Shogi, START_SFEN, "");
    let mut resigned = playing.clone();
    resigned.conclude(Outcome::Win(Side::White, Reason::Resignation));
    for (game, origin) in [(&playing, "8h"), (&playing, "5e"), (&playing, "3c"), (&playing, "P*"), (&resigned, "7g")] {
        let draw = |selected| saisho_render::png(game, &view(PieceSet::Kanji, None, selected)).unwrap();
        assert!(draw(Origin::from_name(origin)) == draw(None), "{origin}");
    }
}

/// All forty pieces, scattered so that few repeat along a row: the worst case for compression.
fn scattered_sfen(rng: &mut StdRng, kind: GameKind) -> String {
    let mut squares: Vec<Square> = Square::all().collect();
    squares.shuffle(rng);
    let mut board = vec!["1".to_owned(); 81];
    let mut hands = String::new();
    let hands_are_full = rng.random_bool(0.5);
    for piece in PieceKind::ALL {
        for copy in 0..piece.in_a_set() {
            let black = if copy < 2 { copy == 0 } else { rng.random() };
            let letter = if black { piece.letter() } else { piece.letter().to_ascii_lowercase() };
            if hands_are_full && copy < 2 && piece != PieceKind::King {
                hands.push(letter);
                continue;
            }
            let square = squares.pop().unwrap();
            let promoted = match piece {
                PieceKind::King => false,
                PieceKind::Gold if kind == GameKind::Shogi => false,
                PieceKind::Pawn => rng.random_bool(0.7),
                _ => rng.random(),
            };
            board[usize::from(square.rank() * 9 - square.file())] =
                format!("{}{letter}", if promoted { "+" } else { "" });
        }
    }
    let rank = |cells: &[String]| {
        (2..=9).rev().fold(cells.concat(), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    };
    let ranks: Vec<String> = board.chunks(9).map(rank).collect();
    format!("{} b {} 888", ranks.join("/"), if hands.is_empty() { "-" } else { &hands })
}

fn random_game(rng: &mut StdRng) -> Game {
    let mut setup = Setup::new(*[GameKind::Void, GameKind::Shogi].choose(rng).unwrap());
    let scattered = rng.random_ratio(3, 4);
    let mut game = loop {
        setup.sfen = scattered.then(|| scattered_sfen(rng, setup.kind));
        if let Ok(game) = Game::new(&setup) {
            break game;
        }
    };
    for _ in 0..rng.random_range(1..if scattered { 4 } else { 200 }) {
        let Some(&chosen) = game.legal_moves().choose(rng) else { break };
        game.play(chosen).unwrap();
    }
    if rng.random_ratio(1, 5) {
        let side = *Side::BOTH.choose(rng).unwrap();
        let reason = *Reason::ALL.choose(rng).unwrap();
        game.conclude(*[Outcome::Win(side, reason), Outcome::Draw(reason), Outcome::Aborted].choose(rng).unwrap());
    }
    game
}

#[test]
fn every_game_draws_small() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..100 {
        let game = random_game(&mut rng);
        // Choosing by move favours the pieces with most squares to mark.
        let selected = match game.legal_moves().choose(&mut rng) {
            Some(Move::Shogi(chosen)) => chosen.origin(),
            _ => None,
        };
        for set in SETS {
            let view = view(set, Side::BOTH.choose(&mut rng).copied(), selected);
            let bytes = saisho_render::png(&game, &view).unwrap().len();
            assert!(bytes < MAX_BOARD_BYTES, "{bytes} bytes for {} in {view:?}", game.position());
            let diagram = saisho_render::diagram(&game, &view).unwrap();
            assert!(!diagram.contains('{'), "a message lacks an argument:\n{diagram}");
            assert!(diagram.lines().all(|line| line.chars().count() <= 80), "too wide:\n{diagram}");
        }
    }
}
