//! The daily race by buttons alone.

use crate::support::*;

#[tokio::test]
async fn three_players_finish_the_daily_race_share_it_and_see_the_table() {
    let (mut server, people) = Server::with_people().await;
    let mut invitation = server.discord.slash(&people[0], &HALL, "help", &[]).await.message().clone();
    for (number, user) in people.iter().enumerate() {
        let mut board = server.discord.press(user, &invitation, "Play today's race").await.message().clone();
        if number == 1 {
            server.crash_and_restart().await;
        }
        loop {
            assert_eq!(board.ephemeral_for, Some(user.id));
            assert_picture(&board);
            let mut moves = board.button_labels();
            moves.retain(|label| label.starts_with("Ro"));
            let shift = number % moves.len().max(1);
            moves.rotate_left(shift);
            let Some(label) = moves.into_iter().min_by_key(|label| label.contains("trap")) else { break };
            let next = server.discord.press(user, &board, &label).await.message().clone();
            assert_eq!(next.id, board.id);
            board = next;
        }
        assert_says(&board, "best");
        invitation = server.discord.press(user, &board, "Share").await.message().clone();
        assert!(invitation.ephemeral_for.is_none() && invitation.attachments.is_empty(), "{invitation}");
        assert!(invitation.content.contains(['🟩', '🟨', '🟥']) && !invitation.content.contains("oll"), "{invitation}");
    }
    let table = server.discord.press(&people[0], &invitation, "Today's table").await.message().clone();
    for name in ["ann", "bob", "cat"] {
        assert_says(&table, name);
    }
    assert_png(&table.attachments[0].bytes);
    assert_eq!(table.embeds[0]["image"]["url"], format!("attachment://{}", table.attachments[0].filename));
    let check_wins = server.discord.press(&people[1], &table, "Check wins").await.message().clone();
    assert!(check_wins.id == table.id && check_wins.attachments.is_empty(), "{check_wins}");
    assert_says(&check_wins, "Nobody has scored");
}
