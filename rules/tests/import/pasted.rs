//! Records that have been through a chat.

use saisho_rules::record;

use crate::{CSA, FILES, KI2, KIF, MAIN_LINE, assert_same, lines, main_line, read, start};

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
        let (pasted, whole) = (read(&text.replace('\n', " ")), read(text));
        assert_eq!((start(&pasted), lines(&pasted)), (start(&whole), lines(&whole)));
        assert_eq!((pasted.names, pasted.game.outcome()), (whole.names, whole.game.outcome()));
    }
}

#[test]
fn on_one_line_comments_and_names_keep_apart_from_moves() {
    let texts = [
        KI2.replace("痛い。", "評価値 -120 深さ 12"),
        KI2.replace("痛い。", "ここは ▲２六歩が普通。"),
        KIF.replace("痛い。", "読み筋 △同銀 ▲８八銀"),
        CSA.replace("'*痛い。", "'** -120 -3122GI +7988GI"),
        "手合割：平手 持ち時間：10分 切れ負け 先手：愛子 ７六歩 ３四歩 ２二角不成 同 銀 ４五角".to_owned(),
    ];
    for text in texts {
        assert_eq!(main_line(&read(&text.replace('\n', " "))), MAIN_LINE, "{text}");
    }
}

#[test]
fn usi_moves_need_no_command() {
    for text in [MAIN_LINE.to_owned(), MAIN_LINE.replace(' ', "\n"), format!("My game\nstartpos moves {MAIN_LINE}")] {
        assert_eq!(main_line(&read(&text)), MAIN_LINE);
    }
}
