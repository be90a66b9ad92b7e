//! Playing in a plain room.

use serde_json::{Value, json};

use super::harness::*;

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_whole_game_is_played_by_pill_number_reaction_and_command() {
    let table = Table::new(false).await;
    let Table { ann, bob, room, .. } = &table;
    let pill = format!("!challenge <a href=\"https://matrix.to/#/{}\">Bob B</a> side:black", bob.account.id);
    ann.send(room, json!({"msgtype": "m.text", "body": "!challenge Bob B side:black", "format": "org.matrix.custom.html", "formatted_body": pill})).await;
    assert_pings(&table.hear("Accept: !accept id:1").await, bob);
    let first = table.ask(bob, "/accept", "!2 Drop 2w").await;
    assert_pings(&first, ann);

    let second = table.ask(ann, "!2", "move 2").await;
    assert_pings(&second, bob);
    bob.assert_sees_picture(&second).await;
    assert!(body(&second).contains("⬆️ !roll front") && body(&second).contains("Move within 3 days."), "{second}");
    assert_eq!(second["picture"]["content"]["filename"], "game-1-board.png");
    bob.react(room, &second, "🔄").await;
    assert!(!body(&table.hear("may not checkmate yourself").await).contains('\n'));
    ann.react(room, &second, "⬅️").await;
    bob.react(room, &second, "⬆").await;
    table.hear("move 3").await;
    ann.react(room, &second, "➡️").await;
    table.hear("earlier position").await;

    let end = table.ask(ann, "!roll left", "Checkmate! ann wins.").await;
    assert_pings(&end, bob);
    table.ask(bob, "!leaderboard by:wins", "#1 ann · 1 win").await;
    assert_eq!(table.said().await.len(), 9, "one answer to each thing said");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn shogi_is_played_by_numbers_and_a_number_never_lands_in_the_wrong_game() {
    let table = Table::playing("void").await;
    let Table { ann, bob, room, .. } = &table;
    let whole = table.ask(ann, "!board", "Black: King 5i; Rook 2h").await;
    assert!(html(&whole).contains("<details>"), "{whole}");
    let first = table.ask(ann, "!pick", "!13 Silver 7i").await;
    table.begin("bushi").await;
    table.ask(ann, "!13", "Which game do you mean?").await;
    ann.reply(room, &first, "!13").await;
    table.hear("Silver 7i: where to?").await;
    table.ask(ann, "!9", "not one of your choices").await;
    table.ask(ann, "!1", "Silver 7i to 6h").await;
    table.ask(bob, "!move ３四歩", "Pawn 3c to 3d").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_stays_silent_on_what_is_not_for_it() {
    let table = Table::new(false).await;
    let Table { ann, bob, room, .. } = &table;
    let board = table.begin("").await;
    let before = table.said().await.len();
    let chatter = ann.say(room, "good luck").await;
    for text in ["!poll", "!roll 2d6", "try !resign"] {
        ann.say(room, text).await;
    }
    for text in ["!rol left", "!3"] {
        bob.say(room, text).await;
    }
    let edit = json!({"rel_type": "m.replace", "event_id": chatter});
    for content in [
        json!({"msgtype": "m.notice", "body": "!resign"}),
        json!({"msgtype": "m.text", "body": "!resign", "m.new_content": {"msgtype": "m.text", "body": "!resign"}, "m.relates_to": edit}),
        json!({"msgtype": "m.text", "body": "> <@x:localhost> !resign\n\nno", "m.relates_to": {"m.in_reply_to": {"event_id": chatter}}}),
    ] {
        ann.send(room, content).await;
    }
    ann.react(room, &board, "👍").await;
    table.ask(ann, "!drpo 6e", "Did you mean !drop?").await;
    assert_eq!(table.said().await.len(), before + 1);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn replies_and_threads_are_answered_in_place_under_any_prefix() {
    let table = Table::on(&shared_homeserver(), false, |bot| bot.with("MATRIX_PREFIX", "?")).await;
    let Table { ann, bob, room, .. } = &table;
    table.ask(ann, "?challenge bob side:black", "Accept: ?accept id:1").await;
    let board = table.ask(bob, "?accept", "move 1").await;
    let reply = ann.send(room, json!({"msgtype": "m.text", "body": "> <@x:localhost> board\n\n?drop 6e", "m.relates_to": {"m.in_reply_to": {"event_id": board["event_id"]}}})).await;
    assert_eq!(table.hear("move 2").await["content"]["m.relates_to"]["m.in_reply_to"]["event_id"], reply);

    let in_thread = json!({"rel_type": "m.thread", "event_id": board["event_id"], "is_falling_back": true, "m.in_reply_to": {"event_id": board["event_id"]}});
    bob.send(room, json!({"msgtype": "m.text", "body": "?roll left", "m.relates_to": in_thread})).await;
    ann.react(room, &table.hear("move 3").await, "➡️").await;
    let relation = &table.hear("move 4").await["content"]["m.relates_to"];
    assert_eq!((&relation["rel_type"], &relation["event_id"]), (&json!("m.thread"), &board["event_id"]));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_hostile_name_stays_text() {
    let table = Table::new(false).await;
    let ann = &table.ann.account;
    let member = json!({"membership": "join", "displayname": "@room <b>[x](y)`"});
    ann.call("PUT", &format!("rooms/{}/state/m.room.member/{}", table.room, ann.id), member).await;
    let board = table.begin("").await;
    let html = board["content"]["formatted_body"].as_str().unwrap();
    assert!(html.contains("@\u{200b}room &lt;b&gt;[x](y)`") && !board.to_string().contains("@room"), "{board}");
    assert_pings(&board, &table.ann);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_puzzle_takes_numbers_and_reactions_and_the_bot_can_be_challenged() {
    let table = Table::new(false).await;
    let Table { ann, bob, room, .. } = &table;
    let puzzle = table.ask(ann, "!puzzle bushi", "ask me in a direct chat").await;
    ann.react(room, &puzzle, "🔄").await;
    eventually("an answer to the reaction", async || (table.times_said("Today's puzzle").await == 2).then_some(()))
        .await;
    table.ask(ann, "!solution", "our direct chat").await;
    table.ask(ann, "!puzzle void easy", "Type your move").await;
    table.ask(ann, "!pick", "Answer with a number").await;
    table.ask(ann, "!1", "where to?").await;

    bob.say(room, &format!("!challenge {} side:white", table.account.id)).await;
    assert_pings(&table.hear("Computer (level 2) dropped").await, bob);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn lessons_files_and_japanese_work_in_an_encrypted_room() {
    let table = Table::new(true).await;
    let Table { ann, bob, .. } = &table;
    table.ask(bob, "!learn bushi", "lesson · 1 of 6").await;
    table.ask(bob, "!drop 1n", "lesson · 2 of 6").await;

    table.begin("shogi").await;
    table.ask(ann, "!move 7g7f", "Pawn 7g to 7f").await;
    let record = table.ask(ann, "!export kif", "as KIF").await;
    assert_eq!(record["picture"]["content"]["msgtype"], "m.file");
    assert_eq!(record["picture"]["content"]["filename"], "shogi-1.kif");
    let replay = &table.ask(ann, "!replay", "Replay of game 1").await["picture"]["content"]["info"];
    assert_eq!((&replay["mimetype"], &replay["is_animated"]), (&json!("image/gif"), &json!(true)));
    table.ask(ann, "!admin language:japanese", "日本語").await;
    table.ask(bob, "!move 3c3d", "３四歩").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_race_is_played_from_play_by_reactions_with_its_traps_marked() {
    let table = Table::new(false).await;
    table.ask(&table.ann, "!play side:black", "Play the computer meanwhile: !play").await;
    let mut board = table.ask(&table.bob, "!play", "19 moves left").await;
    while let Some(choices) = board["content"]["saisho.offer"]["choices"].as_array().filter(|all| !all.is_empty()) {
        let traps = choices.iter().filter(|choice| choice["is_trap"] == true).count();
        let listed = body(&board).lines().find(|line| line.starts_with("React or type")).unwrap();
        assert_eq!(listed.matches("trap").count(), traps, "{listed}");
        let gains = choices.iter().filter(|choice| choice["is_trap"] != true && choice["card"]["you"] != 0).count();
        assert_eq!(listed.matches("(+").count(), gains, "{listed}");
        let safe = choices.iter().min_by_key(|choice| choice["is_trap"] == true).unwrap();
        let mover = if body(&board).contains("ann, your move") { &table.ann } else { &table.bob };
        mover.react(&table.room, &board, safe["emoji"].as_str().unwrap()).await;
        let is_newer = |event: &Value| event["event_id"] != board["event_id"];
        board = eventually("the next board", async || table.said().await.pop().filter(is_newer)).await;
    }
    assert!(body(&board).contains("race is over") && body(&board).contains("Ratings"), "{}", body(&board));
}
