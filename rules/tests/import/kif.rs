//! KIF and KI2.

use saisho_rules::record::RecordFault;
use saisho_rules::{Outcome, Reason, Side};

use crate::{KI2, KIF, KIF_PROBLEM, MAIN_LINE, lines, main_line, read, refusal, start, win};

const OPENING: &str = "1 ７六歩(77)\n2 ３四歩(33)\n";

#[test]
fn programs_spell_the_moves_in_their_own_ways() {
    let dialects = [
        "1   ７六歩(77)   (0:3/0:0:3)\n2   ３四歩(33)   (0:5/0:0:5)\n3   ２二角(88)   (1:1/0:1:4)\n4   同　銀(31)\n5   ４五角打",
        "1 ７六歩(77) (00:03/)\n2 ３四歩(33) ( 0:05/ )\n3 ２二角生(88)\n4 同銀(31) (90:00/1:30:00)\n5 ４五角打(00)",
        "1 ▲７六歩(77)\n2 △３四歩(33)\n3 ▲２二角不成(88)+\n4 △同銀　(31)\n5 ▲４五角打",
        "盤面反転\n手合割:平手\n1\t７六歩(77)\n2\t３四歩(33)\n# remark\n3\t２二角(88)\n4\t２二銀(31)\n5\t４五角打",
        "☗76歩 ☖34歩 ☗22角不成 ☖同銀 ☗45角打",
        "▲７六歩▽３四歩▲２二角不成\n▽同　銀▲４五角",
        "７六歩 ３四歩 ２二角不成\n同 銀 ４五角 投了",
    ];
    for text in dialects {
        assert_eq!(main_line(&read(text)), MAIN_LINE, "{text}");
    }
}

#[test]
fn promoted_pieces_have_two_names() {
    for moves in ["1 ４四成銀(43)\n2 ２一成香(11)\n3 １八成桂(19)", "1 ４四全(43)\n2 ２一杏(11)\n3 １八圭(19)"]
    {
        let text = KIF_PROBLEM.replace("   1 ５二金打\n   2 詰み", moves);
        assert_eq!(main_line(&read(&text)), "4c4d 1a2a 1i1h");
    }
}

#[test]
fn a_title_may_start_as_a_move_or_an_ending_does() {
    for title in ["詰将棋ではない", "投了図まで", "同好会の一局", "2026 春の大会", "https://example.org/games/1"]
    {
        assert_eq!(main_line(&read(&format!("{title}\n{KIF}"))), MAIN_LINE, "{title}");
    }
}

#[test]
fn rare_handicaps_are_known_by_name() {
    let handicaps = [
        ("香落ち　", "lnsgkgsn1/1r5b1/ppppppppp", "-"),
        ("右香落ち", "1nsgkgsnl/1r5b1/ppppppppp", "-"),
        ("三枚落ち", "lnsgkgsn1/9/ppppppppp", "-"),
        ("五枚落ち", "2sgkgsn1/9/ppppppppp", "-"),
        ("左五枚落ち", "1nsgkgs2/9/ppppppppp", "-"),
        ("左七枚落ち", "2sgkg3/9/ppppppppp", "-"),
        ("右七枚落ち", "3gkgs2/9/ppppppppp", "-"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("四枚得", "1nsgkgsn1/9/ppppppppp", "RB2L"),
    ];
    for (name, ranks, hands) in handicaps {
        let record = read(&format!("手合割：{name}\n下手：愛子\n上手：勉\n1 ５二玉(51)"));
        assert_eq!(start(&record), format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hands} 1"));
        assert_eq!(record.names, [Some("愛子".to_owned()), Some("勉".to_owned())]);
    }
    assert_eq!(refusal("先手：愛子\n手合割：五々将棋\n"), (2, RecordFault::UnknownHandicap("五々将棋".to_owned())));
}

#[test]
fn numbers_may_start_later_after_a_diagram_or_a_handicap() {
    let text =
        KIF_PROBLEM.replace("   1 ５二金打\n   2 詰み", "後手番\n58 ６一玉(51)\n59 ５二金打\n変化：59手\n59 ６二歩打");
    assert_eq!(lines(&read(&text)), ["5a6a G*5b", "5a6a P*6b"]);
    assert_eq!(main_line(&read("手合割：角落ち\n2 ６二銀(71)\n3 ７六歩(77)")), "7a6b 7g7f");
    assert_eq!(refusal("手合割：平手\n3 ２六歩(27)"), (2, RecordFault::MoveNumber { expected: 1, found: 3 }));
}

#[test]
fn endings_give_results() {
    let endings = [
        ("", None),
        ("3 投了", win(Side::White, Reason::Resignation)),
        ("3 切れ負け ( 0:00/00:10:00)", win(Side::White, Reason::Time)),
        ("3 Time-up", win(Side::White, Reason::Time)),
        ("*時間切れにて終局", win(Side::White, Reason::Time)),
        ("*接続切れにて終局", win(Side::White, Reason::Forfeit)),
        ("まで2手で時間切れにより先手の勝ち", win(Side::Black, Reason::Time)),
        ("3 反則勝ち", win(Side::Black, Reason::Forfeit)),
        ("まで2手で先手の反則負け", win(Side::White, Reason::Forfeit)),
        ("3 入玉勝ち", win(Side::Black, Reason::Impasse)),
        ("3 千日手", Some(Outcome::Draw(Reason::Repetition))),
        ("3 持将棋", Some(Outcome::Draw(Reason::Agreement))),
        ("3 中断\nまで2手で中断", Some(Outcome::Aborted)),
        ("3 封じ手", None),
    ];
    for (ending, outcome) in endings {
        let record = read(&format!("{OPENING}{ending}"));
        assert_eq!((record.game.moves().len(), record.game.outcome()), (2, outcome), "{ending}");
    }
}

#[test]
fn an_illegal_last_move_becomes_a_comment_if_the_record_calls_it_a_foul() {
    for ending in ["4 反則勝ち", "4 反則手", "*反則手にて終局", "まで3手で後手の反則勝ち"] {
        let record = read(&format!("{OPENING}3 １一角成(88)\n{ending}"));
        assert_eq!(main_line(&record), "7g7f 3c3d");
        assert_eq!(record.nodes[2].comment, "反則：１一角成(88)");
        assert_eq!(record.game.outcome(), win(Side::White, Reason::Forfeit));
    }
    for rest in ["", "4 投了", "4 ８四歩(83)\n5 反則勝ち"] {
        let found = refusal(&format!("{OPENING}3 １一角成(88)\n{rest}"));
        assert!(matches!(found, (3, RecordFault::BadMove { number: 3, .. })), "{found:?}");
    }
}

#[test]
fn a_variation_may_replace_an_ending_without_becoming_the_main_line() {
    let record = read(&format!("{OPENING}3 投了+\n変化：3手\n3 ２六歩(27)"));
    assert_eq!(main_line(&record), "7g7f 3c3d");
    assert_eq!(lines(&record), ["7g7f 3c3d", "7g7f 3c3d 2g2f"]);
}

#[test]
fn a_damaged_record_is_refused_at_its_line() {
    let unknown = |text: &str| RecordFault::UnknownLine(text.to_owned());
    let cases = [
        (
            KIF.replace("   2 ３四歩(33)   ( 0:05/00:00:05)+\n", ""),
            10,
            RecordFault::MoveNumber { expected: 2, found: 3 },
        ),
        (KIF.replace("&分かれ道", "分かれ道"), 10, unknown("分かれ道")),
        (KIF.replace("変化：3手", "変化：9手"), 20, RecordFault::Variation(9)),
        (KIF.replace("まで5手で先手の勝ち", "7 ８四歩(83)"), 18, RecordFault::AfterResult),
        (KI2.replace("△同　銀    ▲４五角\n", ""), 10, RecordFault::MoveCount { stated: 5, found: 3 }),
        (KI2.replace("△３四歩", "▲３四歩"), 6, RecordFault::OutOfTurn(2)),
        ("初手から▲７六歩 △３四歩\n▲２六歩".to_owned(), 1, unknown("初手から▲７六歩 △３四歩")),
        (KIF_PROBLEM.replace(" ・ 全", " 全"), 8, RecordFault::Diagram),
        (KIF_PROBLEM.replace("歩十一", "歩沢山"), 16, RecordFault::Diagram),
    ];
    for (text, line, fault) in cases {
        assert_eq!(refusal(&text), (line, fault), "{text}");
    }
}

#[test]
fn a_fault_in_a_variation_refuses_the_whole_record() {
    let found = refusal(&KIF.replace("６八銀(79)", "６八銀(39)"));
    assert!(matches!(found, (25, RecordFault::BadMove { number: 3, .. })), "{found:?}");
}
