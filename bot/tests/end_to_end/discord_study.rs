//! Records and study boards, and moving by menu or in a box.

use saisho_stand_in::{Argument, Message};

use crate::support::*;

const KIF: &str = "先手：北村\r\n後手：南田\r\n手数----指手---------消費時間--\r\n1 ７六歩(77)\r\n2 ３四歩(33)\r\n3 ２二角不成(88)\r\n";

fn file(bytes: &[u8]) -> [(&'static str, Argument); 1] {
    [("file", Argument::File("game.kif".to_owned(), bytes.to_vec()))]
}

#[tokio::test]
async fn an_attached_kif_opens_on_one_private_board_that_outlives_a_kill() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    let opened = server.discord.slash(&ann, &HALL, "analyse", &file(&encoding_rs::SHIFT_JIS.encode(KIF).0)).await;
    assert_private(&opened, "北村 against 南田");
    assert_picture(opened.message());
    let end = server.discord.select(&ann, opened.message(), "3").await;
    assert_private(&end, "after move 3 of 3");

    server.crash_and_restart().await;
    let discord = &server.discord;
    let advice = discord.press(&ann, end.message(), "Best line").await;
    assert_private(&advice, "Best line for White");
    let tried = discord.type_in(&ann, advice.message(), "Type a move", "同銀").await;
    assert_private(&tried, "in a variation from move 4");
    let squares = discord.select(&ann, tried.message(), "Bishop in hand").await;
    let dropped = discord.select(&ann, squares.message(), "4e").await;
    assert_eq!(discord.private_messages(&ann, &HALL).len(), 1);
    let posted = discord.press(&ann, dropped.message(), "Post position").await;
    assert!(!posted.is_private());
    assert_picture(posted.message());

    assert_refused(&discord.slash(&ann, &HALL, "analyse", &file(&vec![b'a'; 3 << 20])).await, "over 2 MB");
    assert_refused(&discord.slash(&ann, &HALL, "analyse", &file(b"\x89PNG\r\n")).await, "not a record");
    // Discord puts a pasted record on one line.
    let pasted = [("text", KIF.replace("\r\n", " ").into())];
    assert_private(&discord.slash(&ann, &HALL, "analyse", &pasted).await, "3");
}

#[tokio::test]
async fn a_comment_on_one_line_is_refused_with_a_box_that_keeps_the_line_breaks() {
    let (server, [ann, ..]) = Server::with_people().await;
    let discord = &server.discord;
    let record = "▲７六歩 △３四歩\n*以下 ▲２六歩 △８四歩";
    let refusal = discord.slash(&ann, &HALL, "analyse", &[("text", record.replace('\n', " ").into())]).await;
    assert_refused(&refusal, "cannot tell where its comment ends");
    let opened = discord.type_in(&ann, refusal.message(), "Paste a record", record).await;
    assert_private(&discord.press(&ann, opened.message(), "End").await, "after move 2 of 2");

    let offer = discord.slash(&ann, &HALL, "analyse", &[]).await;
    let cut_off = String::from_iter(record.chars().chain(std::iter::repeat('。')).take(4000));
    assert_refused(&discord.type_in(&ann, offer.message(), "Paste a record", &cut_off).await, "may have been cut off");
}

#[tokio::test]
async fn a_refused_best_line_leaves_the_board_usable() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[("game", "shogi")]).await;
    let study = server.discord.slash(&ann, &HALL, "analyse", &[("id", 1.into())]).await;
    let refused = server.discord.press(&ann, study.message(), "Best line").await;
    assert_says(&server.discord.wait_for_follow_up(&refused).await, "still playing");
    assert_picture(refused.message());
    assert_private(&server.discord.press(&ann, refused.message(), "Flip").await, "Study of game 1");
}

#[tokio::test]
async fn thirty_moves_by_menu_take_two_choices_each_on_one_private_message_a_player() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let mut board = server.begin(&HALL, &ann, &bob, &[("game", "shogi")]).await;
    let mut pads: [Option<Message>; 2] = [None, None];
    // The rooks wander, so that no position comes four times.
    let files = [[2, 3, 4, 5, 6, 7, 5, 3, 1, 4, 7, 6, 2, 5, 1, 3], [8, 7, 6, 5, 4, 3, 9, 8, 6, 4, 7, 5, 3, 8, 4, 9]];
    for number in 0..30 {
        let (side, turn) = (number % 2, number / 2);
        let (player, rank) = [(&ann, 'h'), (&bob, 'b')][side];
        let (piece, square) = (format!("Rook {}{rank}", files[side][turn]), format!("{}{rank}", files[side][turn + 1]));
        let offers_it =
            |message: &Message| message.menu_options().iter().any(|option| option.label == piece && !option.disabled);
        // A player's first moves start from the public board, until that stays in its place above their own message.
        let asked = match &pads[side] {
            Some(pad) => discord.wait_for_edit(pad, offers_it).await,
            None => board,
        };
        let squares = discord.select(player, &asked, &piece).await;
        let played = discord.select(player, squares.message(), &square).await;
        pads[side] = played.is_private().then(|| played.message().clone());
        let heading = format!("move {}\n", number + 2);
        board = discord.wait_for_message(&HALL, |board| board.content.contains(&heading) && board.is_whole()).await;
    }
    for player in [&ann, &bob] {
        assert_eq!(discord.private_messages(player, &HALL).len(), 1);
    }
    let shown =
        discord.history(0).into_iter().filter(|message| message.ephemeral_for.is_some()).map(|message| message.id);
    assert!(std::collections::BTreeSet::from_iter(shown).len() <= 3);

    // Starting from the public board again brings the message down to it.
    discord.select(&ann, &board, "King").await;
    discord.wait_until("one message", |discord| discord.private_messages(&ann, &HALL).len() == 1).await;
    discord.slash(&bob, &HALL, "resign", &[]).await;
    discord.wait_until("no message", |discord| discord.private_messages(&ann, &HALL).is_empty()).await;
}

#[tokio::test]
async fn a_move_is_typed_in_a_box_that_opens_only_for_the_mover() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[("game", "shogi")]).await;
    assert_refused(&server.discord.select(&bob, &board, "Type a move").await, "turn");
    assert_refused(&server.discord.type_in(&ann, &board, "Type a move", "7g7e id:2").await, "7g7e");
    let next = server.discord.type_in(&ann, &board, "Type a move", " ７六歩 ").await;
    assert_board(next.message(), &bob);
    assert_says(server.discord.type_in(&bob, next.message(), "Type a move", "P-3d").await.message(), "move 3");
}
