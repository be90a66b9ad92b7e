//! What programs add to a record, and what people do to one.

use std::fs;

use saisho_rules::record::{self, RecordFault};

use crate::{CSA, KI2, KIF, KIF_PROBLEM, MAIN_LINE, assert_same, lines, main_line, read, refusal, start};

const FOUR_MOVES: &str = "1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n4 ８四歩(83)\n";

fn file(name: &str) -> String {
    record::decode(&fs::read(format!("tests/import/as-saved/{name}")).unwrap()).into_owned()
}

#[test]
fn each_sample_gives_its_position_as_a_file_and_on_one_line() {
    for row in file("expected.tsv").lines().skip(1) {
        let [name, position, is_ambiguous] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        for text in [file(name), file(name).replace(['\r', '\n'], " ")] {
            match is_ambiguous {
                "yes" => assert_eq!(refusal(&text).1, RecordFault::EndlessComment),
                _ => assert!(read(&text).game.position().starts_with(position), "{text}"),
            }
        }
    }
}

#[test]
fn a_footer_is_skipped_but_never_a_line_among_the_moves_or_a_damaged_move() {
    for moves in [FOUR_MOVES, "▲７六歩△３四歩▲２六歩△８四歩\n"] {
        for footer in
            ["=====\nMade with an app", "https://example.org/1", "備考：例会\n先手：愛子", "まで4手\n2027年 ▲居飛車"]
        {
            assert_eq!(read(&format!("{moves}{footer}")).game.moves().len(), 4, "{footer}");
        }
        for rest in ["以下は参考\n▲２五歩", "5 ２五", "次は▲２五歩"] {
            assert!(matches!(refusal(&format!("{moves}{rest}")).1, RecordFault::UnknownLine(_)), "{rest}");
        }
    }
    assert_eq!(main_line(&read(&format!("# game 1\nI+1500\nYour_Turn:-\n{CSA}#RESIGN\nSaved by an app"))), MAIN_LINE);
}

#[test]
fn a_number_may_be_typed_twice_but_no_move_may_be_lost_or_doubled() {
    for numbers in [[1, 2, 2, 3], [1, 2, 2, 4], [1, 1, 3, 3]] {
        let renumbered = FOUR_MOVES.lines().zip(numbers).map(|(line, number)| format!("{number}{}\n", &line[1..]));
        assert_eq!(main_line(&read(&String::from_iter(renumbered))), "7g7f 3c3d 2g2f 8c8d");
    }
    assert!(matches!(refusal(&format!("{FOUR_MOVES}4 ８四歩(83)")).1, RecordFault::BadMove { number: 5, .. }));
    assert_eq!(refusal(&format!("{FOUR_MOVES}7 ２五歩(26)")).1, RecordFault::MoveNumber { expected: 5, found: 7 });
}

#[test]
fn a_variation_goes_to_the_line_that_announces_it_or_in_which_it_can_be_played() {
    let first = "変化：1手\n1 ５六歩(57)\n2 ５四歩(53)\n3 ５八飛(28)\n変化：3手\n";
    for (main, third, expected) in [
        (FOUR_MOVES.to_owned(), "3 ６六歩(67)", "5g5f 5c5d 6g6f"),
        (FOUR_MOVES.replace("(27)", "(27)+"), "3 ６六歩(67)", "7g7f 3c3d 6g6f"),
        (FOUR_MOVES.to_owned(), "3 ６六歩(67)\n4 同　角(22)", "7g7f 3c3d 6g6f 2b6f"),
    ] {
        let record = read(&format!("{main}{first}{third}"));
        assert_eq!(lines(&record), ["7g7f 3c3d 2g2f 8c8d", "5g5f 5c5d 2h5h", expected]);
    }
    let past_the_end = read(&format!("{FOUR_MOVES}変化：1手\n1 ５六歩(57)\n変化：5手\n5 ２五歩(26)"));
    assert_eq!(main_line(&past_the_end), "7g7f 3c3d 2g2f 8c8d");
    assert_eq!(lines(&past_the_end)[2], "7g7f 3c3d 2g2f 8c8d 2f2e");
}

#[test]
fn with_handicap_titles_and_no_turn_line_the_giver_starts_unless_the_record_shows_otherwise() {
    let diagram = file("giver-first-1.kif");
    let turn = |text: &str| start(&read(text)).split(' ').nth(1).unwrap().to_owned();
    assert_eq!(turn(&diagram.replace("1 ５二玉(51)", "")), "w");
    assert_eq!(turn(&diagram.replace("５二玉(51)", "５六歩(57)")), "b");
    assert_eq!(turn(&KIF_PROBLEM.replace("先手", "下手").replace("後手", "上手")), "b");
}

#[test]
fn of_several_games_the_first_is_read_and_all_are_counted() {
    let plain = record::write(&read(KIF).game, ["Aiko", "Ben"]);
    let unfinished = format!("手合割：平手\n{FOUR_MOVES}");
    let usi = format!("position startpos moves {MAIN_LINE}\n");
    for game in [KIF, KI2, CSA, &format!("{CSA}/\n"), KIF_PROBLEM, &unfinished, &usi, &plain] {
        let (one, three) = (read(game), read(&game.repeat(3)));
        assert_same(&three, &one);
        assert_eq!((one.games, three.games), (1, 3), "{game}");
    }
    let paged = read(&FOUR_MOVES.replace("3 ", "手数----指手--\n3 "));
    assert_eq!((paged.games, paged.game.moves().len()), (1, 4));
}

#[test]
fn psn_is_refused_by_name() {
    let psn = "[Sente \"Aiko\"]\n[Gote \"Ben\"]\n1.P7g-7f 2.P3c-3d";
    for text in [psn.to_owned(), psn.replace('\n', " ")] {
        assert_eq!(refusal(&text).1, RecordFault::Psn);
    }
}
