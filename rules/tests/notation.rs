//! Shogi moves as people type them, and as they are printed.

mod random;

use rand::prelude::*;
use saisho_rules::MoveError;
use saisho_rules::shogi::{Notation, Shogi, ShogiMove, Variant};

/// A position, and the moves played from it.
type Scene = (Variant, &'static str, &'static str);

const START: Scene = (Variant::Standard, "startpos", "");
const BISHOPS_FACE: Scene = (Variant::Standard, "startpos", "7g7f 3c3d");
const BISHOP_TAKEN: Scene = (Variant::Standard, "startpos", "7g7f 3c3d 8h2b+");
const BISHOPS_TRADED: Scene = (Variant::Standard, "startpos", "7g7f 3c3d 8h2b+ 3a2b");
const TWO_SILVERS: Scene = (Variant::Standard, "8k/9/9/9/9/9/9/3S1S3/K8 b - 1", "");
const PAWN_TAKEN: Scene = (Variant::Standard, "startpos", "2g2f 1c1d 2f2e 1d1e 2e2d");
const WHITE_TO_MOVE: Scene = (Variant::Standard, "startpos", "7g7f");
const MIDGAME: Scene = (Variant::Standard, "8k/P8/6pS1/6g2/4+B4/9/2+P6/1+L1+N1+S3/K6+R1 b SNP 1", "");
const SILVER_OR_DROP: Scene = (Variant::Standard, "8k/9/9/9/9/4S4/9/9/K8 b S 1", "");
const PINNED_GOLD: Scene = (Variant::Standard, "4r3k/9/9/9/9/9/9/4G4/2G1K4 b - 1", "");
const TOKINS: Scene = (Variant::Standard, "8k/9/9/9/9/9/1+P7/+P8/+P+P+P5K b - 1", "");
const WHITE_SILVERS: Scene = (Variant::Standard, "k5ss1/9/6s1s/9/9/9/9/9/K8 w - 1", "");
const DRAGONS: Scene = (Variant::Standard, "8k/9/9/9/9/9/9/9/+R+R6K b - 1", "");
const HORSES: Scene = (Variant::Standard, "+B+B7/9/9/9/9/9/8k/9/K8 b - 1", "");
const GENERAL: Scene = (Variant::Void, "8k/9/9/4ps3/4+G4/9/9/9/K8 b - 1", "");
const GENERALS_IN_FILE: Scene = (Variant::Void, "8k/9/G8/9/4+G4/4+G4/9/9/K8 b - 1", "");
const CHESS_KNIGHTS: Scene = (Variant::Void, "8k/9/9/9/9/6+N2/5+N3/9/K+L7 b - 1", "");

/// A move in USI, then in Western and Japanese as printed, then other ways to type it.
const MOVES: &[(Scene, &str)] = &[
    (START, "7g7f|P-7f|７六歩|7G-7F|7g 7f|7776|77-76|77 76|７ｇ７ｆ|7g–7f|P-76|P76|p7f|pawn 7f|Pawn to 7f|P7g-7f"),
    (
        START,
        "7g7f|P-7f|７六歩|1. P-76|1.P76!?|1 P-76|1) 7g7f|1 ７六歩(77)|P-76=|７６歩|76歩|七六歩|７六歩兵|７六歩(77)",
    ),
    (
        START,
        "7g7f|P-7f|７六歩|７六|７６|76|7f|▲７六歩|△76歩|☗７六歩|☗\u{fe0e}７六歩|⛊\u{fe00} 76歩|▼76|先手７六歩|７六歩上",
    ),
    (START, "6i5h|G6i-5h|５八金左|G69-58|G6-58|+6958KI|gold from 6i to 5h|58金左上|５八金(69)"),
    (START, "4i5h|G4i-5h|５八金右|G4-5h"),
    (START, "7g7f|P-7f|７六歩|+7776FU|7776fu"),
    (WHITE_TO_MOVE, "3c3d|P-3d|３四歩|-3334FU"),
    (BISHOPS_FACE, "8h2b+|Bx2b+|２二角成|+8822UM|B8x22+"),
    (BISHOPS_FACE, "8h2b|Bx2b=|２二角不成|+8822KA"),
    (BISHOPS_TRADED, "B*3c|B*3c|３三角|３三角打(00)|３三角(00)|+0033KA"),
    (TWO_SILVERS, "6h5g|S6h-5g|５七銀左|S6-57"),
    (TWO_SILVERS, "4h5g|S4h-5g|５七銀右|S4-57"),
    (START, "5i5h|K-5h|５八玉|５八王|58玉直"),
    (START, "2h5h|R-5h|５八飛|５八飛車|58飛寄"),
    (WHITE_TO_MOVE, "6a5b|G6a-5b|５二金右|☖５二金右"),
    (
        BISHOPS_FACE,
        "8h2b+|Bx2b+|２二角成|8hx2b+|Bx22+|B-22+|B22+|bishop takes 2b promote|2二角成|22角行成|２二角成(88)|22+",
    ),
    (BISHOPS_FACE, "8h2b|Bx2b=|２二角不成|8h2b=|8H-2B|Bx22=|２二角|２二角生|3 Bx22="),
    (BISHOP_TAKEN, "3a2b|Sx2b|同　銀|同銀|２二同銀|同２二銀|２二銀|△同　銀(31)|4 同　銀(31)"),
    (PAWN_TAKEN, "2c2d|Px2d|同　歩|同歩|同|x24"),
    (MIDGAME, "S*5b|S*5b|５二銀|S*52|S'52|S’52|S‘52|S52|s * 5B|silver drop 5b|drop silver on 5b|５二銀打"),
    (MIDGAME, "P*5d|P*5d|５四歩|p*5d|P-*-54"),
    (MIDGAME, "5e3c|+Bx3c|３三馬|+Bx33|Hx33|horse takes 3c|promoted bishop x 33|33龍馬"),
    (MIDGAME, "2c3d|Sx3d=|３四銀不成|Sx34="),
    (MIDGAME, "9b9a+|P-9a+|９一歩成|P-91|９一歩"),
    (MIDGAME, "7g7f|+P-7f|７六と|T-76|tokin 76|76と金"),
    (MIDGAME, "2i2e|+R-2e|２五龍|D-25|２五竜|25竜行|25竜入"),
    (MIDGAME, "8h8g|+L-8g|８七成香|87杏"),
    (MIDGAME, "6h6g|+N-6g|６七成桂|67圭"),
    (MIDGAME, "4h4g|+S-4g|４七成銀|47全"),
    (SILVER_OR_DROP, "5f5e|S-5e|５五銀|S55"),
    (SILVER_OR_DROP, "S*5e|S*5e|５五銀打|*55"),
    (PINNED_GOLD, "7i6h|G7i-6h|６八金上|G-68|６八金|68金左"),
    (TOKINS, "7i8h|+P7i-8h|８八と右"),
    (TOKINS, "8i8h|+P8i-8h|８八と直"),
    (TOKINS, "9i8h|+P9i-8h|８八と左上"),
    (TOKINS, "9h8h|+P9h-8h|８八と寄|88と左寄"),
    (TOKINS, "8g8h|+P8g-8h|８八と引"),
    (WHITE_SILVERS, "2a2b|S2a-2b|２二銀直"),
    (WHITE_SILVERS, "3a2b|S3a-2b|２二銀右上"),
    (WHITE_SILVERS, "3c2b|S3c-2b|２二銀右引"),
    (WHITE_SILVERS, "1c2b|S1c-2b|２二銀左"),
    (DRAGONS, "9i8h|+R9i-8h|８八龍左"),
    (DRAGONS, "8i8h|+R8i-8h|８八龍右|88龍直"),
    (HORSES, "8a8b|+B8a-8b|８二馬右"),
    (GENERAL, "5e5c|+G-5c|５三成金|V-53|void general 5c|５三空|53V"),
    (GENERAL, "5e4d|+Gx4d|４四成金"),
    (GENERAL, "5e5d|+Gx5d|５四成金"),
    (GENERAL, "5e5d5c|+Gx5d-5c|５四経由５三成金|5e-5d-5c|555453|+G5ex5d-5c"),
    (GENERAL, "5e5d4d|+Gx5dx4d|５四経由４四成金|5ex5dx4d|Vx54x44"),
    (GENERAL, "5e5d5e|+Gx!5d|５四成金居喰い|+Gx5d-5e|igui|+G igui|居喰い|55成金居食い|54経由55成金|5e"),
    (GENERAL, "pass|pass|パス|Pass|ﾊﾟｽ|▲パス"),
    (GENERALS_IN_FILE, "9c9b+|G-9b+|９二金成"),
    (GENERALS_IN_FILE, "5f5d|+G5f-5d|５四成金(56)"),
    (CHESS_KNIGHTS, "3f5e|+N3f-5e|５五成桂(36)"),
    (CHESS_KNIGHTS, "8i5f|+L-5f|５六成香|white horse 5f|56白駒"),
];

/// Texts, and the moves that each could be.
const AMBIGUOUS: &[(Scene, &str, &str)] = &[
    (START, "G-58|５八金|58金上", "4i5h 6i5h"),
    (START, "58", "2h5h 4i5h 5i5h 6i5h"),
    (BISHOPS_FACE, "Bx22|B8hx2b|２二", "8h2b 8h2b+"),
    (BISHOP_TAKEN, "同", "3a2b 8b2b"),
    (SILVER_OR_DROP, "55", "5f5e S*5e"),
    (TOKINS, "88と左", "9h8h 9i8h"),
    (GENERAL, "4d", "5e4d 5e5d4d"),
    (GENERALS_IN_FILE, "54成金直", "5e5d 5f5d"),
];

/// Texts, and part of the reason for refusing each.
const ILLEGAL: &[(Scene, &str, &str)] = &[
    (START, "P-75|７五歩|7775|75", "does not move so as to reach 7e"),
    (START, "Bx22+|２二角成", "way to 2b is blocked"),
    (START, "Px76|7gx7f", "nothing to capture on 7f"),
    (START, "R-27", "own piece is on 2g"),
    (START, "+B-55|S7g-7f|７六銀(77)|58金引|58金直|76歩右", "no such piece"),
    (START, "G55-54|54歩(55)", "no piece on 5e"),
    (START, "P-76+|７六歩成", "far three ranks"),
    (START, "G69-58+|58玉成", "cannot promote"),
    (START, "p*5e|P'55|５五歩打|76歩打", "no pawn in hand"),
    (START, "同歩|同　銀(31)", "there is no last move"),
    (START, "PASS|パス", "needs a void general"),
    (BISHOP_TAKEN, "５二同玉", "nothing to capture on 5b"),
    (MIDGAME, "P-91=|91歩不成|9B9A", "must promote"),
    (MIDGAME, "P95|95歩", "pawn on file 9"),
    (MIDGAME, "N52|52桂打", "could never move"),
    (MIDGAME, "S-52|Sx52|52銀成|52銀不成|52銀右", "does not move so"),
    (MIDGAME, "S*52+", "cannot promote"),
    (MIDGAME, "N*33", "empty square"),
    (PINNED_GOLD, "G-47|47金|68金寄", "put the mover's king in check"),
    (GENERAL, "+Gx5c|+Gx5dx5c", "nothing to capture on 5c"),
    (GENERAL, "+Gx5d-5b|+Gx!4d|+G-5e", "does not move so"),
    (GENERAL, "+Gx5d-5c+", "cannot promote"),
    (GENERALS_IN_FILE, "+Gx!5d", "nothing to capture on 5d"),
];

fn set_up((variant, sfen, moves): Scene) -> Shogi {
    let mut game = Shogi::new(variant, sfen).unwrap();
    moves.split_whitespace().for_each(|usi| game.play(ShogiMove::from_usi(usi).unwrap()).unwrap());
    game
}

const NOTATIONS: [Notation; 3] = [Notation::Usi, Notation::Western, Notation::Japanese];

#[test]
fn moves_are_printed_by_custom_and_read_as_typed() {
    for &(scene, forms) in MOVES {
        let game = set_up(scene);
        let forms = forms.split('|').collect::<Vec<_>>();
        let meant = ShogiMove::from_usi(forms[0]).unwrap();
        assert_eq!(NOTATIONS.map(|notation| game.write_move(meant, notation)), forms[..3]);
        for text in forms {
            assert_eq!(game.read_move(text), Ok(meant), "{text}");
        }
    }
}

#[test]
fn an_ambiguous_move_offers_its_candidates() {
    for &(scene, texts, expected) in AMBIGUOUS {
        for text in texts.split('|') {
            let result = set_up(scene).read_move(text);
            let Err(MoveError::Ambiguous(candidates)) = result else { panic!("{text}: {result:?}") };
            assert_eq!(candidates.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), expected, "{text}");
        }
    }
}

#[test]
fn an_illegal_move_names_its_rule() {
    for &(scene, texts, rule) in ILLEGAL {
        for text in texts.split('|') {
            let result = set_up(scene).read_move(text);
            assert!(
                matches!(&result, Err(MoveError::Shogi(found)) if found.to_string().contains(rule)),
                "{text}: {result:?}"
            );
        }
    }
}

const UNREADABLE: &str =
    "|declare|win|hello|resign|P|歩|7|P-70|P-7j|Q-76|P-76x|7g7f7e7d|76歩歩|76歩(77|7776XX|G0-58|+S*55|69 G58|▲";

#[test]
fn other_text_is_unreadable() {
    for text in UNREADABLE.split('|') {
        assert_eq!(set_up(START).read_move(text), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn every_example_in_the_manual_is_tested() {
    let refused = AMBIGUOUS.iter().chain(ILLEGAL).map(|row| row.1).chain([UNREADABLE]);
    let tested: Vec<_> = MOVES.iter().map(|row| row.1).chain(refused).flat_map(|texts| texts.split('|')).collect();
    let (about_moves, _) = include_str!("../../docs/notation.md").split_once("## Positions").unwrap();
    for example in about_moves.split('`').skip(1).step_by(2) {
        assert!(tested.contains(&example), "{example}");
    }
}

/// Reading back to the same move also shows that no two moves print alike.
#[test]
fn every_legal_move_prints_uniquely_and_reads_back() {
    random::for_each_position(4, 150, |game| {
        for chosen in game.legal_moves() {
            for text in NOTATIONS.map(|notation| game.write_move(chosen, notation)) {
                assert_eq!(game.read_move(&text), Ok(chosen), "{text} in {}", game.sfen());
            }
        }
    });
}

#[test]
fn junk_never_panics_or_gives_an_illegal_move() {
    let rng = &mut StdRng::seed_from_u64(5);
    let forms: Vec<Vec<char>> =
        MOVES.iter().flat_map(|row| row.1.split('|')).map(|text| text.chars().collect()).collect();
    random::for_each_position(5, 50, |game| {
        for _ in 0..20 {
            // Splices of real moves get much further into the readers than noise does.
            let (head, tail) = (forms.choose(rng).unwrap(), forms.choose(rng).unwrap());
            let mut text = String::from_iter(&head[..rng.random_range(0..=head.len())]);
            text.extend(rng.random_bool(0.1).then(|| rng.random::<char>()));
            text.extend(&tail[rng.random_range(0..=tail.len())..]);
            match game.read_move(&text) {
                Ok(found) => assert!(game.position().is_legal(found), "{text} in {}", game.sfen()),
                Err(MoveError::Ambiguous(candidates)) => assert!(candidates.len() > 1, "{text}"),
                Err(_) => {}
            }
        }
    });
}
