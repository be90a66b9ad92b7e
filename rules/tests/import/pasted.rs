//! Records that have been through a chat.

use saisho_rules::record::{self, RecordFault};

use crate::{CSA, FILES, KI2, KIF, KIF_PROBLEM, MAIN_LINE, assert_same, lines, main_line, read, refusal, start};

#[test]
fn a_code_fence_changes_nothing() {
    for text in FILES {
        for fenced in [format!("```\n{text}```"), format!("```text\n{text}\n```\n"), format!("```{text}```")] {
            assert_same(&read(&fenced), &read(text));
        }
    }
    assert_same(&read(&format!("見てください\n```\n{KIF}```")), &read(KIF));
}

#[test]
fn line_breaks_may_have_become_spaces() {
    let plain = record::write(&read(KIF).game, ["Aiko", "Ben"]);
    for text in FILES.into_iter().chain([plain.as_str()]) {
        let uncommented = Vec::from_iter(text.lines().filter(|line| !line.starts_with(['*', '&', '\''])));
        let (pasted, whole) = (read(&uncommented.join(" ")), read(text));
        assert_eq!((start(&pasted), lines(&pasted)), (start(&whole), lines(&whole)));
        assert_eq!((pasted.names, pasted.game.outcome()), (whole.names, whole.game.outcome()));
    }
}

#[test]
fn on_one_line_a_comment_that_moves_follow_is_refused() {
    let others = [
        "▲７六歩　△３四歩　＊以下　▲２六歩",
        "７六歩 ３四歩 *以下 ２六歩",
        "1 ７六歩(77) *以下 2 ３四歩(33)",
        "*評価値：10 ▲７六歩",
        "PI + +7776FU '** 30 -3334FU",
        "V2 PI '後手から -",
        "position startpos moves 7g7f # or 3c3d",
    ];
    for text in [KIF, KI2, CSA].into_iter().chain(others) {
        assert_eq!(refusal(&text.replace('\n', " ")), (1, RecordFault::EndlessComment), "{text}");
    }
}

#[test]
fn on_one_line_a_comment_whose_end_is_plain_is_kept_apart() {
    let moves = "1 ７六歩(77) 2 ３四歩(33) 3 ２二角不成(88) 4 同　銀(31) 5 ４五角打";
    let texts = [
        format!("# saved today *一局目 手合割：平手 {moves} *読み筋 △５二金 ▲３四角 6 投了"),
        "*一局目 先手：愛子 ▲ ７六歩 △３四歩 ▲２二角不成 △同 銀 ▲４五角 *好手。 まで5手で先手の勝ち".to_owned(),
        "'saved today V2 PI + +7776FU -3334FU +8822KA -3122GI +0045KA 'a good move %TORYO".to_owned(),
        format!("position startpos moves {MAIN_LINE} # a good move"),
        "手合割：平手 持ち時間：10分 切れ負け 先手：愛子 ７六歩 ３四歩 ２二角不成 同 銀 ４五角".to_owned(),
    ];
    for text in texts {
        assert_eq!(main_line(&read(&text)), MAIN_LINE, "{text}");
    }
}

#[test]
fn the_move_that_led_to_a_diagram_is_not_played_again() {
    for note in ["手数＝58 △６五桂 まで", "手数＝58 △同　桂 まで", "手数＝58"] {
        let text = KIF_PROBLEM.replace("   1 ５二金打\n   2 詰み", "").replace("手数----指手---------消費時間--", "");
        assert_eq!(main_line(&read(&format!("{text} {note} ▲５二金打").replace('\n', " "))), "G*5b", "{note}");
    }
}

#[test]
fn usi_moves_need_no_command() {
    for text in [MAIN_LINE.to_owned(), MAIN_LINE.replace(' ', "\n"), format!("My game\nstartpos moves {MAIN_LINE}")] {
        assert_eq!(main_line(&read(&text)), MAIN_LINE);
    }
}
