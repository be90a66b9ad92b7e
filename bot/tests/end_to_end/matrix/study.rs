//! Records and study boards.

use serde_json::json;

use super::harness::*;

fn kif(black: &str) -> String {
    format!(
        "先手：{black}\n後手：南田\n手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角不成(88)\n"
    )
}

fn shift_jis(black: &str) -> Vec<u8> {
    encoding_rs::SHIFT_JIS.encode(&kif(black)).0.into()
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_kif_opens_however_a_client_lets_it_be_sent() {
    for is_encrypted in [false, true] {
        let table = Table::new(is_encrypted).await;
        let Table { ann, bob, room, .. } = &table;
        ann.send_file(room, "a.kif", &shift_jis("一郎"), Some("!analyse")).await;
        ann.assert_sees_picture(&table.hear("一郎 against 南田").await).await;

        let file = bob.send_file(room, "b.kif", &shift_jis("二郎"), None).await;
        ann.send_file(room, "c.kifu", kif("三郎").as_bytes(), None).await;
        table.ask(ann, "!analyse", "三郎 against").await;
        assert_eq!(table.times_said("二郎").await, 0);
        ann.reply(room, &json!({"event_id": file}), "!analyse").await;
        table.hear("二郎 against").await;

        table.ask(ann, &format!("！ａｎａｌｙｓｅ\n```\n{}```", kif("四郎")), "四郎 against").await;
        table.ask(ann, "!study end", "after move 3 of 3").await;

        let chat = bob.open_chat_with(&table.account.id).await;
        table.hear_in(&chat, bob, "Hello!").await;
        bob.send_file(&chat, "e.KIF", &shift_jis("五郎"), None).await;
        table.hear_in(&chat, bob, "五郎 against").await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_reply_to_a_study_board_never_moves_in_the_game() {
    let table = Table::playing("shogi").await;
    let ann = &table.ann;
    let mut board = table.ask(ann, "!analyse id:1", "Study of game 1").await;
    for (typed, answer) in [
        ("2g2f", "[1: P-2f]"),
        ("!move 8c8d", "[2: P-8d]"),
        ("back", "[1: P-2f]"),
        ("next", "[2: P-8d]"),
        ("best", "still playing"),
    ] {
        ann.reply(&table.room, &board, typed).await;
        board = table.hear(answer).await;
    }
    table.ask(ann, "!7g7f", "move 2").await;
}
