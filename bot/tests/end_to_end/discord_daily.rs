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

#[tokio::test]
async fn without_the_right_to_embed_a_table_is_a_plain_message() {
    const EMBED_LINKS: u64 = 1 << 14;
    let (server, [ann, ..]) = Server::with_people().await;
    let mut asked = server.discord.prepare_slash(&ann, &HALL, "leaderboard", &[("by", "daily".into())]);
    let granted: u64 = asked.payload["app_permissions"].as_str().unwrap().parse().unwrap();
    asked.payload["app_permissions"] = (granted & !EMBED_LINKS).to_string().into();
    server.discord.send(&asked);
    let answer = server.discord.answer_to(&asked).await;
    assert!(answer.message().embeds.is_empty() && answer.text().contains("Nobody here"), "{}", answer.message());
}

#[tokio::test]
async fn the_panels_fit_discord_and_change_in_place() {
    let (server, [ann, ..]) = Server::with_people().await;
    let discord = &server.discord;
    let card = discord.slash(&ann, &HALL, "play", &[]).await.message().clone();
    let options = discord.press(&ann, &card, "Options").await.message().clone();
    let changed = discord.select(&ann, &options, "12 hours").await.message().clone();
    assert_eq!((changed.id, changed.ephemeral_for), (options.id, Some(ann.id)));
    assert_says(discord.press(&ann, &changed, "Post it").await.message(), "12 hours a move");
    discord.wait_for_edit(&card, |card| card.content.contains("no longer open") && card.buttons().is_empty()).await;

    for (user, command, choice, shown) in
        [(admin(), "admin", "Void Shogi", "Game: Void Shogi"), (ann, "settings", "USI", "Shogi notation: USI")]
    {
        let panel = discord.slash(&user, &HALL, command, &[]).await.message().clone();
        let changed = discord.select(&user, &panel, choice).await.message().clone();
        assert!(changed.id == panel.id && changed.to_string().contains(shown), "{changed}");
    }
}
